#pragma once

#include "common/action.h"

#include <QCoreApplication>

namespace graze::ui {

class Document;

/// The questions for the solver, which a trace has no use for, and the level's problems. Their answers show in
/// panels and on the canvas, so the window connects them.
class LevelActions {
    Q_DECLARE_TR_FUNCTIONS(LevelActions)

public:
    explicit LevelActions(const Document& document);

    Action solve;
    Action solveEach;
    Action solveForQuery;
    Action showReach;
    Action timeJumps;
    Action canGetHere;
    Action showProblems;
    Action closeAnswer;
};

} // namespace graze::ui
