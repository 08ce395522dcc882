#include "window/main_window.h"

#include "common/theme.h"
#include "importing/level_import.h"
#include "importing/picture_import.h"
#include "traces/trace_viewer.h"
#include "window/actions.h"
#include "window/canvas_menu.h"
#include "window/level_checks.h"
#include "window/menus.h"
#include "window/refusals.h"
#include "window/status_bar.h"
#include "window/welcome_page.h"
#include "window/workspace.h"
#include "workbench/workbench.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace graze::ui {
namespace {

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : m_workbench(std::make_unique<Workbench>(this)),
      m_traces(std::make_unique<TraceViewer>(m_workbench->document, m_workbench->debugger, m_workbench->files,
                                             m_workbench->jobs, this)),
      m_actions(std::make_unique<Actions>(*m_workbench, *m_traces, m_attention, this)),
      m_menus(std::make_unique<Menus>(*menuBar(), *m_actions, m_workbench->files, m_workbench->beeper)),
      m_pages(new QStackedWidget),
      m_workspace(new Workspace(*m_workbench, *m_traces, *m_actions, *m_menus)) {
    QApplication::setWindowIcon(icon("graze"));
    setAcceptDrops(true);
    connectImports();
    connectTraces();
    addCanvasMenu();
    addLevelChecks(*m_workbench, m_actions->level, *m_canvasMenu, m_workspace->runPanels());
    addPages();
    addStatusBar();
    new Refusals(*this, m_workbench->notices);
    connect(&m_workbench->document.history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&m_workbench->document.history(), &QUndoStack::indexChanged, this, &MainWindow::showTitle); // Its name.
    connect(&m_workbench->files, &SceneFiles::pathChanged, this, [this] { showWorkspace(true); });
    connect(&m_actions->file, &FileActions::closed, this, [this] { showWorkspace(false); });
    showWorkspace(false);
    if (!restoreGeometry(QSettings().value("window").toByteArray())) {
        resize(QSize(1440, 860).boundedTo(screen()->availableSize() - QSize(0, 28))); // Room for a title bar.
    }
}

// Qt would destroy the widgets after the members, which they use.
MainWindow::~MainWindow() {
    m_workbench->shutDown();
    delete m_pages;
}

void MainWindow::connectImports() {
    connect(&m_workbench->files, &SceneFiles::importWanted, this, [this](const QString& path) {
        importWithDialog(path, m_workbench->document, m_workbench->files, m_workbench->tools, this);
    });
    connect(&m_workbench->files, &SceneFiles::pictureWanted, this, [this](const QString& path) {
        importPicture(path, m_workbench->document, m_workbench->files, m_workbench->tools, m_workbench->canvas,
                      m_pages->currentWidget() == m_workspace);
    });
    connect(&m_actions->clipboard, &ClipboardActions::foreignTextPasted, this, [this](const std::string& text) {
        if (!pastePicture(m_workbench->files, this)) {
            pasteGrid(text, m_actions->clipboard, this);
        }
    });
}

void MainWindow::connectTraces() {
    connect(&m_workbench->files, &SceneFiles::traceWanted, this, [this](const QString& path) { m_traces->open(path); });
    connect(m_traces.get(), &TraceViewer::changed, this, &MainWindow::showTitle);
    connect(&m_workbench->document, &Document::isTraceChanged, this, &MainWindow::showTitle);
    connect(m_traces.get(), &TraceViewer::noticed, &m_workbench->notices, &Notices::warn);
    connect(m_traces.get(), &TraceViewer::levelChanged, &m_workbench->canvas, &Canvas::showStart);
    connect(m_traces.get(), &TraceViewer::waiting, this, [this](const QString& text) {
        m_workbench->tools.setHint(text);
        m_workbench->canvas.refresh();
    });
}

void MainWindow::addCanvasMenu() {
    Workbench& parts = *m_workbench;
    m_canvasMenu =
        new CanvasMenu(parts.document, parts.debugger, parts.explainer, parts.canvas, parts.notices, *m_actions, this);
    connect(&parts.tools, &ToolBox::menuWanted, m_canvasMenu, &CanvasMenu::showAt);
    connect(&parts.runMode, &RunMode::menuWanted, m_canvasMenu, &CanvasMenu::showAt);
}

void MainWindow::addPages() {
    auto* welcome = new WelcomePage;
    connect(welcome, &WelcomePage::newWanted, &m_actions->file.newScene, &QAction::trigger);
    connect(welcome, &WelcomePage::openWanted, &m_actions->file.open, &QAction::trigger);
    connect(welcome, &WelcomePage::exampleChosen, &m_actions->file, &FileActions::openExample);
    connect(welcome, &WelcomePage::exampleTraceWanted, this, [this] { m_traces->openBuiltIn(exampleTrace); });
    connect(welcome, &WelcomePage::fileChosen, &m_workbench->files, &SceneFiles::open);
    m_pages->addWidget(welcome);
    m_pages->addWidget(m_workspace);
    setCentralWidget(m_pages);
}

void MainWindow::addStatusBar() {
    Workbench& parts = *m_workbench;
    auto* status = new StatusBar(parts.document, parts.debugger, parts.canvas, parts.jobs);
    setStatusBar(status);
    connect(&parts.notices, &Notices::warned, status,
            [status](const QString& text) { status->showNotice(text, true); });
    connect(&parts.notices, &Notices::reported, status,
            [status](const QString& text) { status->showNotice(text, false); });
    const auto showTool = [status, &tools = parts.tools] {
        status->showTool(specOf(tools.current()).tip, tools.current() != ToolKind::Select);
    };
    connect(&parts.tools, &ToolBox::chosen, status, showTool);
    showTool();
}

void MainWindow::showWorkspace(bool shown) {
    m_pages->setCurrentIndex(shown ? 1 : 0);
    statusBar()->setVisible(shown);
    m_menus->setSceneShown(shown);
    enableIf({&m_actions->file.exportPicture, &m_actions->file.close}, shown, Menus::noLevel());
    if (shown) {
        m_workbench->canvas.setFocus();
    }
    showTitle();
}

void MainWindow::showTitle() {
    const bool hasScene = m_pages->currentWidget() == m_workspace;
    const bool isTrace = m_workbench->document.isTrace();
    enableIf({&m_actions->file.save, &m_actions->file.saveAs, &m_actions->source.exportLevel,
              &m_actions->source.exportAgain},
             hasScene && !isTrace, hasScene ? traceIsReadOnly() : Menus::noLevel());
    QString name = isTrace ? tr("%1 (recorded, read-only)").arg(m_traces->name()) : m_workbench->files.displayName();
    // "[*]" is where Qt marks unsaved changes, and is doubled to stand for itself.
    setWindowTitle(hasScene ? tr("%1[*] — Graze").arg(name.replace("[*]", "[*][*]")) : tr("Graze[*]"));
    setWindowModified(!m_workbench->document.history().isClean());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_workbench->debugger.mode() == Debugger::Mode::Playing) {
        m_workbench->debugger.pause();
    }
    event->setAccepted(m_workbench->files.mayDiscard());
    if (event->isAccepted()) {
        QSettings().setValue("window", saveGeometry());
        m_workspace->layouts().remember();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Opening may ask questions, which must not hold up the program that the file was dragged from.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event)] { m_workbench->files.open(path); });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace graze::ui
