#pragma once

#include "debugger/ghost_keeper.h"
#include "debugger/input_edits.h"

class QWidget;

namespace graze::ui {

/// Runs the scene as it is drawn with given inputs: a take's, or the solver's. Undo brings back those that the run had.
class Replayer {
public:
    /// `canvas` gets the focus, so that the game's keys work.
    Replayer(Debugger& debugger, InputEdits& inputEdits, GhostKeeper& ghosts, QWidget& canvas)
        : m_debugger(debugger), m_inputEdits(inputEdits), m_ghosts(ghosts), m_canvas(canvas) {}

    /// Pauses at `tick`.
    void replay(InputTrack inputs, Tick tick);

    /// Plays them from the start to their end.
    void watch(InputTrack inputs);

    /// Lays the same inputs in an earlier level over the run, as a ghost.
    void compareWith(const std::shared_ptr<const Level>& earlier);

private:
    Debugger& m_debugger;
    InputEdits& m_inputEdits;
    GhostKeeper& m_ghosts;
    QWidget& m_canvas;
};

} // namespace graze::ui
