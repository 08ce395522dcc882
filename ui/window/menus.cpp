#include "window/menus.h"

#include "audio/beeper.h"
#include "common/text.h"
#include "common/theme.h"
#include "document/examples.h"
#include "window/actions.h"
#include "workbench/recent_files.h"
#include "workbench/scene_files.h"

#include <QDir>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QSlider>
#include <QWidgetAction>

namespace graze::ui {
namespace {

using Section = QList<QAction*>;

/// With a line before each section but the menu's first.
void addSections(QMenu& menu, const QList<Section>& sections) {
    for (const Section& section : sections) {
        if (!menu.actions().empty()) {
            menu.addSeparator();
        }
        menu.addActions(section);
    }
}

/// It belongs to `parent`, and shows where its `menuAction` is put. The tip is for the tool bar.
QMenu& submenu(QMenu& parent, const QString& title, const QString& tip = {}, const char* iconName = nullptr) {
    auto* menu = new QMenu(title, &parent);
    menu->menuAction()->setToolTip(tip);
    if (iconName != nullptr) {
        menu->setIcon(icon(iconName));
    }
    return *menu;
}

void fillRecentMenu(QMenu& menu, SceneFiles& files) {
    menu.clear();
    for (const QString& path : recentFiles()) {
        QAction* action = menu.addAction(QDir::toNativeSeparators(path).replace('&', "&&"));
        QObject::connect(action, &QAction::triggered, &files, [&files, path] { files.open(path); });
    }
    if (menu.isEmpty()) {
        menu.addAction(Text::tr("None yet"))->setEnabled(false);
    }
}

void fillFileMenu(QMenu& menu, Actions& actions, SceneFiles& files) {
    FileActions& file = actions.file;
    SourceActions& source = actions.source;
    QMenu& recent = submenu(menu, Text::tr("Open &recent"));
    QObject::connect(&recent, &QMenu::aboutToShow, &files, [&recent, &files] { fillRecentMenu(recent, files); });
    QMenu& builtIn = submenu(menu, Text::tr("Open &example"));
    for (const Example& example : examples()) {
        QObject::connect(builtIn.addAction(toQt(example.scene.name)), &QAction::triggered, &file,
                         [&file, &example] { file.openExample(example); });
    }
    addSections(menu, {{&file.newScene, &file.open, recent.menuAction(), builtIn.menuAction()},
                       {&file.save, &file.saveAs, &source.exportLevel, &source.exportAgain},
                       {&file.exportPicture, &actions.share.exportAnimation},
                       {&source.importSettings, &source.importAgain, &source.revert, &source.detach},
                       {&file.close, &file.quit}});
}

void fillEditMenu(QMenu& menu, EditActions& edit, ClipboardActions& clipboard) {
    addSections(menu, {{&edit.undo, &edit.redo},
                       {&edit.selectAll, &edit.selectNone},
                       {&clipboard.cut, &clipboard.copy, &clipboard.paste, &edit.duplicate, &edit.remove},
                       {&edit.moveEarlier, &edit.moveLater},
                       {&edit.addLayer, &edit.addHurtbox, &edit.addToPalette}});
}

void fillViewMenu(const Menus& menus, ViewActions& view, OverlayActions& overlays, const ThemeActions& themes) {
    menus.overlays.addActions({&overlays.magnifier, &overlays.active, &overlays.direction, &overlays.penetration,
                               &overlays.hitFeedback, &overlays.health, &overlays.trail, &overlays.closestPoint,
                               &overlays.velocity, &overlays.testedCells});
    menus.themes.addActions(themes.group.actions());
    addSections(menus.view, {{&view.zoomIn, &view.zoomOut, &view.actualSize, &view.fit},
                             {&view.follow, &view.jumpArcs, &view.arcsFromCursor, &view.grid, &view.art,
                              &view.artStrength, menus.overlays.menuAction()},
                             {menus.themes.menuAction(), menus.panels.menuAction()}});
}

void fillToolsMenu(const Menus& menus, ToolActions& tools) {
    menus.snapping.addActions({&tools.snapToGrid, &tools.snapToPixels, &tools.snapToNeighbours});
    addSections(menus.tools, tools.groups());
    addSections(menus.tools, {{&tools.flipHorizontally, &tools.flipVertically, menus.snapping.menuAction()}});
}

void fillSpeedMenu(QMenu& menu, RunActions& run) {
    addSections(menu, {run.speeds.actions(), {&run.slower, &run.faster}});
    const auto showSpeed = [&menu](const QAction* speed) { menu.menuAction()->setIconText(speed->text()); };
    QObject::connect(&run.speeds, &QActionGroup::triggered, &menu, showSpeed);
    showSpeed(run.speeds.checkedAction());
}

void fillVolumeMenu(QMenu& menu, Beeper& beeper) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(Text::tr("Volume"));
    slider->setRange(0, 100);
    slider->setValue(beeper.volume());
    slider->setMinimumWidth(140);
    QObject::connect(slider, &QSlider::valueChanged, &beeper, &Beeper::setVolume);
    QObject::connect(slider, &QSlider::sliderReleased, &beeper, &Beeper::beep);
    auto* row = new QWidget;
    row->setFocusProxy(slider);
    auto* layout = new QHBoxLayout(row);
    layout->addWidget(new QLabel(Text::tr("Volume")));
    layout->addWidget(slider);
    auto* holder = new QWidgetAction(&menu);
    holder->setDefaultWidget(row);
    menu.addAction(holder);
}

void fillRunMenu(const Menus& menus, RunActions& run, QAction& beep) {
    QMenu& latches = submenu(menus.run, Text::tr("&Latch a key"));
    latches.addActions(run.latches.actions());
    QObject::connect(&latches, &QMenu::aboutToShow, &run, &RunActions::showLatches);
    addSections(menus.run,
                {{&run.play, &run.playFromHere, &run.stop, &run.step, &run.stepBack, &run.stepInto, &run.stepOut},
                 {&run.previousContact, &run.nextContact, &run.firstTick, &run.lastTick},
                 {latches.menuAction(), menus.speed.menuAction()},
                 {&beep, menus.volume.menuAction()}});
}

void fillMethodMenu(QMenu& menu, WhatIfActions& whatIf) {
    addSections(menu, {whatIf.methods.actions(), {&whatIf.compareMethods}});
    QObject::connect(&whatIf, &WhatIfActions::methodShown, &menu, [&menu](bool hasChoice, const QString& name) {
        enableIf({menu.menuAction()}, hasChoice,
                 Text::tr("Only a walk, platformer, pointer or orbit player of a scene has a method."));
        menu.menuAction()->setIconText(name.isEmpty() ? Text::tr("Method") : Text::tr("Method: %1").arg(name));
    });
    QObject::connect(&menu, &QMenu::aboutToShow, &whatIf, &WhatIfActions::showMethod);
    whatIf.showMethod();
}

void fillDebugMenu(const Menus& menus, DebugActions& debug, WhatIfActions& whatIf, TraceActions& trace,
                   ShareActions& share) {
    menus.breaks.addActions(
        {&debug.breakOnContact, &debug.breakOnEnd, &debug.breakOnSelection, &debug.newBreakpoint, &debug.runBackward});
    addSections(menus.debug, {menus.breaks.actions(),
                              {&debug.why, &whatIf.compareMethods, menus.method.menuAction(), &whatIf.clearGhosts},
                              {&debug.saveTake, &share.copyReport, &share.exportAnimation, &share.saveClip},
                              {&trace.find, &trace.follow, &trace.saveCopy, &trace.openAsLevel}});
}

void fillLevelMenu(QMenu& menu, LevelActions& level, PlayerActions& player) {
    addSections(menu, {{&level.solve, &level.solveEach, &level.solveForQuery, &level.showReach, &level.timeJumps},
                       {&level.showProblems, &level.closeAnswer},
                       {&player.tune, &player.takeFrom, &player.keep}});
}

void fillHelpMenu(QMenu& menu, HelpActions& help) {
    QMenu& recorders = submenu(menu, Text::tr("Save a &recorder for your game"));
    recorders.addActions(
        {&help.saveJavaScriptRecorder, &help.saveLuaRecorder, &help.savePythonRecorder, &help.saveGodotRecorder});
    menu.addActions({&help.manual, &help.contents, &help.keys, recorders.menuAction(), &help.about});
}

} // namespace

Menus::Menus(QMenuBar& bar, Actions& actions, SceneFiles& files, Beeper& beeper)
    : file(*new QMenu(Text::tr("&File"), &bar)),
      edit(*new QMenu(Text::tr("&Edit"), &bar)),
      view(*new QMenu(Text::tr("&View"), &bar)),
      tools(*new QMenu(Text::tr("&Tools"), &bar)),
      run(*new QMenu(Text::tr("&Run"), &bar)),
      debug(*new QMenu(Text::tr("&Debug"), &bar)),
      level(*new QMenu(Text::tr("&Level"), &bar)),
      help(*new QMenu(Text::tr("&Help"), &bar)),
      overlays(submenu(view, Text::tr("&Overlays"), Text::tr("Overlays\nWhat is drawn over a run."), "overlays")),
      themes(submenu(view, Text::tr("&Theme"))),
      panels(submenu(view, Text::tr("&Panels"))),
      snapping(
          submenu(tools, Text::tr("S&napping"), Text::tr("Snapping\nHold Ctrl while dragging to go without."), "snap")),
      speed(submenu(run, Text::tr("Sp&eed"), Text::tr("Speed\n1× is 60 ticks a second."))),
      volume(submenu(run, Text::tr("&Volume"))),
      breaks(submenu(debug, {})),
      method(submenu(debug, Text::tr("&Method"),
                     Text::tr("Method\nHow the player is moved and stopped. Pick the one that your game uses."))) {
    fillFileMenu(file, actions, files);
    fillEditMenu(edit, actions.edit, actions.clipboard);
    fillViewMenu(*this, actions.view, actions.overlays, actions.themes);
    fillToolsMenu(*this, actions.tools);
    fillRunMenu(*this, actions.run, actions.beep);
    fillSpeedMenu(speed, actions.run);
    fillVolumeMenu(volume, beeper);
    fillDebugMenu(*this, actions.debug, actions.whatIf, actions.trace, actions.share);
    fillMethodMenu(method, actions.whatIf);
    fillLevelMenu(level, actions.level, actions.player);
    fillHelpMenu(help, actions.help);
    for (QMenu* menu : {&file, &edit, &view, &tools, &run, &debug, &level, &help}) {
        bar.addMenu(menu);
    }
}

QString Menus::noLevel() {
    return Text::tr("Open a level first, or begin one with Ctrl+N.");
}

void Menus::setSceneShown(bool shown) const {
    for (const QMenu* menu : {&edit, &tools, &run, &debug, &level}) {
        enableIf({menu->menuAction()}, shown, noLevel());
    }
    for (QAction* entry : view.actions()) {
        enableIf({entry}, shown || entry == themes.menuAction(), noLevel());
    }
}

} // namespace graze::ui
