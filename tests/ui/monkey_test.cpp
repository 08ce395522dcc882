#include "document/examples.h"
#include "driver.h"
#include "formats/graze/scene_file.h"
#include "formats/trace/writer.h"
#include "support/dice.h"
#include "support/suite.h"
#include "timeline/timeline.h"
#include "window/menus.h"
#include "window/workspace.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QProgressDialog>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableView>
#include <QTest>
#include <QTimer>

namespace monkey_suite {

using namespace graze;
using namespace graze::ui;

namespace {

enum class Pace : std::uint8_t {
    Hurried, ///< It waits for the workers only now and then, so much happens while they are busy.
    Steady   ///< It waits after each act, and lets no run play by the clock, so a seed always gives the same.
};

/// Does one random thing at a time to the window: all but what opens, saves or closes a file. The seed and an act's
/// number alone choose that act.
class Monkey {
public:
    Monkey(Driver& user, int seed, Pace pace) : m_user(user), m_seed(seed), m_pace(pace) {
        QObject::connect(&m_doorman, &QTimer::timeout, [this] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (dialog != nullptr && qobject_cast<QProgressDialog*>(dialog) == nullptr) {
                m_hadPopup = true;
                auto* accept = dialog->inherits("QFileDialog") ? nullptr : dialog->findChild<QPushButton*>("accept");
                accept != nullptr && accept->isEnabled() ? accept->click() : void();
                dialog->isVisible() ? dialog->reject() : void();
            }
        });
        m_doorman.start(10);
        m_user.window().setUpdatesEnabled(false);
    }

    void act() {
        m_dice = Random(m_seed * std::int64_t{1'000'000} + m_acts++);
        const int kind = m_dice.below(12);
        kind < 4 ? debug() : (kind == 4 ? look() : edit());
        if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            QAction* action = menu->actions().value(m_dice.below(12));
            menu->close();
            m_hadPopup = true;
            action != nullptr ? action->trigger() : void();
        }
        if (std::exchange(m_hadPopup, false)) {
            m_user.activate();
        }
        if (m_pace == Pace::Steady) {
            steady();
        }
        draw();
        m_user.workbench().canvas.setFocus();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        keepTheSceneSmall();
    }

private:
    template <class T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[m_dice.below(static_cast<int>(choices.size()))];
    }

    void steady() {
        if (Debugger& debugger = m_user.workbench().debugger; debugger.mode() == Debugger::Mode::Playing) {
            debugger.pause();
        }
        m_actions.level.closeAnswer.trigger(); // How far a search gets goes by the clock.
        m_user.settle();
        static_cast<void>(m_user.workbench().canvas.picture()); // The magnifier takes clicks where it was drawn.
    }

    /// To redraw the window after each event would take most of the time, so as a rule only the canvas is drawn.
    void draw() {
        const int extent = m_dice.below(16);
        if (extent == 0) {
            m_user.window().setUpdatesEnabled(true);
            QCoreApplication::processEvents();
            m_user.window().setUpdatesEnabled(false);
        } else if (extent < 8) {
            static_cast<void>(m_user.workbench().canvas.picture());
        }
    }

    /// Anywhere in view, or a little outside it.
    Vec2 place() {
        const Box view = m_user.workbench().canvas.camera().visible(10);
        return {m_dice.between(view.min.x, view.max.x), m_dice.between(view.min.y, view.max.y)};
    }

    QPoint placeIn(const QWidget& widget) {
        const int x = m_dice.below(std::max(1, widget.width()));
        return {x, m_dice.below(std::max(1, widget.height()))};
    }

    Qt::KeyboardModifiers modifiers() {
        return oneOf<Qt::KeyboardModifiers>({{},
                                             {},
                                             {},
                                             {},
                                             Qt::ShiftModifier,
                                             Qt::ControlModifier,
                                             Qt::AltModifier,
                                             Qt::ShiftModifier | Qt::ControlModifier});
    }

    void edit() {
        switch (m_dice.below(11)) {
        case 0:
            m_user.key(oneOf({Qt::Key_S, Qt::Key_S, Qt::Key_R, Qt::Key_C, Qt::Key_K, Qt::Key_B, Qt::Key_E, Qt::Key_F,
                              Qt::Key_U, Qt::Key_P, Qt::Key_L, Qt::Key_G, Qt::Key_I, Qt::Key_M, Qt::Key_T, Qt::Key_D,
                              Qt::Key_X, Qt::Key_Y, Qt::Key_J}));
            break;
        case 1:
            m_user.showPanel("Palette");
            clickAnyRow(m_user.widget<QListWidget>(oneOf({"tiles", "things"})), 0);
            break;
        case 2:
            m_user.showPanel("Scene");
            clickAnyRow(m_user.widget<QTableView>("sceneList"), oneOf({0, 0, 0, 0, 1, 2}));
            break;
        case 3:
            triggerOneOf({&m_actions.edit.duplicate, &m_actions.edit.remove, &m_actions.edit.moveEarlier,
                          &m_actions.edit.moveLater, &m_actions.edit.addLayer, &m_actions.edit.selectNone,
                          &m_actions.clipboard.cut, &m_actions.clipboard.copy, &m_actions.clipboard.paste,
                          &m_actions.edit.addHurtbox, &m_actions.edit.selectAll});
            break;
        case 4: {
            const Qt::Key key = oneOf({Qt::Key_Left, Qt::Key_Down, Qt::Key_Escape, Qt::Key_Return, Qt::Key_Backspace});
            m_user.key(key, modifiers() & Qt::ShiftModifier);
            break;
        }
        case 5: {
            const Qt::Key key = oneOf({Qt::Key_Z, Qt::Key_Z, Qt::Key_Y});
            m_user.key(key, Qt::ControlModifier, oneOf({1, 1, 2, 4}));
            break;
        }
        case 6:
        case 7: changeAnyField(); break;
        default: drag();
        }
    }

    void triggerOneOf(std::initializer_list<QAction*> actions) { oneOf(actions)->trigger(); }

    /// Layouts, the magnifier, copying, sharing and the manual.
    void look() {
        const QList<QAction*> panels = m_user.window().menus().panels.actions();
        switch (m_dice.below(8)) {
        case 0: panels[m_dice.below(static_cast<int>(panels.size()))]->trigger(); break;
        case 1:
            triggerOneOf({&m_user.window().workspace().layouts().foldAction(), &m_actions.overlays.magnifier,
                          &m_actions.player.tune});
            break;
        case 2:
            m_user.click(
                m_user.workbench().canvas.camera().toWorld(m_user.workbench().runMode.magnifier().area().center()));
            break;
        case 3: m_user.key(Qt::Key_C, Qt::ControlModifier); break;
        case 4:
            m_dice.below(4) == 0 ? triggerOneOf({&m_actions.share.exportAnimation, &m_actions.share.saveClip}) : film();
            break;
        case 5: m_dice.below(6) == 0 ? readTheManual() : panels.back()->trigger(); break;
        default: m_user.key(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        }
    }

    void film() {
        Workbench& parts = m_user.workbench();
        if (const Tick tick = parts.debugger.tick(); parts.debugger.frame() != nullptr) {
            const auto made =
                AnimationMaker(parts.debugger, parts.runMode, parts.canvas).make({std::max<Tick>(0, tick - 2), tick});
            QVERIFY(made && *made && made.value()->gif.starts_with("GIF89a"));
            m_hadPopup = true;
        }
    }

    void readTheManual() {
        m_actions.help.manual.trigger();
        m_user.widget<QDialog>("manual").close();
        m_hadPopup = true;
    }

    void debug() {
        switch (m_dice.below(10)) {
        case 0:
            triggerOneOf({&m_actions.run.stepBack, &m_actions.run.stepInto, &m_actions.run.stepInto,
                          &m_actions.run.stepOut, &m_actions.run.previousContact, &m_actions.run.nextContact,
                          &m_actions.run.firstTick, &m_actions.run.lastTick, &m_actions.debug.runBackward});
            break;
        case 1:
            triggerOneOf({&m_actions.debug.breakOnContact, &m_actions.debug.breakOnEnd,
                          &m_actions.debug.breakOnSelection, &m_actions.debug.newBreakpoint, &m_actions.debug.why,
                          &m_actions.whatIf.compareMethods, &m_actions.whatIf.clearGhosts, &m_actions.debug.saveTake,
                          &m_actions.whatIf.of(Method::Overlap), &m_actions.whatIf.of(Method::AxisSnap),
                          &m_actions.whatIf.of(Method::Swept), &m_actions.run.faster, &m_actions.run.slower});
            break;
        case 2:
            triggerOneOf({&m_actions.view.zoomIn, &m_actions.view.zoomOut, &m_actions.view.actualSize,
                          &m_actions.view.fit, &m_actions.view.grid, &m_actions.view.follow,
                          &m_actions.overlays.velocity, &m_actions.overlays.closestPoint,
                          &m_actions.overlays.testedCells, &m_actions.overlays.trail});
            break;
        case 3: stepOrPlay(); break;
        case 4: dragOnTheTimeline(); break;
        case 5: clickInAPanel(); break;
        case 6:
            triggerOneOf({&m_actions.level.solve, &m_actions.level.solveEach, &m_actions.level.showReach,
                          &m_actions.level.timeJumps, &m_actions.level.closeAnswer, &m_actions.level.closeAnswer,
                          &m_actions.run.playFromHere});
            break;
        case 7: m_dice.below(6) == 0 ? QTest::qWait(130) : stepOrPlay(); break; // Long enough for the lint to start.
        default: m_user.key(Qt::Key_F5, Qt::ShiftModifier);
        }
    }

    void stepOrPlay() {
        const Qt::Key held = oneOf({Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Space});
        const bool plays = m_dice.below(3) == 0 && m_pace == Pace::Hurried;
        m_user.key(plays ? Qt::Key_F5 : Qt::Key_F10);
        m_user.hold(held);
        if (plays) {
            QTest::qWait(35);
        }
        for (int steps = plays ? 0 : m_dice.below(8); steps > 0; --steps) {
            m_user.actions().run.step.trigger();
        }
        m_user.letGo(held);
    }

    void dragOnTheTimeline() {
        m_user.showPanel("Timeline, log and checks");
        m_user.tab("Timeline");
        QWidget* timeline = m_user.window().findChild<Timeline*>();
        const Qt::MouseButton button = oneOf({Qt::LeftButton, Qt::LeftButton, Qt::RightButton, Qt::MiddleButton});
        QTest::mousePress(timeline, button, {}, placeIn(*timeline));
        const QPoint to = placeIn(*timeline);
        QTest::mouseMove(timeline, to);
        QTest::mouseRelease(timeline, button, {}, to);
    }

    /// On a row of the contacts, the log, the breakpoints, the problems or the takes, or on a fix.
    void clickInAPanel() {
        m_user.showPanel("Timeline, log and checks");
        if (m_pace == Pace::Steady) {
            QTest::qWait(300); // The lint waits for edits to end.
            m_user.settle();
        }
        m_user.tab(oneOf({"Log", "Breakpoints", "Problems", "Problems", "Takes"}));
        QList<QAbstractItemView*> views =
            m_user.window().findChild<QWidget*>("runDock")->findChildren<QAbstractItemView*>();
        views << m_user.window().findChild<QListWidget*>("contacts");
        views.removeIf([](const QWidget* view) { return !view->isVisible(); });
        if (views.empty()) {
            return;
        }
        QAbstractItemView& view = *views[m_dice.below(static_cast<int>(views.size()))];
        auto* fix = view.findChild<QPushButton*>("fix");
        m_dice.below(2) == 0 && fix != nullptr ? fix->click() : clickAnyRow(view, 0);
    }

    void clickAnyRow(QAbstractItemView& view, int column) {
        if (const int rows = view.model()->rowCount(); rows > 0) {
            Driver::clickCell(view, m_dice.below(rows), column);
        }
    }

    /// Now and then something else happens in the middle of it.
    void drag() {
        const Qt::KeyboardModifiers held = modifiers();
        const Qt::MouseButton button =
            m_dice.below(6) == 0 ? oneOf({Qt::RightButton, Qt::RightButton, Qt::MiddleButton}) : Qt::LeftButton;
        m_user.press(place(), button, held);
        m_user.move(place(), held);
        if (m_dice.below(6) == 0) {
            triggerOneOf({&m_actions.edit.undo, &m_actions.edit.redo, &m_actions.edit.remove,
                          &m_actions.tools.of(ToolKind::Brush), &m_actions.run.step, &m_actions.run.play,
                          &m_actions.run.stop, &m_actions.clipboard.paste, &m_actions.edit.selectAll,
                          &m_actions.edit.selectNone});
        }
        m_user.move(place(), held);
        m_user.release(place(), held);
    }

    void changeAnyField() {
        QList<QWidget*> fields = m_user.window().findChildren<QWidget*>(QRegularExpression("/[0-3]$"));
        fields.removeIf([](const QWidget* field) { return !field->isVisible(); });
        if (fields.empty()) {
            return;
        }
        QWidget* field = fields[m_dice.below(static_cast<int>(fields.size()))];
        if (const auto* choice = qobject_cast<QComboBox*>(field)) {
            m_user.enter(field->objectName(), choice->itemText(m_dice.below(choice->count())));
        } else if (qobject_cast<QLineEdit*>(field) != nullptr) {
            m_user.enter(field->objectName(),
                         oneOf({"12", "0.1", "33.3", "-5", "", "door", "rect", "1, 2", "1e9", "16*3", "2*", "\"<&>"}));
        } else {
            m_user.tick(field->objectName());
        }
    }

    /// Duplicates, and fills from far out, would grow it until the test took minutes.
    void keepTheSceneSmall() {
        const auto isLarge = [&] {
            return m_user.scene().objects.size() > 150 ||
                   std::ranges::any_of(m_user.scene().layers,
                                       [](const Layer& layer) { return layer.cells.filled() > 5000; });
        };
        while (isLarge()) {
            m_user.actions().edit.undo.trigger();
        }
        if (Canvas& canvas = m_user.workbench().canvas; canvas.camera().zoom < 0.3) {
            canvas.lookAt({150, 100}, 2);
        }
    }

    Driver& m_user;
    Actions& m_actions = m_user.actions();
    int m_seed;
    Pace m_pace;
    int m_acts = 0;
    Random m_dice{0};
    bool m_hadPopup = false;
    QTimer m_doorman; ///< Ends each dialog that asks something.
};

constexpr const char* orbitScene =
    R"("world": {"bounds": [0, 0, 288, 192]},)"
    R"("layers": [{"id": "map", "patches": [{"rows": ["####", "#~~#"]}]}],)"
    R"("objects": [{"id": "planet", "shape": "circle", "x": 150, "y": 100, "r": 50},)"
    R"({"id": "run", "shape": "circle", "x": 150, "y": 40, "r": 10, "motion": {"type": "orbit", "around": "planet"}},)"
    R"({"id": "thorn", "shape": "spike", "x": 198, "y": 100, "angle": 0, "motion": {"type": "recycle", "runner": "run"}}])";

/// Seed 0 starts from a runner on a planet, whose objects refer to each other, and the others from the examples.
void openSceneOf(Driver& user, int seed) {
    user.openScene(orbitScene);
    if (seed > 0) {
        user.workbench().files.start(examples()[(seed - 1) % examples().size()].scene);
    }
}

/// A line for each act, with all that it left.
QStringList steadyRun(int seed, int acts) {
    Driver user;
    QApplication::clipboard()->clear();
    openSceneOf(user, seed);
    Monkey monkey(user, seed, Pace::Steady);
    const Debugger& debugger = user.workbench().debugger;
    QStringList states;
    for (int i = 0; i < acts; ++i) {
        monkey.act();
        const std::string frame = debugger.frame() != nullptr ? traceLine(*debugger.frame(), nullptr) : "editing";
        const Camera& camera = user.workbench().canvas.camera();
        states << QString("act %1: scene %2, %3 selected, view %4 at %5, %6")
                      .arg(i)
                      .arg(qHash(toQt(user.text())))
                      .arg(user.document().selection().objects.size())
                      .arg(shown(camera.screen), shown(camera.centre), toQt(frame));
    }
    return states;
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        // The offscreen platform complains at each popup, which would bury any real warning.
        static const QtMessageHandler usual =
            qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
                if (!text.startsWith("This plugin does not support")) {
                    usual(type, context, text);
                }
            });
    }

    void replaysTheSameFromASeed() {
        for (const int seed : testing::seedsToTry(1, {})) {
            const QStringList first = steadyRun(seed + 1, 400);
            const QStringList second = steadyRun(seed + 1, 400);
            for (int act = 0; act < first.size(); ++act) {
                QCOMPARE(second[act], first[act]);
            }
            QVERIFY(first.filter("\"tick\"").size() > 40 && first.filter("editing").size() > 40);
        }
    }

    void undoesBackToTheIdenticalFile_data() {
        QTest::addColumn<int>("seed");
        for (const int seed : testing::seedsToTry(1, {})) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void undoesBackToTheIdenticalFile() {
        constexpr int acts = 5000;
        QFETCH(int, seed);
        Driver user;
        openSceneOf(user, seed);
        QVERIFY(user.workbench().files.saveAs(user.path("monkey.graze")));
        const QByteArray original = Driver::read(user.path("monkey.graze"));

        Monkey monkey(user, seed, Pace::Hurried);
        Scene checked;
        int ticksSeen = 0;
        connect(&user.workbench().debugger, &Debugger::ticked, &user.window(), [&] { ++ticksSeen; });
        for (int i = 0; i < acts; ++i) {
            monkey.act();
            if (std::exchange(checked, user.scene()) != user.scene()) {
                const std::string text = user.text();
                const Result<LoadedScene> reopened = readScene(text);
                QVERIFY2(reopened, reopened ? "" : reopened.error().message().c_str());
                QCOMPARE(writeScene(reopened->scene), text);
            }
        }
        user.key(Qt::Key_Escape, {}, 2);
        user.actions().run.stop.trigger();
        const QUndoStack& history = user.document().history();
        const auto repeat = [&](QAction& action, bool (QUndoStack::*can)() const) {
            for (int left = history.count(); left > 0 && (history.*can)(); --left) {
                action.trigger();
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            }
        };
        repeat(user.actions().edit.redo, &QUndoStack::canRedo);
        const std::string edited = user.text();
        qInfo("%d undo entries, %d ticks", history.count(), ticksSeen);
        QVERIFY(history.count() > 200 && ticksSeen > 200);

        repeat(user.actions().edit.undo, &QUndoStack::canUndo);
        QVERIFY(!user.window().isWindowModified());
        user.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(user.notice(), "Saved monkey.graze");
        QCOMPARE(Driver::read(user.path("monkey.graze")), original);
        repeat(user.actions().edit.redo, &QUndoStack::canRedo);
        QCOMPARE(user.text(), edited);
    }
};

GRAZE_SUITE(monkey, MonkeyTest)

} // namespace monkey_suite

#include "monkey_test.moc"
