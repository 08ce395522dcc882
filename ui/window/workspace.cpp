#include "window/workspace.h"

#include "common/widgets.h"
#include "panels/contacts_panel.h"
#include "panels/inspector.h"
#include "panels/log_panel.h"
#include "panels/palette.h"
#include "panels/scene_list.h"
#include "window/actions.h"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QSettings>
#include <QToolBar>

namespace graze::ui {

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
    arrangeDocks();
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
    addDock("paletteDock", tr("Palette"), new Palette(document, m_editor.tools));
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

    auto* contacts = new ContactsPanel(document, m_editor.debugger);
    addDock("contactsDock", tr("Contacts"), contacts);
    connect(contacts, &ContactsPanel::zoomWanted, &canvas, [&canvas](const core::Box& region) {
        Camera close = canvas.camera();
        close.fit(region, std::min(close.screen.x, close.screen.y) * 0.36);
        canvas.lookAt(close.centre, close.zoom);
    });

    auto* log = new LogPanel(m_editor.debugger);
    addDock("logDock", tr("Log"), log, log->filter());
    connect(log, &LogPanel::placePicked, &canvas, &Canvas::reveal);
}

void Workspace::arrangeDocks() {
    const std::array areas{Qt::LeftDockWidgetArea, Qt::LeftDockWidgetArea, Qt::RightDockWidgetArea,
                           Qt::RightDockWidgetArea, Qt::BottomDockWidgetArea};
    for (int i = 0; i < m_docks.size(); ++i) {
        m_docks[i]->setFloating(false);
        addDockWidget(areas[i], m_docks[i]);
        m_docks[i]->show();
    }
    const int room = height() - 50;
    const int palette = std::min(420, room * 62 / 100);
    resizeDocks({m_docks[0], m_docks[2]}, {256, 304}, Qt::Horizontal);
    resizeDocks(m_docks, {palette, room - palette, room * 62 / 100, room * 38 / 100, room / 5}, Qt::Vertical);
}

/// Sizes can be shared out only once the window has its own.
void Workspace::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (!std::exchange(m_arranged, true) && !restoreState(QSettings().value("docks").toByteArray())) {
        arrangeDocks();
    }
}

void Workspace::fillPanelsMenu(QMenu& menu) {
    for (QDockWidget* dock : m_docks) {
        menu.addAction(dock->toggleViewAction());
    }
    menu.addSeparator();
    ui::addAction(menu, {"resetPanels", tr("&Put all back")}, [this] { arrangeDocks(); });
}

void Workspace::rememberLayout() const {
    if (m_arranged) {
        QSettings().setValue("docks", saveState());
    }
}

} // namespace graze::ui
