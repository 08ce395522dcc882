#pragma once

#include "debugger/debugger.h"

namespace graze::ui {

/// Puts edits of a run's input into the document's history, so that one Undo serves every what-if, and brings back
/// the ticks that taking over forgot. They change no file,
/// and once their run is over, Undo and Redo pass over them.
class InputEdits : public QObject {
    Q_OBJECT

public:
    InputEdits(Document& document, Debugger& debugger);

    void edit(const QString& name, InputTrack inputs);

private:
    class Command;

    void passOverStale();

    Document& m_document;
    Debugger& m_debugger;
    int m_run = 0;      ///< Counts the runs.
    int m_staleWay = 0; ///< -1 or 1 after an undo or redo that did nothing.
};

} // namespace graze::ui
