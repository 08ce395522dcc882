#pragma once

#include <QCoreApplication>
#include <QHash>
#include <QMainWindow>

namespace graze::ui {

class Debugger;
class Menus;
class RunPanels;
class TraceViewer;
class Workbench;
struct Actions;

/// The canvas with the tool bar and the docks round it. They remember their places.
class Workspace : public QMainWindow {
    Q_DECLARE_TR_FUNCTIONS(Workspace)

public:
    Workspace(Workbench& workbench, TraceViewer& traces, Actions& actions, const Menus& menus);

    void rememberLayout();

    [[nodiscard]] RunPanels& runPanels() const { return *m_runPanels; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QDockWidget* addDock(const char* name, const QString& title, QWidget* body, QWidget* titleBar);
    void addPalette(Workbench& workbench, const QAction& add);
    void addSceneList(Workbench& workbench, Actions& actions);
    void addInspector(Workbench& workbench, const TraceViewer& traces, QAction& tune);
    void addContacts(Workbench& workbench, QAction& why);

    /// Adds an entry to show or hide each dock, and one to put them all back.
    void fillPanelsMenu(QMenu& menu);
    void arrangeDocks();
    void fold(QDockWidget* dock, int bodyHeight);
    void unfold(QDockWidget* dock);
    void followMode();

    const Debugger& m_debugger;
    QList<QDockWidget*> m_docks; ///< Palette, scene, inspector, contacts, and the run's panels.
    RunPanels* m_runPanels = nullptr;
    QHash<QDockWidget*, int> m_folded; ///< With the heights to give them back.
    bool m_arranged = false;
};

} // namespace graze::ui
