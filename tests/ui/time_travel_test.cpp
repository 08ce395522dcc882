#include "panels/run/breakpoints_panel.h"
#include "panels/run/takes_panel.h"
#include "run_driving.h"
#include "window/canvas_menu.h"
#include "window/run_panels.h"

#include "common/theme.h"
#include "support/suite.h"
#include "timeline/timeline.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QTableWidget>

// The timeline, what-if and the steps of a tick.

namespace time_travel_suite {

using namespace graze;
using namespace graze::ui;
using namespace run_driving;
using Mode = Debugger::Mode;
using Lines = std::vector<std::string>;

class TimeTravelTest : public QObject {
    Q_OBJECT

private slots:
    void theTutorialFromTheSymptomToTheCure() {
        Driver user;
        QTest::mouseClick(&user.widget<QAbstractButton>("Why does my hero snag?"), Qt::LeftButton);
        walk(user, 130, Qt::Key_Left);
        QCOMPARE(hero(user), (Vec2{112, 66}));
        QCOMPARE(user.tab("Problems"), "Problems (1)");

        user.key(Qt::Key_Comma, Qt::ControlModifier);
        user.settle();
        QCOMPARE(user.frame().tick, 55);
        QVERIFY(user.labels().contains("left side") && user.labels().contains("snag"));

        user.key(Qt::Key_F11, {}, 6);
        QVERIFY(banner(user).contains("step 6 of 8 for hero"));
        QVERIFY(user.labels().contains("x 0.25") && user.labels().contains("y 0.50") &&
                user.labels().contains("ground[6, 5]"));
        QVERIFY(user.widget<QLabel>("story")
                    .text()
                    .replace(QChar::Nbsp, ' ')
                    .contains("The smaller is x, so it is pushed 0.25 px right."));
        user.key(Qt::Key_F11, Qt::ShiftModifier);

        user.key(Qt::Key_End, Qt::ControlModifier);
        user.key(Qt::Key_K, Qt::ControlModifier);
        user.settle();
        QCOMPARE(user.workbench().ghosts.ghosts().at(4).parting.value().tick, 56);
        QVERIFY(user.labels().contains("overlap") && user.labels().contains("axis_snap"));
        user.key(Qt::Key_K, Qt::ControlModifier);

        user.actions().whatIf.of(Method::AxisSnap).trigger();
        user.settle();
        QCOMPARE(user.frame().tick, 131);
        QCOMPARE(hero(user), (Vec2{0, 66}));
        QVERIFY(banner(user).contains("differs from tick 55") && user.labels().contains("before"));
        QCOMPARE(user.tab("Problems"), "Problems");

        QCOMPARE(user.tab("Takes"), "Takes (1 failing)");
        user.inDialog([&] { user.button(user.runPanels().takes().editAction()); },
                      [](QDialog& dialog) {
                          retype(*dialog.findChild<QLineEdit*>("expect0"), "goal");
                          retype(*dialog.findChild<QLineEdit*>("never0"), "finding");
                          accept(dialog);
                      });
        user.settle();
        QCOMPARE(user.tab("Takes"), "Takes");
        QCOMPARE(user.widget<QTableWidget>("takes").item(0, 0)->text(), "passes");
    }

    void theRulerScrubsAndContactsAreSoughtBothWays() {
        Driver user;
        user.openScene(course);
        walk(user, 70);
        dragLane(user, "ruler", 60, 30);
        QCOMPARE(user.frame().tick, 30);
        QCOMPARE(hero(user).x, 62.0);
        for (const auto& [key, tick] : {std::pair(Qt::Key_Period, 44),
                                        {Qt::Key_Period, 66},
                                        {Qt::Key_Period, 66},
                                        {Qt::Key_Comma, 44},
                                        {Qt::Key_Comma, 14}}) {
            user.key(key, Qt::ControlModifier);
            user.settle();
            QCOMPARE(user.frame().tick, tick);
        }
        QCOMPARE(debugger(user).lastTick(), 71);
    }

    void lanesAreDrawnMovedAndErasedAndUndoMovesNoTime() {
        Driver user;
        user.openScene(course);
        walk(user, 59);
        dragLane(user, "up", 10.5, 19.5);
        QCOMPARE(inputs(user), (Lines{"1", "9 right", "10 right up", "40 right"}));
        QCOMPARE(hero(user), (Vec2{122, 46}));
        QVERIFY(banner(user).contains("differs from tick 11"));
        dragLane(user, "up", 15, 35);
        dragLane(user, "up", 39.9, 44.9);
        dragLane(user, "right", 50.5, 59.5, Qt::RightButton);
        QCOMPARE(inputs(user), (Lines{"1", "29 right", "15 right up", "5 right", "10"}));
        QVERIFY(!user.window().isWindowModified());

        dragLane(user, "ruler", 50, 50);
        user.key(Qt::Key_Z, Qt::ControlModifier, 4);
        QCOMPARE(inputs(user), (Lines{"1", "59 right"}));
        QCOMPARE(user.frame().tick, 50);
        QVERIFY(!user.window().isWindowModified());
    }

    void undoBringsBackWhatTakingOverForgot() {
        Driver user;
        user.openScene(course);
        walk(user, 59);
        dragLane(user, "up", 40.5, 49.5);
        dragLane(user, "ruler", 20, 20);
        walk(user, 2, Qt::Key_Left);
        QCOMPARE(inputs(user), (Lines{"1", "20 right", "2 left"}));
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(inputs(user), (Lines{"1", "39 right", "10 right up", "10 right"}));
        user.key(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(inputs(user), (Lines{"1", "20 right", "2 left"}));
        user.key(Qt::Key_F5, Qt::ShiftModifier);
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!user.window().isWindowModified() && !user.document().history().canUndo());
    }

    void undoPassesOverTheInputEditsOfARunThatIsOver() {
        Driver user;
        user.openScene(course);
        const std::string drawn = user.text();
        walk(user, 10);
        user.drag({160, 64}, {160, 32});
        dragLane(user, "up", 2.5, 9.5);
        QVERIFY(user.window().isWindowModified());
        user.key(Qt::Key_F5, Qt::ShiftModifier);
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.text(), drawn);
    }

    void aLatchedKeyIsHeldInEveryStepAndKeepsAFutureThatAgrees() {
        Driver user;
        user.openScene(course);
        user.key(Qt::Key_F10);
        user.key(Qt::Key_Right, Qt::ShiftModifier);
        user.key(Qt::Key_F10, {}, 3);
        QTest::mouseClick(&timeline(user), Qt::LeftButton, {}, timeline(user).placeOf(-1e6, "up"));
        user.key(Qt::Key_F10, {}, 2);
        QVERIFY(banner(user).contains("latched: right up"));
        user.key(Qt::Key_Comma, {}, 2);
        user.key(Qt::Key_F10);
        QCOMPARE(inputs(user), (Lines{"1", "3 right", "2 right up"}));
    }

    void draggingAWallOrPaintingWhilePausedRedoesTheRun() {
        Driver user;
        user.openScene(course);
        walk(user, 70);
        user.drag({160, 64}, {96, 64});
        user.settle();
        QCOMPARE(hero(user).x, 68.0);
        QVERIFY(banner(user).contains("Paused at tick 71") && banner(user).contains("differs from tick 34"));
        QVERIFY(user.labels().contains("before"));
        user.button(user.actions().tools.of(ToolKind::Brush));
        user.pick("tiles", "wall");
        user.click({56, 72});
        user.settle();
        QCOMPARE(hero(user).x, 36.0);
        user.key(Qt::Key_Z, Qt::ControlModifier, 2);
        user.settle();
        QCOMPARE(std::pair(user.frame().tick, hero(user).x), std::pair(Tick{71}, 132.0));
    }

    void anyEditsAndSeeksGiveTheBitsOfAFreshRun() {
        Driver user;
        QTest::mouseClick(&user.widget<QAbstractButton>("Collision gym"), Qt::LeftButton);
        user.workbench().replayer.replay(parseInputs("200 right; 20 right jump; 3000 right; 500 left jump").value(), 0);
        QRandomGenerator dice(7);
        for (int round = 0; round < 40; ++round) {
            const int object = dice.bounded(user.scene().objects.size());
            const Tick tick = debugger(user).tick();
            const int deed = dice.bounded(7);
            if (deed < 2) {
                user.workbench().editor.edit(
                    "Move", [&](Draft& draft) { draft.scene.objects.edit(object).shape.at.x += dice.bounded(-9, 9); });
            } else if (deed == 2 && object > 0) {
                user.workbench().editor.edit("Delete", [&](Draft& draft) { draft.scene.objects.erase(object); });
            } else if (deed == 3) {
                user.document().history().undo();
            } else {
                deed == 4 ? debugger(user).stepBack() : debugger(user).seek(dice.bounded(3720));
            }
            QVERIFY(deed > 3 || debugger(user).tick() == tick);
            if (round % 2 == 0) {
                continue; // The next deed comes while the workers are busy.
            }
            QTRY_VERIFY_WITH_TIMEOUT(!debugger(user).isSeeking(), 60'000);
            const Frame fresh =
                Run(std::make_shared<Level>(user.scene()), debugger(user).run()->inputs()).frame(user.frame().tick);
            QVERIFY(user.frame().bodies == fresh.bodies && user.frame().contacts == fresh.contacts);
            user.picture();
        }
    }

    void longWorkShowsItsProgressAndCanBeCancelled() {
        Driver user;
        user.openScene(course);
        user.workbench().replayer.replay(parseInputs("1000000000 down").value(), 1'000'000'000);
        QVERIFY(banner(user).contains("Working out tick 1000000000"));
        auto* cancel = user.window().findChild<QAbstractButton*>("cancelJob");
        while (!user.workbench().jobs.running().empty()) {
            QTRY_VERIFY(cancel->isVisible());
            QTest::mouseClick(cancel, Qt::LeftButton);
            QTest::qWait(200);
        }
        QCOMPARE(user.frame().tick, 0);
        QCOMPARE(debugger(user).lastTick(), 1'000'000'000);
    }

    void everyStepOfEveryExampleIsDrawnAndTold() {
        for (const char* example : {"Bouncing shapes", "Circular runner", "Follow the pointer", "Hills and lifts"}) {
            Driver user;
            QTest::mouseClick(&user.widget<QAbstractButton>(example), Qt::LeftButton);
            user.workbench().replayer.replay(parseInputLines(user.scene().takes->back().inputs).value(), 0);
            user.key(Qt::Key_Period, Qt::ControlModifier);
            user.settle();
            const Tick tick = user.frame().tick;
            QImage before = user.picture();
            for (user.key(Qt::Key_F11); user.frame().tick == tick; user.key(Qt::Key_F11)) {
                QVERIFY2(banner(user).startsWith("Inside tick") &&
                             std::exchange(before, user.picture()) != user.picture(),
                         example);
            }
            user.key(Qt::Key_Comma);
            QVERIFY(user.frame().tick == tick &&
                    user.workbench().explainer.steps()[user.workbench().explainer.stepIndex()].kind ==
                        SolverStep::Kind::End);
        }
    }
};

GRAZE_SUITE(time_travel, TimeTravelTest)

} // namespace time_travel_suite

#include "time_travel_test.moc"
