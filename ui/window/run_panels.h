#pragma once

#include "window/editor.h"

#include <QStackedWidget>

class QTabBar;

namespace graze::ui {

class BreakpointsPanel;
class LogPanel;
class ProblemsPanel;
class TakesPanel;
class Timeline;

/// The tabs under the canvas: timeline, log, breakpoints, problems and takes.
class RunPanels : public QStackedWidget {
    Q_OBJECT

public:
    /// Its buttons take their actions from the menus under `menus`.
    RunPanels(Editor& editor, const QObject& menus);

    /// The tabs, and the tools of the one in front.
    [[nodiscard]] QWidget* titleBar() const { return m_titleBar; }

    [[nodiscard]] Timeline& timeline() const { return *m_timeline; }
    [[nodiscard]] BreakpointsPanel& breakpoints() const { return *m_breakpoints; }
    [[nodiscard]] ProblemsPanel& problems() const { return *m_problems; }
    [[nodiscard]] TakesPanel& takes() const { return *m_takes; }

    /// Brings one of those to the front, and its dock into view.
    void bringUp(QWidget& panel);

signals:
    /// The user is to see the panel in front.
    void wanted();

private:
    void addPanel(QWidget* panel, QWidget* tools);
    [[nodiscard]] QWidget* makeTimelineTools(const QObject& menus);
    void showTitles();
    void showTrace();

    Editor& m_editor;
    QWidget* m_titleBar;
    QTabBar* m_tabs;
    QStackedWidget* m_tools;
    Timeline* m_timeline;
    LogPanel* m_log;
    BreakpointsPanel* m_breakpoints;
    ProblemsPanel* m_problems;
    TakesPanel* m_takes;
};

} // namespace graze::ui
