#include "window/main_window.h"

#include "checking/checking.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "window/actions.h"
#include "window/canvas_menu.h"
#include "window/status_bar.h"
#include "window/welcome_page.h"
#include "window/workspace.h"

#include <QActionGroup>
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

MainWindow::MainWindow() : m_editor(this), m_pages(new QStackedWidget) {
    QApplication::setWindowIcon(icon("graze"));
    setAcceptDrops(true);
    m_editor.document.reset(newScene());
    addMenus();

    addPages();
    addStatusBar();
    connect(&m_editor.document.history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&m_editor.files, &SceneFiles::pathChanged, this, [this] { showWorkspace(true); });
    connect(&m_editor.traces, &TraceViewer::changed, this, &MainWindow::showTitle);
    showWorkspace(false);
    if (!restoreGeometry(QSettings().value("window").toByteArray())) {
        resize(QSize(1440, 860).boundedTo(screen()->availableSize() - QSize(0, 28))); // Room for a title bar.
    }
}

// The widgets use the editor to their last moment, and as children they would outlive it.
MainWindow::~MainWindow() {
    m_editor.debugger.dropRecording();
    m_editor.jobs.blockSignals(true);
    m_editor.tools.blockSignals(true);
    m_editor.document.blockSignals(true);
    delete m_pages;
}

void MainWindow::addMenus() {
    fillFileMenu(*menuBar()->addMenu(tr("&File")), m_editor, [this] { showWorkspace(false); });
    const auto addMenu = [this](const QString& title, void (*fill)(QMenu&, Editor&)) {
        QMenu* menu = menuBar()->addMenu(title);
        menu->setProperty("needsScene", true);
        fill(*menu, m_editor);
        return menu;
    };
    addMenu(tr("&Edit"), fillEditMenu);
    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->setObjectName("viewMenu");
    fillViewMenu(*view, m_editor);
    addMenu(tr("&Tools"), fillToolsMenu);
    addMenu(tr("&Run"), fillRunMenu);
    addMenu(tr("&Debug"), fillDebugMenu);
    QMenu* level = addMenu(tr("&Level"), [](QMenu&, Editor&) {});
    fillHelpMenu(*menuBar()->addMenu(tr("&Help")));
    m_workspace = new Workspace(m_editor, *menuBar());
    m_workspace->fillPanelsMenu(*view->addMenu(tr("&Panels")));
    addChecking(m_editor, *level, *new CanvasMenu(m_editor, *menuBar(), this), m_workspace->runPanels());
}

void MainWindow::addPages() {
    auto* welcome = new WelcomePage;
    connect(welcome, &WelcomePage::newWanted, findChild<QAction*>("new"), &QAction::trigger);
    connect(welcome, &WelcomePage::openWanted, &m_editor.files, &SceneFiles::openWithDialog);
    connect(welcome, &WelcomePage::exampleTraceWanted, this, [this] { m_editor.traces.openBuiltIn(exampleTrace); });
    connect(welcome, &WelcomePage::fileChosen, &m_editor.files, &SceneFiles::open);
    connect(welcome, &WelcomePage::exampleChosen, this,
            [this](const Example& example) { openExample(m_editor, example.scene, example.hint); });
    m_pages->addWidget(welcome);
    m_pages->addWidget(m_workspace);
    setCentralWidget(m_pages);
}

void MainWindow::addStatusBar() {
    auto* status = new StatusBar(m_editor);
    QSizePolicy policy = status->sizePolicy();
    policy.setRetainSizeWhenHidden(true); // Or the docks would be resized each time that the welcome page shows.
    status->setSizePolicy(policy);
    setStatusBar(status);
    const auto showHint = [this, status] {
        const QAction* tool = menuBar()->findChild<QActionGroup*>("tools")->checkedAction();
        const std::array byMode{tool != nullptr ? tool->data().toString() : tr("Click to place it."),
                                tr("Arrows or WASD move; Space or a click jumps. F5 pauses."),
                                tr("F10 steps, F11 goes into the tick. Any edit redoes the run.")};
        const bool usesTool = m_editor.tools.current() != ToolKind::Select;
        status->setHint(m_editor.traces.isOpen()
                            ? tr("F5 plays the trace, F10 and the comma step. It cannot be edited.")
                            : byMode[usesTool ? 0 : static_cast<std::size_t>(m_editor.debugger.mode())]);
    };
    connect(&m_editor.tools, &ToolBox::chosen, status, showHint);
    connect(&m_editor.debugger, &Debugger::modeChanged, status, showHint);
    connect(&m_editor.traces, &TraceViewer::changed, status, showHint);
    showHint();
}

void MainWindow::showWorkspace(bool shown) {
    m_pages->setCurrentIndex(shown ? 1 : 0);
    statusBar()->setVisible(shown);
    for (QAction* entry : menuBar()->actions()) {
        entry->setEnabled(shown || !entry->menu()->property("needsScene").toBool());
    }
    for (QAction* entry : menuBar()->findChild<QMenu*>("viewMenu")->actions()) {
        entry->setEnabled(shown || (entry->menu() != nullptr && entry->menu()->objectName() == "themes"));
    }
    for (const char* name : {"export", "close"}) {
        menuBar()->findChild<QAction*>(name)->setEnabled(shown);
    }
    if (shown) {
        m_editor.canvas.setFocus();
    }
    showTitle();
}

void MainWindow::showTitle() {
    const bool hasScene = m_pages->currentWidget() == m_workspace;
    const bool isTrace = m_editor.traces.isOpen();
    for (const char* name : {"save", "saveAs"}) {
        menuBar()->findChild<QAction*>(name)->setEnabled(hasScene && !isTrace);
    }
    QString name = isTrace ? tr("%1 (recorded, read-only)").arg(m_editor.traces.name()) : m_editor.files.displayName();
    // "[*]" is where Qt marks unsaved changes, and is doubled to stand for itself.
    setWindowTitle(hasScene ? tr("%1[*] — Graze").arg(name.replace("[*]", "[*][*]")) : tr("Graze[*]"));
    setWindowModified(!m_editor.document.history().isClean());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_editor.debugger.mode() == Debugger::Mode::Playing) {
        m_editor.debugger.pause();
    }
    event->setAccepted(m_editor.files.mayDiscard());
    if (event->isAccepted()) {
        QSettings().setValue("window", saveGeometry());
        m_workspace->rememberLayout();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Opening may ask questions, which must not hold up the program that the file was dragged from.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event)] { m_editor.files.open(path); });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace graze::ui
