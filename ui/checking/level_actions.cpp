#include "checking/level_actions.h"

#include "document/document.h"

namespace graze::ui {

LevelActions::LevelActions(const Document& document)
    : solve(ActionSpec{tr("&Solve"), {Qt::Key_F6}, nullptr, tr("Search for a way to the goal")}),
      solveEach(ActionSpec{tr("Solve for &each target"),
                           {QKeySequence("Ctrl+Shift+F6")},
                           nullptr,
                           tr("A verdict for every goal, pickup and checkpoint")}),
      solveForQuery(ActionSpec{tr("Solve for a &query…"), {QKeySequence("Ctrl+F6")}}),
      showReach(ActionSpec{
          tr("Show &reach"), {QKeySequence("Shift+F6")}, nullptr, tr("Shade everywhere that the player can get to")}),
      timeJumps(ActionSpec{
          tr("&Jump timing of the take"), {}, nullptr, tr("How much earlier or later each jump could be pressed")}),
      canGetHere(ActionSpec{tr("Can the player get here?")}),
      showProblems(ActionSpec{tr("Show &problems")}),
      closeAnswer(ActionSpec{tr("&Close the answer")}) {
    QObject::connect(&document, &Document::isTraceChanged, &solve, [this, &document] {
        enableIf({&solve, &solveEach, &solveForQuery, &showReach, &timeJumps, &canGetHere}, !document.isTrace(),
                 tr("The solver needs a scene. Debug ▸ Open this tick as a level makes one."));
    });
}

} // namespace graze::ui
