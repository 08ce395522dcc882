#pragma once

#include "common/attention.h"
#include "common/copying.h"

#include <QCoreApplication>
#include <QMainWindow>

#include <memory>

class QStackedWidget;

namespace graze::ui {

class CanvasMenu;
class Menus;
class TraceViewer;
class Workbench;
class Workspace;
struct Actions;

/// The editor's window: the welcome page or the workspace, between the menus and the status bar.
class MainWindow : public QMainWindow {
    Q_DECLARE_TR_FUNCTIONS(MainWindow)

public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Workbench& workbench() const { return *m_workbench; }
    [[nodiscard]] TraceViewer& traces() const { return *m_traces; }
    [[nodiscard]] Actions& menuActions() const { return *m_actions; }
    [[nodiscard]] const Menus& menus() const { return *m_menus; }
    [[nodiscard]] CanvasMenu& canvasMenu() const { return *m_canvasMenu; }
    [[nodiscard]] Workspace& workspace() const { return *m_workspace; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void connectImports();
    void connectTraces();
    void addCanvasMenu();
    void addPages();
    void addStatusBar();
    void showWorkspace(bool shown);
    void showTitle();

    Attention m_attention;
    Copying m_copying{m_attention};
    std::unique_ptr<Workbench> m_workbench;
    std::unique_ptr<TraceViewer> m_traces;
    std::unique_ptr<Actions> m_actions;
    std::unique_ptr<Menus> m_menus;
    QStackedWidget* m_pages;
    Workspace* m_workspace;
    CanvasMenu* m_canvasMenu = nullptr;
};

} // namespace graze::ui
