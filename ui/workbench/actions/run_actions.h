#pragma once

#include "common/action.h"

#include <QActionGroup>
#include <QCoreApplication>

namespace graze::ui {

class Beeper;
class Canvas;
class Debugger;
class Document;
class Explainer;
class Notices;

/// Playing, stepping and moving in time.
class RunActions : public QObject {
    Q_DECLARE_TR_FUNCTIONS(RunActions)

public:
    RunActions(Document& document, Debugger& debugger, Explainer& explainer, Canvas& canvas, Notices& notices);

    /// Checks the `latches` of the keys that are latched.
    void showLatches();

    Action play;
    Action playFromHere;
    Action stop;
    Action step;
    Action stepBack;
    Action stepInto;
    Action stepOut;
    Action previousContact;
    Action nextContact;
    Action firstTick;
    Action lastTick;
    Action slower;
    Action faster;
    QActionGroup speeds{nullptr};  ///< Slowest first.
    QActionGroup latches{nullptr}; ///< By `allKeys`.

private:
    void addSpeeds();
    void addLatches();
    void shiftSpeed(int by);
    void followMode();

    Debugger& m_debugger;
};

/// Turns the beep on and off.
class BeepAction : public Toggle {
public:
    explicit BeepAction(Beeper& beeper);
};

} // namespace graze::ui
