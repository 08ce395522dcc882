#pragma once

#include "analysis/survey.h"
#include "panels/run/problem_row.h"

#include <set>

namespace graze::ui {

/// A row for each group of `findings`, worst first. A group whose query is among the `open` has its members after it.
[[nodiscard]] std::vector<ProblemRow> groupRows(const Survey& survey, std::vector<Finding> findings,
                                                const std::set<std::string>& open);

/// What the audit of a trace could not check, or has not kept.
[[nodiscard]] std::vector<ProblemRow> skippedRows(const Auditor& auditor);

} // namespace graze::ui
