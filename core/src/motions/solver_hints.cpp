#include "motions/solver_hints.h"

#include <fmt/format.h>

namespace graze::core {

bool covers(const SolverHints& hints, const Motion& motion) {
    Motion given = motion;
    Motion usual = motionOf(kindOf(motion));
    const std::string known = fmt::format(" {} ", hints.settings);
    const auto isCovered = [&](const Field& own, const Field& byDefault) {
        return known.find(fmt::format(" {} ", own.key)) != std::string::npos || own.value() == byDefault.value();
    };
    return (keysOf(motion) & ~hints.keys) == 0 && std::ranges::equal(fieldsOf(given), fieldsOf(usual), isCovered);
}

const SolverHints& hintsOf(const Motion& motion) {
    const SolverHints* hints = typeOf(kindOf(motion)).hints;
    return hints != nullptr && covers(*hints, motion) ? *hints : noHints;
}

} // namespace graze::core
