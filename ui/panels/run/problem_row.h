#pragma once

#include "common/glue.h"
#include "model/finding.h"

#include <functional>

namespace graze::ui {

struct ProblemRow {
    QString kind;
    QString text;
    std::optional<Tick> tick = {};     ///< Of a finding.
    std::optional<Vec2> at = {};       ///< A click shows this place,
    std::vector<std::string> ids = {}; ///< and selects these objects.
    QString fixName = {};              ///< The words on the button of a one-step fix.
    std::function<void()> fix = {};
    std::optional<Finding> finding = {}; ///< A click shows its cause.
    bool quiet = false;                  ///< A remark, which is not counted.
    std::string group = {};              ///< The query that picks out the group that it stands for, or is in.
    std::size_t members = 0;             ///< Of the group that it stands for.
};

} // namespace graze::ui
