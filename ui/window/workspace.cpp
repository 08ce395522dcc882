#include "window/workspace.h"

#include "common/list_views.h"
#include "common/widgets.h"
#include "importing/room_list.h"
#include "panels/inspector/inspector.h"
#include "panels/run/contacts_panel.h"
#include "panels/scene/palette.h"
#include "panels/scene/scene_list.h"
#include "panels/tuning/tuning_panel.h"
#include "timeline/timeline.h"
#include "traces/body_panel.h"
#include "window/actions.h"
#include "window/menus.h"
#include "window/run_panels.h"
#include "workbench/workbench.h"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QMenu>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>

namespace graze::ui {
namespace {

constexpr int layoutVersion = 1; // A layout that was remembered with other docks is ignored.

enum Dock : std::uint8_t { PaletteDock, SceneDock, InspectorDock, ContactsDock, RunDock };

class DockTitle final : public QFrame {
public:
    explicit DockTitle(const QString& title, QWidget* beside = nullptr) : label(plainLabel(title, "title")) {
        setObjectName("dockTitle");
        label->setMinimumHeight(fontMetrics().height() + 16);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(10, 0, 5, 0);
        row->addWidget(label, 1);
        if (beside != nullptr) {
            row->addWidget(beside);
        }
    }

    QLabel* const label;
};

} // namespace

Workspace::Workspace(Workbench& workbench, TraceViewer& traces, Actions& actions, const Menus& menus)
    : m_debugger(workbench.debugger) {
    setWindowFlags(Qt::Widget);
    setCentralWidget(&workbench.canvas);
    setContentsMargins(5, 0, 5, 0);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QToolBar* bar = addToolBar(tr("Tool bar"));
    bar->setObjectName("toolBar");
    bar->setMovable(false);
    bar->setIconSize({21, 21});
    bar->toggleViewAction()->setVisible(false);
    fillToolBar(*bar, actions, menus);
    addPalette(workbench, actions.edit.addToPalette);
    addSceneList(workbench, actions);
    addInspector(workbench, traces, actions.player.tune);
    addContacts(workbench, actions.debug.why);
    m_runPanels = new RunPanels(workbench, traces, actions);
    addDock("runDock", tr("Timeline, log and checks"), m_runPanels, m_runPanels->titleBar());
    arrangeDocks();
    fillPanelsMenu(menus.panels);
    connect(&workbench.debugger, &Debugger::modeChanged, this, &Workspace::followMode);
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
        // Qt grants the full height only if the other docks of the column are given their new heights too.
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

/// The contacts are empty while editing, so their dock is folded. The run's panels stay open after the first run, or
/// else the canvas would change its size at each play and stop.
void Workspace::followMode() {
    if (m_debugger.mode() == Debugger::Mode::Edit) {
        fold(m_docks[ContactsDock], 2 * fontMetrics().height() + 20);
    } else {
        unfold(m_docks[ContactsDock]);
        unfold(m_docks[RunDock]);
    }
}

QDockWidget* Workspace::addDock(const char* name, const QString& title, QWidget* body, QWidget* titleBar) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    body->setObjectName("dockBody");
    body->setAttribute(Qt::WA_StyledBackground);
    dock->setWidget(body);
    dock->setTitleBarWidget(titleBar);
    m_docks << dock;
    return dock;
}

void Workspace::addPalette(Workbench& workbench, const QAction& add) {
    const Document& document = workbench.document;
    auto* palette = new Palette(workbench.document, workbench.tools);
    addDock("paletteDock", tr("Palette"), palette, new DockTitle(tr("Palette")));
    const SourceFollower& source = workbench.files.source();
    connect(&source, &SourceFollower::changed, palette, [palette, &source] { palette->setArt(source.art()); });
    connect(&add, &QAction::triggered, palette, &Palette::addSelection);
    connect(palette, &Palette::reported, &workbench.notices, &Notices::report);
    connect(palette, &Palette::warned, &workbench.notices, &Notices::warn);
    connect(&workbench.tools, &ToolBox::chosen, &workbench.canvas, qOverload<>(&Canvas::setFocus));
    connect(&document, &Document::isTraceChanged, palette,
            [palette, &document] { palette->setEnabled(!document.isTrace()); });
}

void Workspace::addSceneList(Workbench& workbench, Actions& actions) {
    const Document& document = workbench.document;
    Canvas& canvas = workbench.canvas;
    EditActions& edit = actions.edit;
    auto* list = new SceneList(workbench.document, {&edit.addLayer, &edit.moveEarlier, &edit.moveLater, &edit.remove});
    auto* rooms =
        new RoomList(workbench.document, workbench.files.source(), workbench.tools, canvas, workbench.notices);
    addDock("sceneDock", tr("Scene"), list, new DockTitle(tr("Scene"), rooms));
    connect(&list->model(), &SceneModel::complained, &workbench.notices, &Notices::warn);
    connect(list, &SceneList::picked, &canvas, [this, &document, &canvas](int object) {
        const core::Box box = boundsOf(shapeInFrame(document.scene(), m_debugger.frame(), object));
        if (m_debugger.frame() != nullptr) {
            canvas.setFocus(); // The arrow keys are the game's.
        }
        if (!box.meets(canvas.camera().visible())) {
            canvas.reveal(box.centre());
        }
    });
}

void Workspace::addInspector(Workbench& workbench, const TraceViewer& traces, QAction& tune) {
    const Document& document = workbench.document;
    Canvas& canvas = workbench.canvas;
    auto* inspector = new Inspector(workbench.document);
    auto* tuning = new TuningPanel(workbench.document);
    auto* pages = new QStackedWidget;
    pages->addWidget(inspector);
    pages->addWidget(tuning);
    auto* body = new BodyPanel(document, workbench.debugger, workbench.explainer, traces);
    pages->addWidget(body);
    auto* title = new DockTitle(inspector->title(), toolRow({&tune}, {}));
    QDockWidget* dock = addDock("inspectorDock", tr("Inspector"), pages, title);
    const auto showPage = [=, &tune] {
        const bool showsBody = !body->subject().isEmpty();
        pages->setCurrentIndex(showsBody ? 2 : (tune.isChecked() ? 1 : 0));
        const QString edited = tune.isChecked() ? tr("Tuning the player") : inspector->title();
        title->label->setText(showsBody ? tr("Inspector: %1").arg(body->subject()) : edited);
    };
    connect(body, &BodyPanel::subjectChanged, title, showPage);
    connect(body, &BodyPanel::plotWanted, this, [this](const std::string& name) {
        m_runPanels->timeline().plotVariable(name);
        m_runPanels->bringUp(m_runPanels->timeline());
    });
    connect(inspector, &Inspector::titleChanged, title, showPage);
    connect(&tune, &QAction::toggled, title, showPage);
    connect(&tune, &QAction::triggered, dock, &QWidget::show);
    connect(tuning, &TuningPanel::chosen, &canvas, qOverload<>(&Canvas::setFocus));
    connect(inspector, &Inspector::applied, &canvas, [this, &canvas] {
        if (m_debugger.mode() == Debugger::Mode::Playing) {
            canvas.setFocus(); // The keys are the game's again.
        }
    });
    connect(&workbench.tools, &ToolBox::nameWanted, &tune, [&tune] { tune.setChecked(false); });
    connect(&workbench.tools, &ToolBox::nameWanted, inspector, &Inspector::editId);
    connect(&document, &Document::isTraceChanged, inspector,
            [inspector, &document] { inspector->setReadOnly(document.isTrace()); });
}

void Workspace::addContacts(Workbench& workbench, QAction& why) {
    Canvas& canvas = workbench.canvas;
    auto* contacts = new ContactsPanel(workbench.document, workbench.debugger, workbench.explainer);
    QAction* whyNot = panelAction(*contacts, tr("Why not…"), "", [&why] { why.trigger(); });
    whyNot->setIcon({});
    whyNot->setToolTip(why.toolTip());
    QDockWidget* dock =
        addDock("contactsDock", tr("Contacts"), contacts, new DockTitle(tr("Contacts"), toolRow({whyNot}, {})));
    connect(&why, &QAction::triggered, dock, &QWidget::show);
    connect(contacts, &ContactsPanel::zoomWanted, &canvas, [&canvas](const core::Box& region) {
        Camera close = canvas.camera();
        close.fit(region, std::min(close.screen.x, close.screen.y) * 0.36);
        canvas.lookAt(close.centre, close.zoom);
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
    connect(menu.addAction(tr("&Put all back")), &QAction::triggered, this, &Workspace::arrangeDocks);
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
