#pragma once

#include "window/editor.h"

#include <QMainWindow>

class QStackedWidget;

namespace graze::ui {

class Workspace;

/// The editor's window: the welcome page or the workspace, between the menus and the status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Editor& editor() { return m_editor; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();

    void addPages();
    void addStatusBar();
    void showWorkspace(bool shown);
    void showTitle();

    Editor m_editor;
    QStackedWidget* m_pages;
    Workspace* m_workspace = nullptr;
};

} // namespace graze::ui
