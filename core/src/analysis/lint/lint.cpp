#include "analysis/lint/inspection.h"

namespace graze::core {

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
    // Duplicates come first, because the other checks pass over them.
    constexpr std::array checks{findDuplicates, findOutside, findStartsInside, findBuried, findGaps, findTooFast};
    Inspection inspection(level, progress);
    for (std::size_t i = 0; i < checks.size() && progress.reach(static_cast<double>(i) / checks.size()); ++i) {
        checks[i](inspection);
    }
    return inspection.takeFindings();
}

} // namespace graze::core
