#pragma once

#include "window/editor.h"

#include <QWidget>

class QLabel;
class QTableWidget;

namespace graze::ui {

/// The scene's takes with their verdicts. A click on one that fails goes to where it does.
class TakesPanel : public QWidget {
    Q_OBJECT

public:
    explicit TakesPanel(Editor& editor);

    /// For the title bar.
    [[nodiscard]] QWidget* tools() const { return m_tools; }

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
    void ask(const Take& take, int index);

    Editor& m_editor;
    QLabel* m_hint;
    QTableWidget* m_table;
    QWidget* m_tools = nullptr;
};

} // namespace graze::ui
