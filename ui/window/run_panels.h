#pragma once

#include <QStackedWidget>

class QTabBar;

namespace graze::ui {

class BreakpointsPanel;
class LogPanel;
class ProblemsPanel;
class TakesPanel;
class Timeline;
class TakeChecker;
class Breakpoints;
class TraceViewer;
class Workbench;
struct Actions;

/// The tabs under the canvas: timeline, log, breakpoints, problems and takes.
class RunPanels : public QStackedWidget {
    Q_OBJECT

public:
    RunPanels(Workbench& workbench, TraceViewer& traces, Actions& actions);

    /// The tabs, and the tools of the one in front.
    [[nodiscard]] QWidget* titleBar() const { return m_titleBar; }

    [[nodiscard]] Timeline& timeline() const { return *m_timeline; }
    [[nodiscard]] BreakpointsPanel& breakpoints() const { return *m_breakpoints; }
    [[nodiscard]] ProblemsPanel& problems() const { return *m_problems; }
    [[nodiscard]] TakesPanel& takes() const { return *m_takes; }

    /// Whether the one in front is empty while editing.
    [[nodiscard]] bool needsARun() const;

    /// Brings one of those to the front, and its dock into view.
    void bringUp(QWidget& panel);

signals:
    /// The user is to see the panel in front.
    void wanted();

private:
    void addPanel(QWidget* panel, QWidget* tools, const char* manualPage);
    [[nodiscard]] QWidget* makeTimelineTools(Actions& actions);
    void nameManualPages();
    void showTitles();
    void showTrace();

    const TakeChecker& m_takeChecker;
    const Breakpoints& m_breakpointList;
    TraceViewer& m_traces;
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
