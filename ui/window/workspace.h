#pragma once

#include "window/layouts.h"

#include <QMainWindow>

namespace graze::ui {

class BodyPanel;
class Menus;
class RunPanels;
class TraceViewer;
class Workbench;
struct Actions;

/// The canvas with the tool bar and the docks round it.
class Workspace : public QMainWindow {
    Q_DECLARE_TR_FUNCTIONS(Workspace)

public:
    Workspace(Workbench& workbench, TraceViewer& traces, Actions& actions, const Menus& menus);

    [[nodiscard]] Layouts& layouts() const { return *m_layouts; }
    [[nodiscard]] RunPanels& runPanels() const { return *m_runPanels; }

private:
    QDockWidget* makeDock(const char* name, const QString& title, QWidget* body, QWidget* titleBar);
    QDockWidget* makePalette(const QAction& add);
    QDockWidget* makeSceneList(Actions& actions);
    QDockWidget* makeInspector(const TraceViewer& traces);
    QDockWidget* makeContacts(QAction& why, QAction& report);
    void connectLayouts(const Actions& actions);
    [[nodiscard]] bool isNeeded(Activity activity, Panel panel) const;
    void followActivity();
    void nameManualPage();

    Workbench& m_workbench;
    QAction& m_tune;
    BodyPanel* m_body = nullptr;
    RunPanels* m_runPanels = nullptr;
    Layouts* m_layouts = nullptr;
};

} // namespace graze::ui
