#pragma once

#include "window/editor.h"

#include <QHash>
#include <QMainWindow>

namespace graze::ui {

class RunPanels;

/// The canvas with the tool bar and the docks round it. They remember their places.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    /// Its buttons take their actions from the menus under `menus`.
    Workspace(Editor& editor, const QObject& menus);

    /// Adds an entry to show or hide each dock, and one to put them all back.
    void fillPanelsMenu(QMenu& menu);

    void rememberLayout();

    [[nodiscard]] RunPanels& runPanels() const { return *m_runPanels; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QDockWidget* addDock(const char* name, const QString& title, QWidget* body, QWidget* besideTitle = nullptr);
    void addPanels(const QObject& menus);
    void addRunPanels(const QObject& menus);
    void arrangeDocks();
    void fold(QDockWidget* dock, int bodyHeight);
    void unfold(QDockWidget* dock);
    void followMode();

    Editor& m_editor;
    QList<QDockWidget*> m_docks; ///< Palette, scene, inspector, contacts, and the run's panels.
    RunPanels* m_runPanels = nullptr;
    QHash<QDockWidget*, int> m_folded; ///< With the heights to give them back.
    bool m_arranged = false;
};

} // namespace graze::ui
