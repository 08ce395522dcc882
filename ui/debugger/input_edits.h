#pragma once

#include "debugger/debugger.h"

#include <QCoreApplication>

namespace graze::ui {

/// Puts edits of a run's input into the document's history, so that Undo covers them as it does edits of the scene,
/// and restores the ticks that taking over cut off. They change no file, and once their run is over, Undo and Redo skip
/// them.
class InputEdits : public QObject {
    Q_DECLARE_TR_FUNCTIONS(InputEdits)

public:
    InputEdits(Document& document, Debugger& debugger);

    void edit(const QString& name, InputTrack inputs);

private:
    class Command;

    void skipStale();

    Document& m_document;
    Debugger& m_debugger;
    int m_run = 0;            ///< Counts the runs.
    int m_staleDirection = 0; ///< -1 or 1 after an undo or redo that did nothing.
};

} // namespace graze::ui
