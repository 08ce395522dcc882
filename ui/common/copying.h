#pragma once

#include <QObject>

class QAbstractItemView;
class QMenu;

namespace graze::ui {

class Attention;

/// Lets every list and every paragraph be selected and copied, by Ctrl+C and by a right-click. A list with the property
/// `holdsThings` leaves Ctrl+C to the scene's selection.
class Copying : public QObject {
public:
    explicit Copying(const Attention& attention);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QString selectedText() const;

    const Attention& m_attention;
};

/// For a list that makes its own menu.
void addCopyActions(QMenu& menu, const QAbstractItemView& list);

} // namespace graze::ui
