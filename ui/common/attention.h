#pragma once

#include <QPointer>
#include <QWidget>

namespace graze::ui {

/// Knows the widget that the user is at. Most panels leave the keyboard's focus to the game, so that is the one that
/// was clicked last, until the user types.
class Attention : public QObject {
public:
    Attention();

    /// May be null.
    [[nodiscard]] QWidget* widget() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPointer<QWidget> m_clicked;
};

} // namespace graze::ui
