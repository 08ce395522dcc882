#include "window/canvas_menu.h"

#include "analysis/explain.h"
#include "canvas/picking.h"

namespace graze::ui {
namespace {

/// A user's name as part of a menu's text.
QString inMenu(std::string_view name) {
    constexpr int longest = 32; // letters
    const QString text = toQt(name).simplified();
    return QString(text.size() > longest ? text.left(longest) + "…" : text).replace('&', "&&");
}

} // namespace

CanvasMenu::CanvasMenu(Editor& editor, const QObject& menus, QWidget* parent)
    : QMenu(parent), m_editor(editor), m_edits(addSeparator()) {
    setObjectName("canvasMenu");
    for (const char* name : {"playFromHere", "", "cut", "copy", "paste", "duplicate", "delete", "", "addHurtbox"}) {
        *name == 0 ? static_cast<void>(addSeparator()) : addAction(menus.findChild<QAction*>(name));
    }
    connect(&editor.tools, &ToolBox::menuWanted, this, &CanvasMenu::showAt);
    connect(&editor.runMode, &RunMode::menuWanted, this, &CanvasMenu::showAt);
}

std::optional<Thing> CanvasMenu::thingHere() const {
    const Level& level = *m_editor.document.level();
    if (const std::optional<int> object =
            objectAt(level, m_editor.debugger.frame(), m_editor.canvas.camera(), m_place)) {
        return Thing::object(*object);
    }
    for (int index = static_cast<int>(level.scene().layers.size()) - 1; index >= 0; --index) {
        const Layer& layer = level.scene().layers[index];
        if (const Glyph glyph = layer.cells.at(layer.cellAt(m_place)); glyph != emptyGlyph && layer.visible) {
            return Thing::tile(index, layer.cellAt(m_place), glyph);
        }
    }
    return std::nullopt;
}

void CanvasMenu::offer(const char* name, const QString& text, const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    connect(action, &QAction::triggered, this, act);
    insertAction(m_edits, action);
    m_offers << action;
}

void CanvasMenu::offerBreak(const char* name, const QString& text, const std::string& query) {
    offer(name, text, [this, query] {
        m_editor.debugger.breakpoints().add(query);
        emit m_editor.reported(tr("Added the breakpoint %1").arg(toQt(query)));
    });
}

void CanvasMenu::offerFor(const Thing& thing) {
    const Scene& scene = m_editor.document.scene();
    const std::optional<int> hero = m_editor.hero(thing.isObject() ? thing.index : -1);
    const std::string id(idOf(scene, thing));
    if (thing.isObject() && m_editor.document.level()->bodyOf(thing.index) >= 0) {
        offerBreak("breakOnAny", tr("Break when %1 meets anything").arg(inMenu(id)), "begin with=" + queryValue(id));
    }
    if (!hero) {
        return;
    }
    const std::string heroId = scene.objects[*hero].id;
    const std::string name = nameOf(scene, thing);
    if (thing.isCell()) {
        const std::string pair = "a=" + queryValue(heroId) + " b=" + queryValue(id);
        const std::string tile = tileNameOf(scene, thing.glyph);
        offerBreak("breakOnThis", tr("Break when %1 hits this cell").arg(inMenu(heroId)),
                   "contact " + pair + " column=" + std::to_string(thing.cell.column) +
                       " row=" + std::to_string(thing.cell.row));
        offerBreak("breakOnTile", tr("Break when %1 hits any %2").arg(inMenu(heroId), inMenu(tile)),
                   "begin " + pair + " tile=" + queryValue(tile));
    } else {
        offerBreak("breakOnThis", tr("Break when %1 hits %2").arg(inMenu(heroId), inMenu(id)),
                   "begin with=" + queryValue(heroId) + " with=" + queryValue(id));
    }
    offer("whyThis", tr("Why, or why not: %1 and %2").arg(inMenu(heroId), inMenu(name)),
          [this, heroId, name] { m_editor.explainer.ask(toQt(heroId), toQt(name)); });
}

void CanvasMenu::showAt(QPointF screen) {
    m_place = m_editor.canvas.camera().toWorld(screen);
    qDeleteAll(std::exchange(m_offers, {}));
    if (const std::optional<Thing> thing = thingHere()) {
        offerFor(*thing);
    }
    popup(m_editor.canvas.viewport()->mapToGlobal(screen.toPoint()));
}

} // namespace graze::ui
