#pragma once

#include "debugger/take_checker.h"

#include <QWidget>

class QLabel;
class QTableWidget;

namespace graze::ui {

class Debugger;
class Notices;
class Replayer;
class SceneEditor;

/// The scene's takes with their verdicts. A click on one that fails goes to where it does.
class TakesPanel : public QWidget {
    Q_OBJECT

public:
    TakesPanel(const Document& document, SceneEditor& editor, const TakeChecker& checker, Debugger& debugger,
               Replayer& replayer, Jobs& jobs, Notices& notices);

    /// For the title bar.
    [[nodiscard]] QWidget* tools() const { return m_tools; }

    [[nodiscard]] QAction& replayAction() const { return *m_replay; }
    [[nodiscard]] QAction& editAction() const { return *m_edit; }

    /// Null if none is picked.
    [[nodiscard]] const Take* currentTake() const;

    /// Asks for a name and queries for the run on show.
    void saveRun();

    /// Makes the picked take's inputs the run's, paused at `tick`. Undo brings back those that it had.
    bool load(Tick tick);

signals:
    void currentChanged();

protected:
    void changeEvent(QEvent* event) override;

private:
    void fill();
    void goToFailure();
    void editCurrent();
    void removeCurrent();
    void ask(const Take& take, int index);

    const Document& m_document;
    SceneEditor& m_editor;
    const TakeChecker& m_checker;
    Debugger& m_debugger;
    Replayer& m_replayer;
    Jobs& m_jobs;
    Notices& m_notices;
    QLabel* m_hint;
    QTableWidget* m_table;
    QAction* m_replay;
    QAction* m_edit;
    QWidget* m_tools = nullptr;
};

} // namespace graze::ui
