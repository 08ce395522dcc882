#include "window/workspace.h"

#include "common/widgets.h"
#include "panels/breakpoints_panel.h"
#include "panels/contacts_panel.h"
#include "panels/inspector.h"
#include "panels/list_views.h"

#include "panels/palette.h"
#include "panels/scene_list.h"
#include "panels/takes_panel.h"
#include "window/actions.h"
#include "window/run_panels.h"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QScrollArea>
#include <QSettings>
#include <QToolBar>

namespace graze::ui {

constexpr int layoutVersion = 1; // A layout that was remembered with other docks is passed over.

enum Dock : std::uint8_t { PaletteDock, SceneDock, InspectorDock, ContactsDock, RunDock };

Workspace::Workspace(Editor& editor, const QObject& menus) : m_editor(editor) {
    setWindowFlags(Qt::Widget);
    setCentralWidget(&editor.canvas);
    setContentsMargins(5, 0, 5, 0);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QToolBar* bar = addToolBar(tr("Tool bar"));
    bar->setObjectName("toolBar");
    bar->setMovable(false);
    bar->setIconSize({21, 21});
    bar->toggleViewAction()->setVisible(false);
    fillToolBar(*bar, menus);
    addPanels(menus);
    addRunPanels(menus);
    arrangeDocks();
    connect(&editor.debugger, &Debugger::modeChanged, this, &Workspace::followMode);
    connect(m_runPanels, &RunPanels::wanted, this, [this] { unfold(m_docks[RunDock]); });
    for (QDockWidget* dock : m_docks) {
        connect(dock, &QDockWidget::topLevelChanged, this, [this, dock] { unfold(dock); });
    }
}

void Workspace::fold(QDockWidget* dock, int bodyHeight) {
    if (!m_folded.contains(dock) && dock->isVisible() && !dock->isFloating() && tabifiedDockWidgets(dock).empty()) {
        layout()->activate();
        m_folded[dock] = dock->height();
        dock->widget()->setFixedHeight(bodyHeight);
    }
}

void Workspace::unfold(QDockWidget* dock) {
    if (m_folded.contains(dock)) {
        dock->widget()->setMinimumHeight(0);
        dock->widget()->setMaximumHeight(QWIDGETSIZE_MAX);
        dock->layout()->activate();
        // Unless the room is taken from its neighbours by name, Qt takes some of it back.
        QList<QDockWidget*> column = m_docks;
        column.removeIf([&](QDockWidget* other) {
            return other == dock || !other->isVisible() || other->x() != dock->x() || other->isFloating();
        });
        const int wanted = m_folded.take(dock);
        QList<int> heights;
        for (const QDockWidget* other : column) {
            heights << std::max(1, other->height() - (wanted - dock->height()) / static_cast<int>(column.size()));
        }
        resizeDocks(column << dock, heights << wanted, Qt::Vertical);
        layout()->activate();
    }
}

/// What is empty while editing makes room. The run's panels stay open after the first run, or else the canvas would
/// change its size at each play and stop.
void Workspace::followMode() {
    if (m_editor.debugger.mode() == Debugger::Mode::Edit) {
        fold(m_docks[ContactsDock], 2 * fontMetrics().height() + 20);
    } else {
        unfold(m_docks[ContactsDock]);
        unfold(m_docks[RunDock]);
    }
}

QDockWidget* Workspace::addDock(const char* name, const QString& title, QWidget* body, QWidget* besideTitle) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    body->setObjectName("dockBody");
    body->setAttribute(Qt::WA_StyledBackground);
    dock->setWidget(body);
    auto* bar = new QFrame;
    bar->setObjectName("dockTitle");
    QLabel* label = plainLabel(title, "title");
    label->setMinimumHeight(fontMetrics().height() + 16);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(10, 0, 5, 0);
    row->addWidget(label, 1);
    if (besideTitle != nullptr) {
        row->addWidget(besideTitle);
    }
    dock->setTitleBarWidget(bar);
    m_docks << dock;
    return dock;
}

void Workspace::addPanels(const QObject& menus) {
    Document& document = m_editor.document;
    Canvas& canvas = m_editor.canvas;
    auto* palette = new Palette(document, m_editor.tools);
    addDock("paletteDock", tr("Palette"), palette);
    connect(&m_editor.tools, &ToolBox::chosen, &canvas, qOverload<>(&Canvas::setFocus));

    QList<QAction*> listActions;
    for (const char* name : {"addLayer", "earlier", "later", "delete"}) {
        listActions << menus.findChild<QAction*>(name);
    }
    auto* list = new SceneList(document, listActions);
    addDock("sceneDock", tr("Scene"), list);
    connect(&list->model(), &SceneModel::complained, &m_editor, &Editor::noticed);
    connect(list, &SceneList::picked, &canvas, [this, &document, &canvas](int object) {
        const core::Box box = boundsOf(shapeInFrame(document.scene(), m_editor.debugger.frame(), object));
        if (m_editor.debugger.frame() != nullptr) {
            canvas.setFocus(); // The arrow keys are the game's.
        }
        if (!box.meets(canvas.camera().visible())) {
            canvas.reveal(box.centre());
        }
    });

    auto* inspector = new Inspector(document);
    auto* title = addDock("inspectorDock", tr("Inspector"), inspector)->titleBarWidget()->findChild<QLabel*>();
    title->setText(inspector->title());
    connect(inspector, &Inspector::titleChanged, title, &QLabel::setText);

    connect(&m_editor.tools, &ToolBox::nameWanted, inspector, &Inspector::editId);

    connect(&m_editor.traces, &TraceViewer::changed, this, [this, palette, inspector] {
        palette->setEnabled(!m_editor.traces.isOpen());
        for (QScrollArea* form : inspector->findChildren<QScrollArea*>()) {
            form->viewport()->setEnabled(!m_editor.traces.isOpen());
        }
    });
}

void Workspace::addRunPanels(const QObject& menus) {
    Canvas& canvas = m_editor.canvas;
    auto* contacts = new ContactsPanel(m_editor.document, m_editor.debugger, m_editor.explainer);
    QAction* why =
        panelAction(*contacts, "askWhy", tr("Why not…"), "", [&menus] { menus.findChild<QAction*>("why")->trigger(); });
    why->setIcon({});
    why->setToolTip(menus.findChild<QAction*>("why")->toolTip());
    QDockWidget* contactsDock = addDock("contactsDock", tr("Contacts"), contacts, toolRow({why}, {}));
    connect(menus.findChild<QAction*>("why"), &QAction::triggered, contactsDock, &QWidget::show);
    connect(contacts, &ContactsPanel::zoomWanted, &canvas, [&canvas](const core::Box& region) {
        Camera close = canvas.camera();
        close.fit(region, std::min(close.screen.x, close.screen.y) * 0.36);
        canvas.lookAt(close.centre, close.zoom);
    });

    m_runPanels = new RunPanels(m_editor, menus);
    QDockWidget* dock = addDock("runDock", tr("Timeline, log and checks"), m_runPanels);
    QWidget* plainTitle = dock->titleBarWidget();
    dock->setTitleBarWidget(m_runPanels->titleBar());
    delete plainTitle;
    connect(menus.findChild<QAction*>("newBreakpoint"), &QAction::triggered, this, [this] {
        m_runPanels->bringUp(m_runPanels->breakpoints());
        m_runPanels->breakpoints().addByForm();
    });
    connect(menus.findChild<QAction*>("saveTake"), &QAction::triggered, this, [this] {
        m_runPanels->bringUp(m_runPanels->takes());
        m_runPanels->takes().saveRun();
    });
}

void Workspace::arrangeDocks() {
    const std::array areas{Qt::LeftDockWidgetArea, Qt::LeftDockWidgetArea, Qt::RightDockWidgetArea,
                           Qt::RightDockWidgetArea, Qt::BottomDockWidgetArea};
    for (int i = 0; i < m_docks.size(); ++i) {
        unfold(m_docks[i]);
        m_docks[i]->setFloating(false);
        addDockWidget(areas[i], m_docks[i]);
        m_docks[i]->show();
    }
    const int room = height() - 50;
    const int palette = std::min(420, room * 62 / 100);
    resizeDocks({m_docks[PaletteDock], m_docks[InspectorDock]}, {256, 304}, Qt::Horizontal);
    resizeDocks(m_docks, {palette, room - palette, room / 2, room / 2, std::clamp(room * 28 / 100, 190, 240)},
                Qt::Vertical);
}

/// Sizes can be shared out only once the window has its own.
void Workspace::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (std::exchange(m_arranged, true)) {
        return;
    }
    if (!restoreState(QSettings().value("docks").toByteArray(), layoutVersion)) {
        arrangeDocks();
    }
    fold(m_docks[RunDock], 0);
    followMode();
}

void Workspace::fillPanelsMenu(QMenu& menu) {
    for (QDockWidget* dock : m_docks) {
        menu.addAction(dock->toggleViewAction());
    }
    menu.addSeparator();
    ui::addAction(menu, {"resetPanels", tr("&Put all back")}, [this] { arrangeDocks(); });
}

void Workspace::rememberLayout() {
    if (m_arranged) {
        for (QDockWidget* dock : m_docks) {
            unfold(dock);
        }
        QSettings().setValue("docks", saveState(layoutVersion));
    }
}

} // namespace graze::ui
