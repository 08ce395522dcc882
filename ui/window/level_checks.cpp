#include "window/level_checks.h"

#include "checking/level_actions.h"
#include "checking/linter.h"
#include "checking/query_dialog.h"
#include "checking/solver_session.h"
#include "panels/run/problems_panel.h"
#include "panels/run/takes_panel.h"
#include "window/canvas_menu.h"
#include "window/run_panels.h"
#include "workbench/workbench.h"

namespace graze::ui {

void addLevelChecks(Workbench& workbench, LevelActions& actions, const CanvasMenu& canvasMenu, RunPanels& panels) {
    new Linter(workbench.document, workbench.editor, workbench.notices, workbench.jobs, panels.problems());
    SolverSession& solver = *new SolverSession(workbench.document, workbench.editor, workbench.debugger,
                                               workbench.replayer, workbench.canvas, workbench.jobs, &panels);
    QObject::connect(&solver, &SolverSession::takeSaved, &panels, [&] { panels.bringUp(panels.takes()); });

    const auto on = [&solver](const QAction& action, const std::function<void()>& act) {
        QObject::connect(&action, &QAction::triggered, &solver, act);
    };
    on(actions.solve, [&] { solver.ask({}); });
    on(actions.solveEach, [&] { solver.ask({Target::Kind::Things}); });
    on(actions.solveForQuery, [&, text = std::make_shared<QString>("finding kind=tunnel")] {
        if (std::optional<Query> query = askForQuery(workbench.document, *text, workbench.canvas.window())) {
            solver.ask(Target::of(std::move(*query)));
        }
    });
    on(actions.showReach, [&] { solver.ask({Target::Kind::Everywhere}); });
    on(actions.canGetHere, [&] { solver.askAboutPlace(canvasMenu.place()); });
    on(actions.timeJumps, [&] {
        panels.bringUp(panels.takes());
        if (const Take* take = panels.takes().currentTake()) {
            solver.timeJumpsOf(take->name);
        } else {
            workbench.notices.warn(
                SolverSession::tr("There is no take to time yet. Save a run as one, or solve the level."));
        }
    });
    on(actions.showProblems, [&] { panels.bringUp(panels.problems()); });
    on(actions.closeAnswer, [&] { solver.close(); });
}

} // namespace graze::ui
