#pragma once

#include "analysis/lint/lint_kinds.h"
#include "level/level.h"
#include "model/progress.h"

// Faults of a level that show without playing it.

namespace graze::core {

/// An edit of one object that ends a finding.
struct LintFix {
    std::string text; ///< Such as "Close the crack".
    Object before;
    std::optional<Object> after; ///< None deletes it.

    /// False, with the scene as it was, if the object has been edited since it was linted.
    bool applyTo(Scene& scene) const;
};

struct LintFinding {
    LintKind kind = LintKind::Crack;
    std::vector<std::string> ids; ///< Of objects, layers or the bounds.
    Vec2 at;
    std::string text;
    std::shared_ptr<const LintFix> fix; ///< Null unless one is obvious.
};

/// By kind, then scene order. A fault that runs along many cells is one finding. If stopped, it returns some of them.
[[nodiscard]] std::vector<LintFinding> lint(const Level& level, const Progress& progress = {});

} // namespace graze::core
