#include "driver.h"

#include "checking/solver_session.h"
#include "panels/run/problems_panel.h"
#include "support/suite.h"
#include "window/canvas_menu.h"

#include <QAbstractButton>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTableWidget>

namespace checking_suite {

using namespace graze;
using namespace graze::ui;

class CheckingTest : public QObject {
    Q_OBJECT

    static constexpr const char* pit =
        R"("world": {"bounds": [0, 60, 300, 112], "edges": {"bottom": "deadly"}}, "objects": [)"
        R"({"id": "near", "shape": "rect", "x": 0, "y": 156, "w": 48, "h": 16},)"
        R"({"id": "far", "shape": "rect", "x": 128, "y": 156, "w": 172, "h": 16},)"
        R"({"id": "flag", "shape": "rect", "x": 232, "y": 140, "w": 8, "h": 16, "solid": false, "goal": true},)"
        R"({"id": "hero", "shape": "rect", "x": 0, "y": 144, "w": 12, "h": 12, "motion": {"type": "platformer"}}])";

    static QString verdict(Driver& user) { return user.widget<QLabel>("verdict").text(); }
    static void press(Driver& user, const char* name) {
        QTest::mouseClick(&user.widget<QAbstractButton>(name), Qt::LeftButton);
    }
    static const ResultOverlay::Drawing& drawing(Driver& user) {
        return user.window().findChild<SolverSession*>()->overlay().drawing();
    }
    static int problems(Driver& user) { return user.window().findChild<ProblemsPanel*>()->count(); }

    static QRgb colorAt(Driver& user, Vec2 at) { return user.picture().pixel(user.onScreen(at)); }

private slots:
    void solveWatchWidenThePitAndBeTold() {
        Driver user;
        user.openScene(pit);
        const QRgb sky = colorAt(user, {70, 130});
        user.key(Qt::Key_F6);
        QTRY_VERIFY(verdict(user).startsWith("There is a way to the goal"));
        press(user, "watchWay");
        QTRY_VERIFY_WITH_TIMEOUT(user.workbench().debugger.mode() == Debugger::Mode::Paused, 20'000);
        QCOMPARE(std::ranges::count(user.frame().events, EventType::Goal, &Event::type), 1);
        user.key(Qt::Key_F5, Qt::ShiftModifier);

        user.click({200, 164});
        user.enter("shape.x/0", "200");
        QTRY_VERIFY(verdict(user).startsWith("There is no way to the goal"));
        QVERIFY(user.widget<QLabel>("verdictDetail").text().contains("no longer works"));
        QVERIFY(drawing(user).nearest.value().player.max.x < 200);
        QVERIFY(colorAt(user, {70, 130}) != sky);
        QCOMPARE(colorAt(user, {270, 130}), sky);
        press(user, "showAssumptions");
        QVERIFY(user.widget<QLabel>("assumptions").text().contains("hero"));

        user.actions().edit.undo.trigger();
        QTRY_VERIFY(verdict(user).startsWith("There is a way"));
        press(user, "closeResult");
        QVERIFY(drawing(user).way.empty());
    }

    void aSavedWayIsATakeWhoseJumpsCanBeTimed() {
        Driver user;
        user.openScene(pit);
        user.actions().level.solve.trigger();
        QTRY_VERIFY(verdict(user).startsWith("There is a way"));
        press(user, "saveWay");
        QCOMPARE(user.scene().takes->size(), 1U);
        QTRY_VERIFY(user.workbench().takes.resultOf(user.scene().takes->front()) != nullptr);
        QCOMPARE(user.workbench().takes.failures(), 0);
        user.actions().level.timeJumps.trigger();
        QTRY_VERIFY(verdict(user).contains("tightest jump of \"Solution\""));
        const JumpSlack jump = drawing(user).jumps.at(0);
        QVERIFY(jump.earlier + jump.later > 0);
        press(user, "showTightest");
        QCOMPARE(user.frame().tick, jump.tick);
    }

    void theCanvasMenuAsksAboutAPlace() {
        Driver user;
        user.openScene(pit);
        const auto ask = [&](Vec2 place) {
            user.drag(place, place, {}, Qt::RightButton);
            auto& menu = user.window().canvasMenu();
            QVERIFY(menu.isVisible());
            QTest::mouseClick(&menu, Qt::LeftButton, {},
                              menu.actionGeometry(&user.actions().level.canGetHere).center());
            user.activate();
        };
        ask({20, 100});
        QTRY_VERIFY(verdict(user).startsWith("There is a way to (20, 100)"));
        ask({270, 165});
        QTRY_VERIFY(verdict(user).startsWith("There is a way to (270, 155)"));
        ask({20, 70});
        QTRY_VERIFY(verdict(user).startsWith("There is no way to (20, 70)"));
        user.actions().level.showReach.trigger();
        QTRY_VERIFY(verdict(user).contains("shaded"));
        QVERIFY(std::ranges::any_of(drawing(user).reach, [](const Box& box) { return box.max.x == 300; }));
    }

    void aLongSearchCanBeCancelledOrLeftBehind() {
        Driver user;
        user.openScene(
            R"("objects": [{"id": "flag", "shape": "circle", "x": 9e6, "y": 5e6, "r": 1, "goal": true},)"
            R"({"id": "p", "shape": "circle", "x": 0, "y": 0, "r": 6, "motion": {"type": "walk", "accel": 0.01}}])");
        user.actions().level.solve.trigger();
        press(user, "cancelSolve");
        QTRY_VERIFY(verdict(user).startsWith("Undecided: the search was cancelled"));
        user.actions().level.solve.trigger();
        user.newScene();
        QVERIFY(!user.window().findChild<ResultCard*>()->isVisible());
        user.actions().level.solve.trigger();
        QTRY_VERIFY(user.widget<QLabel>("verdictDetail").text().contains("no goal"));
    }

    void aQueryCanBeSolvedFor() {
        Driver user;
        user.openScene(pit);
        QTimer::singleShot(0, &user.window(), [&] {
            auto& edit = user.widget<QLineEdit>("solveQuery");
            edit.setText("death cause=edge");
            QTest::keyClick(&edit, Qt::Key_Return);
        });
        user.actions().level.solveForQuery.trigger();
        QTRY_VERIFY(verdict(user).startsWith("There is a way to make \"death cause=edge\" match"));
    }

    void lintFollowsEditsAndItsFixIsOneUndoEntry() {
        Driver user;
        user.openScene(pit);
        user.click({200, 164});
        user.enter("shape.x/0", "48.5");
        QTRY_COMPARE(problems(user), 1);
        user.actions().level.showProblems.trigger();
        user.document().select({});
        Driver::clickCell(user.widget<QTableWidget>("problems"), 0, 2);
        QCOMPARE(user.document().selection().objects, (std::vector{0, 1}));
        press(user, "fix");
        QTRY_COMPARE(problems(user), 0);
        QCOMPARE(user.object("far").shape.at.x, 48);
        user.actions().edit.undo.trigger();
        QCOMPARE(user.object("far").shape.at.x, 48.5);
        QTRY_COMPARE(problems(user), 1);
    }
};

GRAZE_SUITE(checking, CheckingTest)

} // namespace checking_suite

#include "checking_test.moc"
