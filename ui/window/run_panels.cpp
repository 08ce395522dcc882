#include "window/run_panels.h"

#include "common/list_views.h"
#include "panels/run/breakpoints_panel.h"
#include "panels/run/log_panel.h"
#include "panels/run/problems_panel.h"
#include "panels/run/takes_panel.h"
#include "timeline/timeline.h"
#include "traces/trace_viewer.h"
#include "window/actions.h"
#include "workbench/workbench.h"

#include <QComboBox>
#include <QMenu>
#include <QTabBar>

namespace graze::ui {

RunPanels::RunPanels(Workbench& workbench, TraceViewer& traces, Actions& actions)
    : m_takeChecker(workbench.takes),
      m_breakpointList(workbench.debugger.breakpoints()),
      m_traces(traces),
      m_titleBar(new QFrame),
      m_tabs(new QTabBar),
      m_tools(new QStackedWidget),
      m_timeline(new Timeline(workbench.debugger, workbench.inputEdits, workbench.ghosts)),
      m_log(new LogPanel(workbench.document, workbench.debugger)),
      m_breakpoints(
          new BreakpointsPanel(workbench.document, workbench.debugger.breakpoints(), actions.debug.runBackward)),
      m_problems(new ProblemsPanel(workbench.document, workbench.debugger, workbench.explainer)),
      m_takes(new TakesPanel(workbench.document, workbench.editor, workbench.takes, workbench.debugger,
                             workbench.replayer, workbench.jobs, workbench.notices)) {
    m_titleBar->setObjectName("dockTitle");
    m_tabs->setObjectName("runTabs");
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setFocusPolicy(Qt::TabFocus);
    auto* row = new QHBoxLayout(m_titleBar);
    row->setContentsMargins(2, 0, 5, 0);
    row->addWidget(m_tabs);
    row->addWidget(m_tools, 1);
    m_tools->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    addPanel(m_timeline, makeTimelineTools(actions), "debugger.md#the-timeline");
    addPanel(m_log, m_log->filter(), "debugger.md#the-log");
    addPanel(m_breakpoints, m_breakpoints->tools(), "debugger.md#breakpoints");
    addPanel(m_problems, m_problems->filter(), "checking.md#lint");
    addPanel(m_takes, m_takes->tools(), "debugger.md#takes");
    connect(m_tabs, &QTabBar::currentChanged, this, &RunPanels::setCurrentIndex);
    connect(this, &QStackedWidget::currentChanged, this, &RunPanels::nameManualPages);
    connect(&workbench.document, &Document::isTraceChanged, this, [this, &document = workbench.document] {
        m_problems->setProperty("manualPage", document.isTrace() ? "audit.md" : "checking.md#lint");
        nameManualPages();
    });
    connect(m_tabs, &QTabBar::currentChanged, m_tools, &QStackedWidget::setCurrentIndex);
    connect(m_log, &LogPanel::placePicked, &workbench.canvas, &Canvas::reveal);
    connect(m_problems, &ProblemsPanel::faultPicked, &workbench.canvas, &Canvas::closeIn);
    connect(m_tabs, &QTabBar::tabBarClicked, this, &RunPanels::wanted);
    connect(m_tabs, &QTabBar::currentChanged, this, &RunPanels::wanted);
    connect(m_problems, &ProblemsPanel::countChanged, this, &RunPanels::showTitles);
    connect(&workbench.takes, &TakeChecker::changed, this, &RunPanels::showTitles);
    connect(&workbench.debugger.breakpoints(), &Breakpoints::changed, this, &RunPanels::showTitles);
    connect(&traces, &TraceViewer::changed, this, &RunPanels::showTrace);
    connect(&actions.debug.newBreakpoint, &QAction::triggered, this, [this] {
        bringUp(*m_breakpoints);
        m_breakpoints->addByForm();
    });
    connect(&actions.trace.find, &QAction::triggered, this, [this] {
        bringUp(*m_log);
        m_log->filter()->setFocus();
    });
    connect(&actions.debug.saveTake, &QAction::triggered, this, [this] {
        bringUp(*m_takes);
        m_takes->saveRun();
    });
    showTitles();
    nameManualPages();
}

void RunPanels::nameManualPages() {
    m_titleBar->setProperty("manualPage", currentWidget()->property("manualPage"));
}

void RunPanels::addPanel(QWidget* panel, QWidget* tools, const char* manualPage) {
    panel->setProperty("manualPage", manualPage);
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins(0, 1, 0, 1);
    row->addStretch();
    row->addWidget(tools, qobject_cast<QLineEdit*>(tools) != nullptr ? 100 : 0);
    m_tools->addWidget(holder);
    m_tabs->addTab(QString());
    addWidget(panel);
}

QWidget* RunPanels::makeTimelineTools(Actions& actions) {
    auto* curves = new QMenu(tr("Plot"), this);
    curves->menuAction()->setToolTip(tr("What to plot of the selected body"));
    m_timeline->offerCurves(*curves);
    connect(curves, &QMenu::aboutToShow, this, [this, curves] { m_timeline->offerCurves(*curves); });
    connect(m_timeline, &Timeline::curveWanted, curves, [curves](QPoint at) { curves->popup(at); });
    QWidget* tools = toolRow({curves->menuAction()},
                             {&actions.run.previousContact, &actions.run.nextContact,
                              panelAction(*this, tr("Show the whole run"), "fit", [this] { m_timeline->fit(); })});
    auto* runs = new QComboBox;
    runs->setObjectName("traceRuns");
    runs->setAccessibleName(tr("Run of the trace"));
    runs->setFocusPolicy(Qt::TabFocus);
    runs->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    static_cast<QHBoxLayout*>(tools->layout())->insertWidget(0, runs);
    runs->hide();
    connect(runs, &QComboBox::activated, &m_traces, &TraceViewer::showRun);
    connect(&m_traces, &TraceViewer::changed, runs, [this, runs] {
        const int count = m_traces.runCount();
        while (runs->count() != count) {
            runs->count() < count ? runs->addItem(tr("Run %1").arg(runs->count() + 1)) : runs->removeItem(count);
        }
        runs->setCurrentIndex(m_traces.shownRun());
        runs->setVisible(count > 1);
    });
    return tools;
}

void RunPanels::bringUp(QWidget& panel) {
    m_tabs->setCurrentIndex(indexOf(&panel));
    emit wanted();
}

bool RunPanels::needsARun() const {
    return currentWidget() == m_timeline || currentWidget() == m_log;
}

void RunPanels::showTitles() {
    const auto counted = [](const QString& title, qsizetype count) {
        return count > 0 ? tr("%1 (%2)").arg(title).arg(count) : title;
    };
    const int failures = m_takeChecker.failures();
    const QStringList titles{tr("Timeline"), tr("Log"),
                             counted(tr("Breakpoints"), std::ssize(m_breakpointList.rule().queries)),
                             counted(tr("Problems"), m_problems->count()),
                             failures > 0 ? tr("Takes (%1 failing)").arg(failures) : tr("Takes")};
    for (int index = 0; index < titles.size(); ++index) {
        m_tabs->setTabText(index, titles[index]);
    }
}

void RunPanels::showTrace() {
    const TraceIndex* index = m_traces.index();
    std::vector<ProblemRow> rows;
    if (index != nullptr && index->error) {
        rows.push_back(
            {tr("error"), capitalised(toQt(index->error->message())) + tr(" Only the frames before it are shown.")});
    }
    if (const int runs = m_traces.runCount(); runs > 1) {
        rows.push_back(
            {.text =
                 tr("This is run %1 of %2. Each run has findings of its own.").arg(m_traces.shownRun() + 1).arg(runs),
             .quiet = true});
        rows.back().fixName = tr("Next run");
        rows.back().fix = [this] { m_traces.showRun((m_traces.shownRun() + 1) % std::max(m_traces.runCount(), 1)); };
    }
    for (const Problem& warning : index != nullptr ? index->warnings : std::vector<Problem>()) {
        rows.push_back({tr("warning"), capitalised(toQt(warning.message()))});
    }
    if (!std::ranges::equal(rows, m_problems->rowsOf(ProblemsPanel::File), {}, &ProblemRow::text, &ProblemRow::text)) {
        m_problems->setRows(ProblemsPanel::File, std::move(rows));
    }
    m_log->model().setLastOutput(m_traces.lastOutput());
}

} // namespace graze::ui
