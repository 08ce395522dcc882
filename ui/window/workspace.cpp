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
#include <QStackedWidget>
#include <QToolBar>

namespace graze::ui {
namespace {

class DockTitle final : public QFrame {
public:
    explicit DockTitle(const QString& title, QWidget* beside = nullptr) : label(plainLabel(title, "title")) {
        setObjectName("dockTitle");
        label->setMinimumHeight(fontMetrics().height() + 14);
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
    : m_workbench(workbench), m_tune(actions.player.tune) {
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
    QDockWidget* palette = makePalette(actions.edit.addToPalette);
    QDockWidget* sceneList = makeSceneList(actions);
    QDockWidget* inspector = makeInspector(traces);
    QDockWidget* contacts = makeContacts(actions.debug.why, actions.share.copyReport);
    m_runPanels = new RunPanels(workbench, traces, actions);
    QDockWidget* run = makeDock("runDock", tr("Timeline, log and checks"), m_runPanels, m_runPanels->titleBar());
    m_layouts = new Layouts(*this, {palette, sceneList, inspector, contacts, run},
                            [this](Activity activity, Panel panel) { return isNeeded(activity, panel); });
    m_layouts->fillMenu(menus.panels);
    m_runPanels->titleBar()->layout()->addWidget(toolRow({}, {&m_layouts->foldAction()}));
    connectLayouts(actions);
    for (const auto& [widget, page] : {std::pair<QWidget*, const char*>(palette, "editor.md#the-palette"),
                                       {sceneList, "editor.md#the-window"},
                                       {inspector, "editor.md#the-inspector"},
                                       {contacts, "debugger.md#the-contacts-panel"},
                                       {m_body, "traces.md#from-a-finding-to-its-cause"}}) {
        widget->setProperty("manualPage", page);
    }
    followActivity();
}

void Workspace::connectLayouts(const Actions& actions) {
    const auto bringUp = [this](Panel panel) { return [this, panel] { m_layouts->bringUp(panel); }; };
    connect(&m_workbench.debugger, &Debugger::modeChanged, this, &Workspace::followActivity);
    connect(&m_workbench.document, &Document::isTraceChanged, this, &Workspace::followActivity);
    connect(&m_workbench.document, &Document::selectionChanged, m_layouts, &Layouts::followNeeds);
    connect(m_body, &BodyPanel::subjectChanged, m_layouts, &Layouts::followNeeds);
    connect(&m_tune, &QAction::toggled, this,
            [this](bool on) { on ? m_layouts->bringUp(Panel::Inspector) : m_layouts->putAway(Panel::Inspector); });
    connect(m_runPanels, &RunPanels::wanted, this, bringUp(Panel::Run));
    connect(&actions.debug.why, &QAction::triggered, this, bringUp(Panel::Contacts));
    connect(&m_workbench.explainer, &Explainer::changed, this, &Workspace::nameManualPage);
    connect(&m_workbench.tools, &ToolBox::chosen, this, [this] {
        nameManualPage();
        if (specOf(m_workbench.tools.current()).group == ToolGroup::Tiles && m_workbench.debugger.run() != nullptr) {
            m_layouts->bringUp(Panel::Palette);
        }
    });
}

bool Workspace::isNeeded(Activity activity, Panel panel) const {
    switch (panel) {
    case Panel::Palette:
    case Panel::Scene: return activity == Activity::Editing;
    case Panel::Inspector:
        return activity == Activity::Editing || !m_workbench.document.selection().empty() ||
               (activity == Activity::Debugging ? m_tune.isChecked() : !m_body->subject().isEmpty());
    case Panel::Contacts: return activity != Activity::Editing && m_workbench.debugger.frame() != nullptr;
    case Panel::Run: break;
    }
    return true;
}

void Workspace::followActivity() {
    const bool runs = m_workbench.debugger.mode() != Debugger::Mode::Edit;
    const bool isTrace = m_workbench.document.isTrace();
    m_layouts->show(isTrace ? Activity::ReadingATrace : (runs ? Activity::Debugging : Activity::Editing));
    m_layouts->followNeeds();
    nameManualPage();
    if (!runs && !isTrace && m_runPanels->needsARun()) {
        m_layouts->setFolded(true);
    }
}

/// That of the canvas and the tool bar.
void Workspace::nameManualPage() {
    const bool paints = specOf(m_workbench.tools.current()).group == ToolGroup::Tiles;
    const char* page = paints ? "editor.md#tiles" : "editor.md#objects";
    page = m_workbench.debugger.frame() != nullptr && !paints ? "debugger.md#playing" : page;
    page = m_workbench.explainer.isInside() ? "debugger.md#inside-a-tick" : page;
    setProperty("manualPage", m_workbench.document.isTrace() ? "guides/debug-my-game.md" : page);
}

QDockWidget* Workspace::makeDock(const char* name, const QString& title, QWidget* body, QWidget* titleBar) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    body->setObjectName("dockBody");
    body->setAttribute(Qt::WA_StyledBackground);
    dock->setWidget(body);
    dock->setTitleBarWidget(titleBar);
    return dock;
}

QDockWidget* Workspace::makePalette(const QAction& add) {
    const Document& document = m_workbench.document;
    auto* palette = new Palette(m_workbench.document, m_workbench.tools);
    const SourceFollower& source = m_workbench.files.source();
    connect(&source, &SourceFollower::changed, palette, [palette, &source] { palette->setArt(source.art()); });
    connect(&add, &QAction::triggered, palette, &Palette::addSelection);
    connect(palette, &Palette::reported, &m_workbench.notices, &Notices::report);
    connect(palette, &Palette::warned, &m_workbench.notices, &Notices::warn);
    connect(&m_workbench.tools, &ToolBox::chosen, &m_workbench.canvas, qOverload<>(&Canvas::setFocus));
    connect(&document, &Document::isTraceChanged, palette,
            [palette, &document] { palette->setEnabled(!document.isTrace()); });
    return makeDock("paletteDock", tr("Palette"), palette, new DockTitle(tr("Palette")));
}

QDockWidget* Workspace::makeSceneList(Actions& actions) {
    const Document& document = m_workbench.document;
    Canvas& canvas = m_workbench.canvas;
    EditActions& edit = actions.edit;
    auto* list =
        new SceneList(m_workbench.document, {&edit.addLayer, &edit.moveEarlier, &edit.moveLater, &edit.remove});
    auto* rooms =
        new RoomList(m_workbench.document, m_workbench.files.source(), m_workbench.tools, canvas, m_workbench.notices);
    connect(&list->model(), &SceneModel::complained, &m_workbench.notices, &Notices::warn);
    connect(list, &SceneList::picked, &canvas, [this, &document, &canvas](int object) {
        const core::Box box = boundsOf(shapeInFrame(document.scene(), m_workbench.debugger.frame(), object));
        if (m_workbench.debugger.frame() != nullptr) {
            canvas.setFocus(); // The arrow keys are the game's.
        }
        if (!box.meets(canvas.camera().visible())) {
            canvas.reveal(box.centre());
        }
    });
    static_cast<QBoxLayout*>(list->layout())->insertWidget(0, rooms);
    return makeDock("sceneDock", tr("Scene"), list, new DockTitle(tr("Scene")));
}

QDockWidget* Workspace::makeInspector(const TraceViewer& traces) {
    const Document& document = m_workbench.document;
    Canvas& canvas = m_workbench.canvas;
    QAction& tune = m_tune;
    auto* inspector = new Inspector(m_workbench.document);
    auto* tuning = new TuningPanel(m_workbench.document);
    auto* pages = new QStackedWidget;
    pages->addWidget(inspector);
    pages->addWidget(tuning);
    tuning->setProperty("manualPage", "editor.md#tuning");
    BodyPanel* body = m_body = new BodyPanel(document, m_workbench.debugger, m_workbench.explainer, traces);
    pages->addWidget(body);
    auto* title = new DockTitle(inspector->title(), toolRow({&tune}, {}));
    const auto showPage = [=, this, &tune] {
        const bool showsBody = !body->subject().isEmpty();
        pages->setCurrentIndex(showsBody ? 2 : (tune.isChecked() ? 1 : 0));
        const QString edited = tune.isChecked() ? tr("Tuning the player") : inspector->title();
        title->label->setText(showsBody ? tr("Inspector: %1").arg(m_workbench.document.readable(body->subject()))
                                        : edited);
    };
    connect(body, &BodyPanel::subjectChanged, title, showPage);
    connect(body, &BodyPanel::plotWanted, this, [this](const std::string& name) {
        m_runPanels->timeline().plotVariable(name);
        m_runPanels->bringUp(m_runPanels->timeline());
    });
    connect(inspector, &Inspector::titleChanged, title, showPage);
    connect(&tune, &QAction::toggled, title, showPage);
    connect(tuning, &TuningPanel::chosen, &canvas, qOverload<>(&Canvas::setFocus));
    connect(inspector, &Inspector::applied, &canvas, [this, &canvas] {
        if (m_workbench.debugger.mode() == Debugger::Mode::Playing) {
            canvas.setFocus(); // The keys are the game's again.
        }
    });
    connect(&m_workbench.tools, &ToolBox::nameWanted, &tune, [&tune] { tune.setChecked(false); });
    connect(&m_workbench.tools, &ToolBox::nameWanted, inspector, &Inspector::editId);
    connect(&document, &Document::isTraceChanged, inspector,
            [inspector, &document] { inspector->setReadOnly(document.isTrace()); });
    return makeDock("inspectorDock", tr("Inspector"), pages, title);
}

QDockWidget* Workspace::makeContacts(QAction& why, QAction& report) {
    Canvas& canvas = m_workbench.canvas;
    auto* contacts = new ContactsPanel(m_workbench.document, m_workbench.debugger, m_workbench.explainer);
    QAction* whyNot = panelAction(*contacts, tr("Why not…"), "", [&why] { why.trigger(); });
    whyNot->setIcon({});
    whyNot->setToolTip(why.toolTip());
    connect(contacts, &ContactsPanel::zoomWanted, &canvas, [&canvas](const core::Box& region) {
        Camera close = canvas.camera();
        close.fit(region, std::min(close.screen.x, close.screen.y) * 0.36);
        canvas.lookAt(close.centre, close.zoom);
    });
    return makeDock("contactsDock", tr("Contacts"), contacts,
                    new DockTitle(tr("Contacts"), toolRow({whyNot, &report}, {})));
}

} // namespace graze::ui
