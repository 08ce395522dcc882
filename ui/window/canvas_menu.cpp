#include "window/canvas_menu.h"

#include "analysis/explain.h"
#include "canvas/canvas.h"
#include "canvas/picking.h"
#include "debugger/explainer.h"
#include "document/bodies.h"
#include "window/actions.h"
#include "workbench/notices.h"

namespace graze::ui {
namespace {

/// A user's name as part of a menu's text.
QString inMenu(std::string_view name) {
    constexpr int longest = 32; // letters
    const QString text = toQt(name).simplified();
    return QString(text.size() > longest ? text.left(longest) + "…" : text).replace('&', "&&");
}

} // namespace

CanvasMenu::CanvasMenu(const Document& document, Debugger& debugger, Explainer& explainer, const Canvas& canvas,
                       Notices& notices, Actions& actions, QWidget* parent)
    : QMenu(parent),
      m_document(document),
      m_debugger(debugger),
      m_explainer(explainer),
      m_canvas(canvas),
      m_notices(notices),
      m_separator(addSeparator()) {
    addActions({&actions.level.canGetHere, &actions.run.playFromHere});
    addSeparator();
    addActions({&actions.clipboard.cut, &actions.clipboard.copy, &actions.clipboard.paste, &actions.edit.duplicate,
                &actions.edit.remove});
    addSeparator();
    addAction(&actions.edit.addHurtbox);
}

std::optional<Thing> CanvasMenu::thingHere() const {
    const Level& level = *m_document.level();
    if (const std::optional<int> object = objectAt(level, m_debugger.frame(), m_canvas.camera(), m_place)) {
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

void CanvasMenu::offer(QAction& action, const QString& text, const std::function<void()>& act) {
    action.setText(text);
    connect(&action, &QAction::triggered, &action, act);
    insertAction(m_separator, &action);
}

void CanvasMenu::offerBreak(QAction& action, const QString& text, const std::string& query) {
    offer(action, text, [this, query] {
        m_debugger.breakpoints().add(query);
        m_notices.report(tr("Added the breakpoint %1").arg(toQt(query)));
    });
}

void CanvasMenu::offerFor(const Thing& thing) {
    const auto named = [this](const std::string& id) { return inMenu(m_document.readable(toQt(id)).toStdString()); };
    const Scene& scene = m_document.scene();
    const std::optional<int> hero = mainBody(m_document, thing.isObject() ? thing.index : -1);
    const std::string id(idOf(scene, thing));
    if (thing.isObject() && m_document.level()->bodyOf(thing.index) >= 0) {
        offerBreak(breakOnAny, tr("Break when %1 meets anything").arg(named(id)), "begin with=" + queryValue(id));
    }
    if (!hero) {
        return;
    }
    const std::string heroId = scene.objects[*hero].id;
    const std::string name = nameOf(scene, thing);
    if (thing.isCell()) {
        const std::string pair = "a=" + queryValue(heroId) + " b=" + queryValue(id);
        const std::string tile = tileNameOf(scene, thing.glyph);
        offerBreak(breakOnThis, tr("Break when %1 hits this cell").arg(named(heroId)),
                   "contact " + pair + " column=" + std::to_string(thing.cell.column) +
                       " row=" + std::to_string(thing.cell.row));
        offerBreak(breakOnTile, tr("Break when %1 hits any %2").arg(named(heroId), inMenu(tile)),
                   "begin " + pair + " tile=" + queryValue(tile));
    } else {
        offerBreak(breakOnThis, tr("Break when %1 hits %2").arg(named(heroId), named(id)),
                   "begin with=" + queryValue(heroId) + " with=" + queryValue(id));
    }
    offer(whyThis, tr("Why, or why not: %1 and %2").arg(named(heroId), named(name)),
          [this, heroId, name] { m_explainer.ask(toQt(heroId), toQt(name)); });
}

void CanvasMenu::showAt(QPointF screen) {
    m_place = m_canvas.camera().toWorld(screen);
    for (QAction* action : {&breakOnAny, &breakOnThis, &breakOnTile, &whyThis}) {
        removeAction(action);
        action->disconnect(action);
    }
    if (const std::optional<Thing> thing = thingHere()) {
        offerFor(*thing);
    }
    popup(m_canvas.viewport()->mapToGlobal(screen.toPoint()));
}

} // namespace graze::ui
