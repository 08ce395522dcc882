#include "analysis/lint/lint_context.h"

namespace graze::core {
namespace {

/// `findDuplicates` comes first, because the other checks skip the copies that it marks.
std::vector<LintCheck*> distinctChecks() {
    std::vector<LintCheck*> checks{findDuplicates};
#define GRAZE_ROW(name, word, check) check,
    for (LintCheck* check : {GRAZE_LINT_KINDS(GRAZE_ROW)}) {
        if (std::ranges::count(checks, check) == 0) {
            checks.push_back(check);
        }
    }
#undef GRAZE_ROW
    return checks;
}

} // namespace

bool LintFix::applyTo(Scene& scene) const {
    const std::optional<int> index = scene.objects.find(before.id);
    if (!index || scene.objects[*index] != before) {
        return false;
    }
    if (after) {
        scene.objects.edit(*index) = *after;
    } else {
        scene.objects.erase(*index);
    }
    return true;
}

std::vector<LintFinding> lint(const Level& level, const Progress& progress) {
    const std::vector<LintCheck*> checks = distinctChecks();
    LintContext context(level, progress);
    for (std::size_t i = 0;
         i < checks.size() && progress.reach(static_cast<double>(i) / static_cast<double>(checks.size())); ++i) {
        checks[i](context);
    }
    return context.takeFindings();
}

} // namespace graze::core
