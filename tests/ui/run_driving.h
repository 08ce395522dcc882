#pragma once

#include "driver.h"
#include "timeline/timeline.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QLineEdit>

// A short course, and the acts with which a user plays it and looks into the run.

namespace graze::ui::run_driving {

inline constexpr const char* course =
    R"("layers": [{"id": "map", "patches": [{"at": [0, 5], "rows": ["IIIIIIIIIIIIIIII"]}]}], "objects": [)"
    R"({"id": "hero", "shape": "rect", "x": 4, "y": 66, "w": 12, "h": 14, "motion": {"type": "walk"}},)"
    R"({"id": "coin", "shape": "rect", "x": 40, "y": 60, "w": 8, "h": 16, "solid": false},)"
    R"({"id": "flag", "shape": "rect", "x": 100, "y": 60, "w": 8, "h": 16, "solid": false, "goal": true},)"
    R"({"id": "crate", "shape": "rect", "x": 144, "y": 48, "w": 32, "h": 32}])";

inline Debugger& debugger(Driver& user) {
    return user.workbench().debugger;
}
inline Vec2 hero(Driver& user) {
    return user.frame().bodies.front().at;
}
inline std::vector<std::string> inputs(Driver& user) {
    return inputLines(debugger(user).run()->inputs());
}
inline QString banner(Driver& user) {
    return user.labels().front();
}
inline Timeline& timeline(Driver& user) {
    return user.widget<Timeline>("timeline");
}

/// One tick of nothing, then so many with that key.
inline void walk(Driver& user, int ticks, Qt::Key key = Qt::Key_Right) {
    user.key(Qt::Key_F10);
    user.hold(key);
    user.key(Qt::Key_F10, {}, ticks);
    user.letGo(key);
}

inline void dragLane(Driver& user, const QString& row, double from, double to,
                     Qt::MouseButton button = Qt::LeftButton) {
    Timeline& view = timeline(user);
    const QPoint end = view.placeOf(to, row);
    QTest::mousePress(&view, button, {}, view.placeOf(from, row));
    QMouseEvent move(QEvent::MouseMove, end, view.mapToGlobal(end), Qt::NoButton, button, {});
    QCoreApplication::sendEvent(&view, &move);
    QTest::mouseRelease(&view, button, {}, end);
    user.settle();
}

inline void retype(QLineEdit& line, const QString& text) {
    line.selectAll();
    QTest::keyClick(&line, Qt::Key_Backspace);
    QTest::keyClicks(&line, text);
    if (QWidget* popup = QApplication::activePopupWidget()) {
        popup->hide();
    }
}

inline void accept(QDialog& dialog) {
    QTest::mouseClick(dialog.findChild<QAbstractButton*>("accept"), Qt::LeftButton);
}

inline void offered(Driver& user, Vec2 at, QAction& action) {
    user.drag(at, at, {}, Qt::RightButton);
    QVERIFY(QApplication::activePopupWidget()->actions().contains(&action));
    QApplication::activePopupWidget()->hide();
    user.activate();
    action.trigger();
}

} // namespace graze::ui::run_driving
