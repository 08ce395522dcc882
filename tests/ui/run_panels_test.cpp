#include "panels/run/breakpoints_panel.h"
#include "panels/run/takes_panel.h"
#include "run_driving.h"
#include "support/suite.h"
#include "window/canvas_menu.h"
#include "window/run_panels.h"

#include <QComboBox>
#include <QLabel>
#include <QTableWidget>

// Why, breakpoints, the log and takes.

namespace run_panels_suite {

using namespace graze;
using namespace graze::ui;
using namespace run_driving;
using Mode = Debugger::Mode;

class RunPanelsTest : public QObject {
    Q_OBJECT

private slots:
    void whyFollowsTheTickOnShow() {
        Driver user;
        user.openScene(course);
        walk(user, 70);
        offered(user, {160, 64}, user.window().canvasMenu().whyThis);
        const auto answer = [&] { return user.widget<QLabel>("answer").text(); };
        QVERIFY(answer().contains("Blocked.") && answer().contains("hero was blocked by crate on its right side"));
        dragLane(user, "ruler", 60, 60);
        QVERIFY(answer().contains("10 px apart") && user.labels().contains("10 px"));
        user.click({44, 68});
        user.click({104, 68}, Qt::ShiftModifier);
        user.key(Qt::Key_F8);
        QVERIFY(answer().contains("coin and flag are 52 px apart"));
        retype(user.widget<QLineEdit>("whyB"), "<b>x");
        QVERIFY(answer().contains("&lt;b&gt;x"));
    }

    void breakpointsAreTypedPickedAndBuiltAndSavedWithTheScene() {
        Driver user;
        user.openScene(course);
        user.tab("Breakpoints");
        auto& line = user.widget<QLineEdit>("newBreakpoint");
        line.setFocus();
        for (const char* start : {"be", "b", "co"}) {
            QTest::keyClicks(&line, start);
            QTest::keyClick(&line, Qt::Key_Tab);
        }
        QCOMPARE(line.text(), "begin b=coin ");
        QTest::keyClick(&line, Qt::Key_Return);
        user.activate();
        offered(user, {160, 64}, user.window().canvasMenu().breakOnThis);
        user.inDialog([&] { user.button(user.runPanels().breakpoints().formAction()); },
                      [](QDialog& dialog) {
                          dialog.findChild<QComboBox*>("subject")->setCurrentText("a body is in a state");
                          dialog.findChild<QComboBox*>("field0")->setCurrentText("x");
                          dialog.findChild<QComboBox*>("value0")->setCurrentText("80");
                          accept(dialog);
                      });
        QVERIFY(user.text().find("begin with=hero with=crate") != std::string::npos);
        QCOMPARE(user.tab("Breakpoints"), "Breakpoints (3)");

        user.workbench().replayer.replay(parseInputs("80 right").value(), 0);
        for (const Tick tick : {13, 38, 65}) {
            user.key(Qt::Key_F5);
            QTRY_COMPARE_WITH_TIMEOUT(debugger(user).mode(), Mode::Paused, 30'000);
            QCOMPARE(user.frame().tick, tick);
        }
        user.widget<QTableWidget>("breakpoints").item(2, 0)->setCheckState(Qt::Unchecked);
        user.settle();
        user.key(Qt::Key_F9, Qt::ShiftModifier);
        user.settle();
        QVERIFY(banner(user).contains("Paused at tick 13") && banner(user).contains("breakpoint: begin b=coin"));
    }

    void theLogIsFilteredByAQueryOrByWords() {
        Driver user;
        user.openScene(course);
        walk(user, 70);
        user.tab("Log");
        const QAbstractItemModel& log = *user.widget<QTableView>("log").model();
        retype(user.widget<QLineEdit>("logFilter"), "body x>100 x<110");
        user.settle();
        QCOMPARE(log.rowCount(), 1);
        QCOMPARE(log.index(0, 2).data().toString(), "hero is at (102, 66), with the velocity (2, 0), until tick 53");
        retype(user.widget<QLineEdit>("logFilter"), "coin");
        user.settle();
        QCOMPARE(log.rowCount(), 2);
    }

    void aTakeIsSavedBrokenByAnEditAndLeadsToTheTick() {
        Driver user;
        user.openScene(course);
        walk(user, 50);
        user.inDialog([&] { user.key(Qt::Key_T, Qt::ControlModifier); },
                      [](QDialog& dialog) {
                          retype(*dialog.findChild<QLineEdit*>("takeName"), "<i>win");
                          accept(dialog);
                      });
        QVERIFY(user.scene().takes->at(0) == (Take{"<i>win", {"1", "50 right"}, {"goal"}, {"death"}, {}}));
        user.settle();
        user.key(Qt::Key_F5, Qt::ShiftModifier);
        user.drag({160, 64}, {80, 64});
        user.settle();
        QVERIFY(user.notice().contains("broke the take"));
        auto& takes = user.widget<QTableWidget>("takes");
        Driver::clickCell(takes, 0, 1);
        user.settle();
        QCOMPARE(user.frame().tick, 26);
        QCOMPARE(takes.item(0, 0)->text(), "FAILS");
        user.button(user.runPanels().takes().replayAction());
        QTRY_COMPARE_WITH_TIMEOUT(debugger(user).mode(), Mode::Paused, 30'000);
        QCOMPARE(user.frame().tick, 51);
    }
};

GRAZE_SUITE(run_panels, RunPanelsTest)

} // namespace run_panels_suite

#include "run_panels_test.moc"
