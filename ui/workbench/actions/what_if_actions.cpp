#include "workbench/actions/what_if_actions.h"

#include "debugger/ghost_keeper.h"
#include "model/method_override.h"
#include "workbench/scene_editor.h"

namespace graze::ui {
namespace {

/// The selected players that take a method or, with none of those, all that do.
std::vector<const Body*> playersWithMethod(const Document& document) {
    std::vector<const Body*> all;
    std::vector<const Body*> selected;
    for (const Body& body : document.isTrace() ? std::span<const Body>() : document.level()->bodies()) {
        if (chosenMethod(body.source->motion) != nullptr) {
            all.push_back(&body);
            selected.insert(selected.end(), document.selection().contains(body.object) ? 1 : 0, &body);
        }
    }
    return selected.empty() ? all : selected;
}

void setMethod(const Document& document, SceneEditor& editor, Method method) {
    editor.edit(WhatIfActions::tr("Change method"), [&](Draft& draft) {
        for (const Body* body : playersWithMethod(document)) {
            *chosenMethod(draft.scene.objects.edit(body->object).motion) = method;
        }
    });
}

void toggleComparing(const Document& document, Debugger& debugger, GhostKeeper& ghosts, Notices& notices) {
    const bool wanted = !ghosts.isComparing();
    ghosts.setComparing(wanted && debugger.lastTick() > 0);
    if (ghosts.isComparing()) {
        debugger.pause();
    } else if (wanted && (debugger.lastTick() > 0 || document.isTrace())) {
        notices.warn(WhatIfActions::tr(
            "Only Graze's own walk, platformer, pointer and orbit players have a method to compare."));
    } else if (wanted) {
        notices.warn(WhatIfActions::tr("There are no inputs to compare yet. Play (F5) or replay a take first."));
    }
}

} // namespace

WhatIfActions::WhatIfActions(const Document& document, SceneEditor& editor, Debugger& debugger, GhostKeeper& ghosts,
                             Notices& notices)
    : compareMethods(
          {tr("&Compare methods"), {QKeySequence("Ctrl+K")}, nullptr, tr("The same inputs under all five, as ghosts.")},
          [&] { toggleComparing(document, debugger, ghosts, notices); }),
      clearGhosts({tr("Clear the &ghosts")}, [&ghosts] { ghosts.clear(); }),
      m_document(document) {
    compareMethods.setCheckable(true);
    const QString noGhosts = tr("There are no ghosts. An edit during a run leaves one, and so does Compare methods.");
    setObstacle({&clearGhosts}, noGhosts);
    addMethods(editor);
    connect(&ghosts, &GhostKeeper::changed, this, [this, &ghosts, noGhosts] {
        compareMethods.setChecked(ghosts.isComparing());
        enableIf({&clearGhosts}, !ghosts.ghosts().empty(), noGhosts);
    });
    connect(&document, &Document::sceneChanged, this, &WhatIfActions::showMethod);
    connect(&document, &Document::selectionChanged, this, &WhatIfActions::showMethod);
    connect(&document, &Document::isTraceChanged, this, &WhatIfActions::showMethod);
}

void WhatIfActions::addMethods(SceneEditor& editor) {
    const std::array hints{tr("tests the whole path, and slides"), tr("x, then y; drops a step that overlaps"),
                           tr("x, then y; backs up until flush"), tr("x, then y, one pixel at a time"),
                           tr("moves, then pushes out the shortest way")};
    methods.setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (std::size_t i = 0; i < hints.size(); ++i) {
        const auto method = static_cast<Method>(i);
        addChoice(methods, {tr("%1:  %2").arg(toQt(keyword(method)), hints[i])},
                  [this, &editor, method] { setMethod(m_document, editor, method); });
    }
}

void WhatIfActions::showMethod() {
    const std::vector<const Body*> bodies = playersWithMethod(m_document);
    const bool agree =
        !bodies.empty() && std::ranges::count(bodies, bodies.front()->method, &Body::method) == std::ssize(bodies);
    for (QAction* action : methods.actions()) {
        action->setChecked(agree && action == &of(bodies.front()->method));
    }
    emit methodShown(!bodies.empty(), agree ? toQt(keyword(bodies.front()->method)) : QString());
}

} // namespace graze::ui
