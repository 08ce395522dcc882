#pragma once

#include <QObject>

class QMainWindow;

namespace graze::ui {

class Notices;

/// Says why a disabled action of the window cannot act, to whoever points at it, clicks it or presses its keys.
class Refusals : public QObject {
public:
    Refusals(QMainWindow& window, Notices& notices);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QMainWindow& m_window;
    Notices& m_notices;
};

} // namespace graze::ui
