#include "workbench/actions/run_actions.h"

#include "audio/beeper.h"
#include "canvas/canvas.h"
#include "common/theme.h"
#include "debugger/explainer.h"
#include "workbench/notices.h"

#include <cmath>

namespace graze::ui {
namespace {

/// The canvas takes the focus first: that enters a value being typed, which the run should have.
Action runCommand(Canvas& canvas, const ActionSpec& spec, const std::function<void()>& act) {
    return {spec, [&canvas, act] {
                canvas.setFocus();
                act();
            }};
}

/// Starts the selected player there, or else the first.
void playFromPlace(Document& document, Debugger& debugger, Notices& notices, Vec2 place) {
    document.cancelGesture();
    const std::span<const Body> bodies = document.level()->bodies();
    auto player = std::ranges::find_if(
        bodies, [&](const Body& body) { return isPlayer(body.motion) && document.selection().contains(body.object); });
    player = player != bodies.end() ? player : std::ranges::find_if(bodies, isPlayer, &Body::motion);
    if (document.isTrace()) {
        notices.warn(RunActions::tr("A trace is only replayed. Open its level to play that."));
    } else if (player == bodies.end()) {
        notices.warn(RunActions::tr("There is no player to start there. Place one from the palette."));
    } else if (!debugger.playFrom(player->object, place)) {
        notices.warn(RunActions::tr("There is no room for the player there. Point at a free place."));
    }
}

} // namespace

RunActions::RunActions(Document& document, Debugger& debugger, Explainer& explainer, Canvas& canvas, Notices& notices)
    : play(runCommand(canvas, {tr("&Play or pause"), {Qt::Key_F5}, "play"},
                      [&] { debugger.mode() == Debugger::Mode::Playing ? debugger.pause() : debugger.play(); })),
      playFromHere(runCommand(canvas, {tr("Play from &here"), {QKeySequence("Ctrl+F5")}},
                              [&] { playFromPlace(document, debugger, notices, canvas.pointerPlace()); })),
      stop(runCommand(canvas,
                      {tr("S&top"), {QKeySequence("Shift+F5")}, "stop", tr("Back to the scene as it was drawn.")},
                      [&] { debugger.stop(); })),
      step(runCommand(
          canvas, {tr("&Step"), {Qt::Key_F10, Qt::Key_Period}, "step", tr("One tick, with the keys that you hold.")},
          [&] { debugger.step(); })),
      stepBack(runCommand(canvas, {tr("Step bac&k"), {Qt::Key_Comma}, "back"},
                          [&] {
                              const bool isAtStart = !explainer.isInside() && debugger.tick() == debugger.firstTick();
                              isAtStart ? notices.warn(tr("This is the first tick.")) : explainer.stepBack();
                          })),
      stepInto(runCommand(
          canvas, {tr("Step &into the tick"), {Qt::Key_F11}, "into", tr("Walk through what the solver did in it.")},
          [&] { explainer.stepInto(); })),
      stepOut(runCommand(canvas, {tr("Step &out"), {QKeySequence("Shift+F11")}},
                         [&] {
                             explainer.isInside() ? explainer.stepOut()
                                                  : notices.warn(tr("This leaves a tick that F11 has gone into."));
                         })),
      previousContact(runCommand(canvas, {tr("P&revious contact"), {QKeySequence("Ctrl+,")}, "previous-contact"},
                                 [&] { debugger.findContact(false); })),
      nextContact(runCommand(canvas, {tr("&Next contact"), {QKeySequence("Ctrl+.")}, "next-contact"},
                             [&] { debugger.findContact(true); })),
      firstTick(runCommand(canvas, {tr("&First tick"), {QKeySequence("Ctrl+Home")}},
                           [&] { debugger.seek(debugger.firstTick()); })),
      lastTick(runCommand(canvas, {tr("L&ast tick"), {QKeySequence("Ctrl+End")}},
                          [&] { debugger.seek(debugger.lastTick()); })),
      slower({tr("&Slower"), {Qt::Key_BracketLeft}}, [this] { shiftSpeed(-1); }),
      faster({tr("&Faster"), {Qt::Key_BracketRight}}, [this] { shiftSpeed(1); }),
      m_debugger(debugger) {
    play.setAutoRepeat(false);
    addSpeeds();
    addLatches();
    connect(&debugger, &Debugger::modeChanged, this, &RunActions::followMode);
    followMode();
}

void RunActions::followMode() {
    play.setIcon(icon(m_debugger.mode() == Debugger::Mode::Playing ? "pause" : "play"));
    enableIf({&stop, &stepBack, &stepOut, &previousContact, &nextContact, &firstTick, &lastTick},
             m_debugger.mode() != Debugger::Mode::Edit, tr("There is no run yet. Play (F5) or step (F10) first."));
}

void RunActions::addSpeeds() {
    for (int power = -4; power <= 3; ++power) {
        const QString text = (power < 0 ? tr("1/%1×") : tr("%1×")).arg(1 << std::abs(power));
        const auto apply = [this, power] { m_debugger.clock().setSpeed(std::ldexp(1, power)); };
        addChoice(speeds, {text}, apply).setChecked(power == 0);
    }
}

void RunActions::shiftSpeed(int by) {
    const QList<QAction*> all = speeds.actions();
    all[std::clamp<qsizetype>(all.indexOf(speeds.checkedAction()) + by, 0, all.size() - 1)]->trigger();
}

void RunActions::addLatches() {
    latches.setExclusive(false);
    for (const Key key : allKeys) {
        const QString name = tr("&%1\tShift+%2").arg(toQt(keyword(key)), QString::fromLatin1(bindingsOf(key)[0]));
        addChoice(latches, {name}, [this, key] { m_debugger.toggleLatch(key); });
    }
}

void RunActions::showLatches() {
    const QList<QAction*> actions = latches.actions();
    for (int index = 0; index < actions.size(); ++index) {
        actions[index]->setChecked(m_debugger.input().latched().holds(allKeys[index]));
    }
}

BeepAction::BeepAction(Beeper& beeper)
    : Toggle({RunActions::tr("Bee&p"), {QKeySequence("Ctrl+M")}, "sound", RunActions::tr("Sound each new contact.")},
             true, [this, &beeper](bool on) {
                 beeper.setMuted(!on);
                 setIcon(ui::icon(on ? "sound" : "mute"));
             }) {
    setChecked(!beeper.isMuted());
}

} // namespace graze::ui
