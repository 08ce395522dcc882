#include "driver.h"

#include "common/theme.h"
#include "document/examples.h"
#include "support/suite.h"

#include <QAbstractButton>
#include <QLabel>
#include <QListWidget>
#include <QSignalSpy>
#include <QTableView>

namespace debugging_suite {

using namespace graze;
using namespace graze::ui;
using Mode = Debugger::Mode;

class DebuggingTest : public QObject {
    Q_OBJECT

    static constexpr Box everywhere{{-1e4, -1e4}, {1e4, 1e4}};
    static constexpr const char* corridor =
        R"("layers": [{"id": "map", "patches": [{"at": [0, 3], "rows": ["....x...I"]}]}],)"
        R"("objects": [{"id": "hero", "shape": "rect", "x": 33, "y": 50, "w": 12, "h": 12, "motion": {"type": "walk", "speed": 4}}])";
    static constexpr const char* pointerAndBlock =
        R"("objects": [)"
        R"({"id": "box", "shape": "rect", "x": 0, "y": 0, "w": 40, "h": 40, "motion": {"type": "pointer"}},)"
        R"({"id": "block", "shape": "rect", "x": 100, "y": 50, "w": 70, "h": 70}])";

    static Vec2 hero(Driver& user) { return user.frame().bodies.front().at; }
    static Mode mode(Driver& user) { return user.workbench().debugger.mode(); }

private slots:
    void drawStepToAContactSeeItSaveAndReload() {
        Driver user;
        QTest::mouseClick(&user.widget<QAbstractButton>("add"), Qt::LeftButton);
        user.newScene();
        user.button(user.actions().tools.of(ToolKind::Rect));
        user.drag({160, 32}, {192, 128});
        user.drag({96, 64}, {128, 96});
        user.enter("motion/0", "walk");
        user.enter("motion.speed/0", "5");
        const std::string drawn = user.text();
        QCOMPARE(user.countPixels(activeRed, everywhere), 0);

        user.button(user.actions().run.step);
        user.hold(Qt::Key_Right);
        user.key(Qt::Key_F10, {}, 6);
        QVERIFY(user.frame().contacts.empty());
        user.button(user.actions().run.step);
        user.letGo(Qt::Key_Right);
        QCOMPARE(hero(user), (Vec2{128, 64}));

        // The wall's left edge is red, 4 screen px wide, and its far edges are not.
        QVERIFY(std::abs(user.countPixels(activeRed, {{150, 120.1}, {170, 120.2}}) - 4) <= 1);
        QVERIFY(user.countPixels(activeRed, {{158, 32}, {162, 128}}) > 350);
        QCOMPARE(user.countPixels(activeRed, {{164, 0}, {200, 140}}), 0);
        QVERIFY(user.countPixels(hitTint, {{128, 64}, {160, 96}}) > 2500);
        QCOMPARE(user.labels(), (QStringList{"Paused at tick 8", "right side", "x 3.00", "y 64.00"}));
        QCOMPARE(user.widget<QListWidget>("contacts").item(0)->text(), "rect2 ▸ rect  right  3 px  new");
        QVERIFY(user.widget<QLabel>("story")
                    .text()
                    .replace(QChar::Nbsp, ' ')
                    .contains("Its right side meets rect at t = 0.4, and would have gone 3 px in."));

        user.choosingFile(user.path("level"), [&] { user.key(Qt::Key_S, Qt::ControlModifier); });
        QCOMPARE(Driver::read(user.path("level.graze")).toStdString(), drawn);
        user.restart();
        Driver::clickCell(user.widget<QListWidget>("recent"), 0);
        QCOMPARE(user.text(), drawn);
    }

    void labelsCoverNeitherEachOtherNorTheContact() {
        Driver user;
        user.openScene(corridor);
        user.actions().overlays.velocity.trigger();
        user.actions().overlays.closestPoint.trigger();
        user.key(Qt::Key_F10);
        user.hold(Qt::Key_D);
        for (int tick = 0; tick < 24; ++tick) {
            user.key(Qt::Key_Period);
            user.picture();
            const auto& labels = user.workbench().canvas.labels();
            for (std::size_t i = 0; i < labels.size(); ++i) {
                QVERIFY(std::ranges::none_of(std::span(labels).first(i), [&](const auto& other) {
                    return other.second.intersects(labels[i].second);
                }));
                for (const Contact& contact : user.frame().contacts) {
                    QVERIFY(!labels[i].second.contains(user.onScreen(contact.point)));
                }
            }
        }
        QVERIFY(user.labels().contains("right side"));
    }

    void eachOverlayCanBeTurnedOff() {
        Driver user;
        user.openScene(corridor);
        user.key(Qt::Key_F10);
        user.hold(Qt::Key_Right);
        user.key(Qt::Key_F10, {}, 22);
        QCOMPARE(user.frame().bodies.front().health, 90.0);
        OverlayActions& overlays = user.actions().overlays;
        for (QAction* overlay : {&overlays.active, &overlays.direction, &overlays.penetration, &overlays.hitFeedback,
                                 &overlays.health, &overlays.trail, &overlays.testedCells, &overlays.closestPoint}) {
            const QImage before = user.picture();
            overlay->trigger();
            QCOMPARE(user.picture() != before, overlay != &overlays.closestPoint); // Nothing else is within reach.
        }
        QCOMPARE(user.countPixels(activeRed, everywhere) + user.countPixels(hitTint, everywhere), 0);
    }

    void breaksWhenAContactBeginsAndWhenItEnds() {
        Driver user;
        user.openScene(corridor);
        user.button(user.actions().debug.breakOnContact);
        user.key(Qt::Key_F10);
        user.hold(Qt::Key_Right);
        user.key(Qt::Key_F5);
        QTRY_COMPARE(mode(user), Mode::Paused);
        QCOMPARE(hero(user).x, 53.0);
        QVERIFY(user.labels().front().contains("hero touched map[4, 3] (spikes)"));
        user.actions().debug.breakOnEnd.trigger();
        user.key(Qt::Key_F5);
        QTRY_COMPARE(mode(user), Mode::Paused);
        QCOMPARE(hero(user).x, 85.0);
        user.key(Qt::Key_F5);
        QTRY_COMPARE(mode(user), Mode::Paused);
        QCOMPARE(hero(user).x, 116.0);

        const Tick hit = user.frame().tick;
        user.key(Qt::Key_F5); // A contact that stays is no reason to break.
        QTRY_VERIFY(user.frame().tick > hit + 5);
        QCOMPARE(mode(user), Mode::Playing);
    }

    void theLogGoesBackToATickAndAKeyTakesOver() {
        Driver user;
        user.openScene(corridor);
        user.key(Qt::Key_F10);
        user.hold(Qt::Key_Right);
        user.key(Qt::Key_F10, {}, 30);
        user.letGo(Qt::Key_Right);
        user.tab("Log");
        auto& log = user.widget<QTableView>("log");
        QCOMPARE(log.model()->rowCount(), 4);
        QCOMPARE(log.model()->index(1, 2).data().toString(), "hero lost 10 health to map[4, 3] (spikes)");
        Driver::clickCell(log, 1);
        QCOMPARE(user.frame().tick, 6);
        user.key(Qt::Key_F10);
        QCOMPARE(hero(user).x, 57.0);
        user.key(Qt::Key_Comma);
        user.hold(Qt::Key_Left);
        user.key(Qt::Key_F10);
        QCOMPARE(hero(user).x, 49.0);
        QCOMPARE(user.workbench().debugger.lastTick(), 7);
        QCOMPARE(log.model()->rowCount(), 2);
    }

    void toolKeysRestAndATapCountsAndLosingFocusLetsGo() {
        Driver user;
        user.openScene(corridor);
        user.key(Qt::Key_F5);
        user.key(Qt::Key_R);
        user.key(Qt::Key_S);
        QTRY_COMPARE(hero(user), (Vec2{33, 54}));
        user.key(Qt::Key_F5);
        user.hold(Qt::Key_Left);
        user.showPanel("Scene");
        user.widget<QTableView>("sceneList").setFocus();
        user.button(user.actions().run.step);
        QCOMPARE(hero(user), (Vec2{33, 54}));
    }

    void stopReturnsToTheSceneAsDrawn() {
        Driver user;
        user.openScene(corridor);
        const QImage drawn = user.picture();
        user.key(Qt::Key_F10);
        user.hold(Qt::Key_Right);
        user.key(Qt::Key_F10, {}, 9);
        user.key(Qt::Key_F5, Qt::ShiftModifier);
        QCOMPARE(user.picture(), drawn);
        QVERIFY(!user.window().isWindowModified());
        QCOMPARE(mode(user), Mode::Edit);
    }

    void theMouseAFingerAndTheCrosshairLeadAPointerBody() {
        Driver user;
        user.openScene(pointerAndBlock);
        user.key(Qt::Key_F5);
        user.move({70, 60});
        QTRY_COMPARE(hero(user), (Vec2{60, 60}));
        QWidget* view = user.workbench().canvas.viewport();
        QPointingDevice* screen = QTest::createTouchDevice();
        QTest::touchEvent(view, screen).press(0, user.onScreen({20, 20}), view);
        QTest::touchEvent(view, screen).move(0, user.onScreen({110, 115}), view);
        QTest::touchEvent(view, screen).release(0, user.onScreen({110, 115}), view);
        QTRY_COMPARE(hero(user), (Vec2{110, 120}));

        user.key(Qt::Key_F5);
        user.move({0, 0});
        user.key(Qt::Key_F10);
        QCOMPARE(hero(user), (Vec2{110, 120}));
        user.drag({110, 115}, {165, 60});
        user.key(Qt::Key_F10);
        QCOMPARE(hero(user), (Vec2{170, 60}));
    }

    void aRunRemembersNothingOfTheLastOnesObjects() {
        Driver user;
        user.openScene(corridor);
        user.key(Qt::Key_F10, {}, 4);
        user.key(Qt::Key_A, Qt::ControlModifier);
        user.key(Qt::Key_Delete);
        user.key(Qt::Key_F10);
        QVERIFY(user.labels().front().contains("Nothing here moves"));
        user.settle();
        user.tab("Log");
        QCOMPARE(user.widget<QTableView>("log").model()->rowCount(), 0);
    }

    void aUsersRedIsNotTheRedOfActiveSegments() {
        Driver user;
        user.openScene(
            R"("objects": [{"id": "a", "shape": "rect", "x": 0, "y": 0, "w": 99, "h": 99, "color": "red"}])");
        QCOMPARE(user.countPixels(activeRed, everywhere), 0);
    }

    void everyExampleIsOfferedAtStartAndRuns() {
        for (const Example& example : examples()) {

            Driver user;
            QTest::mouseClick(&user.widget<QAbstractButton>(toQt(example.scene.name)), Qt::LeftButton);
            QVERIFY(user.scene() == example.scene);
            user.key(Qt::Key_F10);
            const std::vector<BodyFrame> start = user.frame().bodies;
            user.drag(hero(user), {230, 200}); // The crosshair, where there is one.
            user.hold(Qt::Key_Right);
            user.key(Qt::Key_F10, {}, 3);
            for (std::size_t i = 0; i < start.size(); ++i) {
                const bool waits = kindOf(example.scene.objects[start[i].object].motion) == MotionKind::Recycle;
                QVERIFY2(waits || user.frame().bodies[i].at != start[i].at, example.scene.name.c_str());
            }
        }
    }

    void aClickMakesTheRunnerJump() {
        Driver user;
        QTest::mouseClick(&user.widget<QAbstractButton>("Circular runner"), Qt::LeftButton);
        user.tab("Log");
        user.key(Qt::Key_F5);
        user.click({400, 400});
        QTRY_VERIFY(user.widget<QTableView>("log").model()->rowCount() > 0);
        QCOMPARE(user.widget<QTableView>("log").model()->index(0, 2).data().toString(), "runner jumped");
    }

    void withNoAudioDeviceItSaysSoOnce() {
        Driver user;
        user.openScene(corridor);
        QSignalSpy notices(&user.workbench().notices, &Notices::warned);
        user.key(Qt::Key_F10);
        user.hold(Qt::Key_Right);
        for (int contact = 0; contact < 2; ++contact) {
            user.key(Qt::Key_F10, {}, 12);
            QTest::qWait(200);
        }
        QCOMPARE(notices.size(), 1);
        QVERIFY(user.notice().contains("no audio device"));
    }
};

GRAZE_SUITE(debugging, DebuggingTest)

} // namespace debugging_suite

#include "debugging_test.moc"
