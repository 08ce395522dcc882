#pragma once

#include <QCoreApplication>
#include <QDialog>
#include <QPointer>

namespace graze::ui {

class Attention;

/// Opens the manual in a window of its own. A widget names its page, and so that of all that is in it, in the property
/// `manualPage`.
class Manual : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Manual)

public:
    Manual(QWidget& window, const Attention& attention);

    void open(const QString& page);
    void openContents() { open("README.md"); }

    /// At the page for what the user is at.
    void openForFocus();

protected:
    /// F1 in a dialog, where the window's shortcuts do not reach.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QDialog* makeReader(QWidget& parent);

    QWidget& m_window;
    const Attention& m_attention;
    QPointer<QDialog> m_reader;
};

} // namespace graze::ui
