#include "common/theme.h"
#include "window/actions.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QWidgetAction>

namespace graze::ui {
namespace {

using Mode = Debugger::Mode;

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

/// Starts the selected player there, or else the first.
void playFromCursor(Editor& editor) {
    editor.document.cancelGesture();
    const std::span<const Body> bodies = editor.document.level()->bodies();
    const Selection& selection = editor.document.selection();
    auto player = std::ranges::find_if(
        bodies, [&](const Body& body) { return isPlayer(body.motion) && selection.contains(body.object); });
    player = player != bodies.end() ? player : std::ranges::find_if(bodies, isPlayer, &Body::motion);
    if (editor.document.isRecorded()) {
        emit editor.noticed(Text::tr("A trace is only replayed. Open its level to play that."));
    } else if (player == bodies.end()) {
        emit editor.noticed(Text::tr("There is no player to start there. Place one from the palette."));
    } else if (!editor.debugger.playFrom(player->object, editor.canvas.pointerPlace())) {
        emit editor.noticed(Text::tr("There is no room for the player there. Point at a free place."));
    }
}

void addTransport(QMenu& menu, Editor& editor) {
    Debugger& debugger = editor.debugger;
    // Focus moves first: that enters a value being typed, which the run should have.
    const auto command = [&](const ActionSpec& spec, const std::function<void()>& act) {
        return addAction(menu, spec, [&editor, act] {
            editor.canvas.setFocus();
            act();
        });
    };
    QAction* play = command({"play", Text::tr("&Play or pause"), {Qt::Key_F5}, "play"},
                            [&debugger] { debugger.mode() == Mode::Playing ? debugger.pause() : debugger.play(); });
    play->setAutoRepeat(false);
    command({"playFromHere", Text::tr("Play from &here"), {QKeySequence("Ctrl+F5")}},
            [&editor] { playFromCursor(editor); });
    QAction* stop = command(
        {"stop", Text::tr("S&top"), {QKeySequence("Shift+F5")}, "stop", Text::tr("Back to the scene as it was drawn.")},
        [&debugger] { debugger.stop(); });
    command({"step",
             Text::tr("&Step"),
             {Qt::Key_F10, Qt::Key_Period},
             "step",
             Text::tr("One tick, with the keys that you hold.")},
            [&debugger] { debugger.step(); });
    Explainer& explainer = editor.explainer;
    QList<QAction*> needRun{stop, command({"stepBack", Text::tr("Step bac&k"), {Qt::Key_Comma}, "back"},
                                          [&explainer] { explainer.stepBack(); })};
    command({"stepInto",
             Text::tr("Step &into the tick"),
             {Qt::Key_F11},
             "into",
             Text::tr("Walk through what the solver did in it.")},
            [&explainer] { explainer.stepInto(); });
    needRun << command({"stepOut", Text::tr("Step &out"), {QKeySequence("Shift+F11")}},
                       [&explainer] { explainer.stepOut(); });
    menu.addSeparator();
    needRun << command({"previousContact", Text::tr("P&revious contact"), {QKeySequence("Ctrl+,")}, "previous-contact"},
                       [&debugger] { debugger.findContact(false); })
            << command({"nextContact", Text::tr("&Next contact"), {QKeySequence("Ctrl+.")}, "next-contact"},
                       [&debugger] { debugger.findContact(true); })
            << command({"firstTick", Text::tr("&First tick"), {QKeySequence("Ctrl+Home")}},
                       [&debugger] { debugger.seek(debugger.firstTick()); })
            << command({"lastTick", Text::tr("L&ast tick"), {QKeySequence("Ctrl+End")}},
                       [&debugger] { debugger.seek(debugger.lastTick()); });
    const auto refresh = [play, needRun, &debugger] {
        play->setIcon(icon(debugger.mode() == Mode::Playing ? "pause" : "play"));
        for (QAction* action : needRun) {
            action->setEnabled(debugger.mode() != Mode::Edit);
        }
    };
    QObject::connect(&debugger, &Debugger::modeChanged, &menu, refresh);
    refresh();
}

void addSpeeds(QMenu& parent, Debugger& debugger) {
    QMenu& menu = *parent.addMenu(Text::tr("Sp&eed"));
    menu.setObjectName("speed");
    menu.menuAction()->setToolTip(Text::tr("Speed\n1× is 60 ticks a second."));
    auto* group = new QActionGroup(&menu);
    for (int power = -4; power <= 3; ++power) {
        const QString text = (power < 0 ? Text::tr("1/%1×") : Text::tr("%1×")).arg(1 << std::abs(power));
        QAction* action = group->addAction(addAction(menu, {"", text}, [&menu, &debugger, power, text] {
            debugger.setSpeed(std::ldexp(1, power));
            menu.menuAction()->setIconText(text);
        }));
        action->setCheckable(true);
        if (power == 0) {
            action->trigger();
        }
    }
    const auto shift = [group](int by) {
        const QList<QAction*> speeds = group->actions();
        speeds[std::clamp<qsizetype>(speeds.indexOf(group->checkedAction()) + by, 0, speeds.size() - 1)]->trigger();
    };
    menu.addSeparator();
    addAction(menu, {"slower", Text::tr("&Slower"), {Qt::Key_BracketLeft}}, [shift] { shift(-1); });
    addAction(menu, {"faster", Text::tr("&Faster"), {Qt::Key_BracketRight}}, [shift] { shift(1); });
}

void addLatches(QMenu& parent, Debugger& debugger) {
    QMenu& menu = *parent.addMenu(Text::tr("&Latch a key"));
    const std::array names{Text::tr("&left\tShift+Left"), Text::tr("&right\tShift+Right"), Text::tr("&up\tShift+Up"),
                           Text::tr("&down\tShift+Down"), Text::tr("&jump\tShift+Space")};
    for (const Key key : allKeys) {
        QAction* action = addAction(menu, {"", names[static_cast<std::size_t>(key)]},
                                    [&debugger, key] { debugger.toggleLatch(key); });
        action->setCheckable(true);
        QObject::connect(&menu, &QMenu::aboutToShow, action,
                         [action, &debugger, key] { action->setChecked(debugger.input().latched().holds(key)); });
    }
}

void addSound(QMenu& menu, Beeper& beeper) {
    QAction* beep = addAction(
        menu, {"beep", Text::tr("Bee&p"), {QKeySequence("Ctrl+M")}, "sound", Text::tr("Sound each new contact.")},
        [] {});
    beep->setCheckable(true);
    beep->setChecked(true);
    beep->setIconVisibleInMenu(false);
    QObject::connect(beep, &QAction::toggled, &beeper, [beep, &beeper](bool on) {
        beeper.setMuted(!on);
        beep->setIcon(icon(on ? "sound" : "mute"));
    });
    beep->setChecked(!beeper.isMuted());

    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(Text::tr("Volume"));
    slider->setRange(0, 100);
    slider->setValue(beeper.volume());
    slider->setMinimumWidth(140);
    QObject::connect(slider, &QSlider::valueChanged, &beeper, &Beeper::setVolume);
    QObject::connect(slider, &QSlider::sliderReleased, &beeper, &Beeper::beep);
    auto* row = new QWidget;
    row->setFocusProxy(slider);
    auto* layout = new QHBoxLayout(row);
    layout->addWidget(new QLabel(Text::tr("Volume")));
    layout->addWidget(slider);
    QMenu* volume = menu.addMenu(Text::tr("&Volume"));
    volume->setObjectName("volume");
    auto* holder = new QWidgetAction(volume);
    holder->setDefaultWidget(row);
    volume->addAction(holder);
}

} // namespace

void fillRunMenu(QMenu& menu, Editor& editor) {
    addTransport(menu, editor);
    menu.addSeparator();
    addLatches(menu, editor.debugger);
    addSpeeds(menu, editor.debugger);
    menu.addSeparator();
    addSound(menu, editor.beeper);
}

} // namespace graze::ui
