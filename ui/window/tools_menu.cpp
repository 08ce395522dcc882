#include "common/theme.h"
#include "window/actions.h"

#include <QActionGroup>
#include <QCoreApplication>

namespace graze::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

/// By `ToolKind`.
std::vector<ActionSpec> toolSpecs() {
    const QString corners = Text::tr("Drag from corner to corner; Shift makes both sides equal.");
    const QString points = Text::tr("Click out the points. Enter or a double click ends it; Backspace takes one back.");
    const QString erases = Text::tr("Right-click erases, Alt+click picks, X and Y flip a slope.");
    return {
        {"select",
         Text::tr("&Select"),
         {Qt::Key_S},
         "select",
         Text::tr("Click or drag a box to select; Shift adds. Right-click removes a point.")},
        {"rect", Text::tr("&Rect"), {Qt::Key_R}, "rect", corners},
        {"circle", Text::tr("&Circle"), {Qt::Key_C}, "circle", Text::tr("Drag from the centre.")},
        {"capsule", Text::tr("Caps&ule"), {Qt::Key_U}, "capsule", corners},
        {"spike",
         Text::tr("Spi&ke"),
         {Qt::Key_K},
         "spike",
         Text::tr("Click by a surface to stand one on it, or drag from base to tip.")},
        {"polygon", Text::tr("&Polygon"), {Qt::Key_P}, "polygon", points},
        {"polyline", Text::tr("P&olyline"), {QKeySequence("Shift+P")}, "polyline", points},
        {"brush", Text::tr("&Brush"), {Qt::Key_B}, "brush", erases},
        {"line", Text::tr("&Line of tiles"), {Qt::Key_L}, "line", erases},
        {"rectangle", Text::tr("Rectan&gle of tiles"), {Qt::Key_G}, "rectangle", erases},
        {"fill", Text::tr("&Fill"), {Qt::Key_F}, "fill", Text::tr("Click to fill all like cells that are joined.")},
        {"erase", Text::tr("&Erase"), {Qt::Key_E}, "erase", Text::tr("Shift drags a line, Ctrl+Shift a rectangle.")},
        {"pick", Text::tr("P&ick a tile"), {Qt::Key_I}, "pick", Text::tr("Click a cell to paint with its type.")},
        {"cells",
         Text::tr("&Mark cells"),
         {Qt::Key_M},
         "cells",
         Text::tr("Drag out a block. Then drag it, flip it (X, Y), or make it a stamp (T).")},
        {"stamp",
         Text::tr("S&tamp"),
         {Qt::Key_T},
         "stamp",
         Text::tr("Paints the cells that were marked. X and Y flip them.")},
        {"ruler", Text::tr("Ruler"), {Qt::Key_D}, "ruler", Text::tr("Drag to measure in pixels, cells and degrees.")},
    };
}

void addSnapping(QMenu& parent, SnapSettings& settings) {
    QMenu& menu = *parent.addMenu(icon("snap"), Text::tr("S&napping"));
    menu.setObjectName("snapping");
    menu.menuAction()->setToolTip(Text::tr("Snapping\nHold Ctrl while dragging to go without."));
    addSwitch(menu, {"snapGrid", Text::tr("To the &grid")}, true, [&settings](bool on) { settings.grid = on; });
    addSwitch(menu, {"snapPixels", Text::tr("To whole &pixels")}, true, [&settings](bool on) { settings.pixels = on; });
    addSwitch(menu, {"snapNeighbours", Text::tr("To &neighbours and surfaces")}, true,
              [&settings](bool on) { settings.neighbours = on; });
}

/// A trace is read-only, so nothing draws on it.
void offerTools(const QActionGroup& tools, Editor& editor) {
    const auto works = [&](ToolKind kind) {
        return !editor.traces.isOpen() || kind == ToolKind::Select || kind == ToolKind::Ruler;
    };
    const QList<QAction*> actions = tools.actions();
    for (int i = 0; i < actions.size(); ++i) {
        actions[i]->setEnabled(works(static_cast<ToolKind>(i)));
    }
    if (!works(editor.tools.current())) {
        editor.tools.choose(ToolKind::Select);
    }
}

} // namespace

void fillToolsMenu(QMenu& menu, Editor& editor) {
    auto* group = new QActionGroup(&menu);
    group->setObjectName("tools");
    group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (const ActionSpec& spec : toolSpecs()) {
        const auto kind = static_cast<ToolKind>(group->actions().size());
        if (kind == ToolKind::Brush || kind == ToolKind::Ruler) {
            menu.addSeparator();
        }
        group->addAction(addAction(menu, spec, [&editor, kind] { editor.tools.choose(kind); }))->setCheckable(true);
    }
    const auto showChoice = [group, &editor] {
        const QList<QAction*> actions = group->actions();
        for (int i = 0; i < actions.size(); ++i) {
            actions[i]->setChecked(static_cast<ToolKind>(i) == editor.tools.current());
        }
    };
    QObject::connect(&editor.tools, &ToolBox::chosen, &menu, showChoice);
    showChoice();
    QObject::connect(&editor.traces, &TraceViewer::changed, &menu, [group, &editor] { offerTools(*group, editor); });
    menu.addSeparator();
    addAction(menu, {"flipHorizontally", Text::tr("Flip &horizontally"), {Qt::Key_X}},
              [&editor] { editor.tools.flip(Flip::Horizontal); });
    addAction(menu, {"flipVertically", Text::tr("Flip &vertically"), {Qt::Key_Y}},
              [&editor] { editor.tools.flip(Flip::Vertical); });
    addSnapping(menu, editor.tools.snapping());
}

} // namespace graze::ui
