#include "analysis/explain.h"

#include <fmt/format.h>

namespace graze::core {

std::string nameOf(const Scene& scene, const Thing& thing) {
    if (thing.isEdge()) {
        return fmt::format("the {} edge", keyword(static_cast<Side>(thing.index)));
    }
    const std::string_view id = idOf(scene, thing);
    return thing.isCell() ? fmt::format("{}[{}, {}]", id, thing.cell.column, thing.cell.row) : std::string(id);
}

std::string describe(const Scene& scene, const SolverStep& step) {
    using enum SolverStep::Kind;
    const std::string vector = roundedText(step.vector);
    const auto thing = [&] { return nameOf(scene, step.thing); };
    switch (step.kind) {
    case Want:
        return step.vector == Vec2{} ? "Wants to stay where it is." : fmt::format("Wants to move by {}.", vector);
    case Escape: return fmt::format("Begins inside {}, and leaves by {}.", thing(), vector);
    case Stuck: return fmt::format("Begins inside {}, with no way out within 256 px.", thing());
    case Hit:
        return fmt::format("Its {} side meets {} at t = {}, and would have gone {} px in.",
                           keyword(sideOf(step.vector)), thing(), roundedText(step.time), roundedText(step.amount));
    case Slide: return fmt::format("Slides on by {}.", vector);
    case Stop: return "Nothing is left to slide.";
    case Reflect: return fmt::format("Its velocity becomes {}.", vector);
    case Free: return fmt::format("The step {} ends in a free place.", vector);
    case Drop: return fmt::format("The step {} would overlap {}, so it is dropped.", vector, thing());
    case Push: return fmt::format("Overlaps {}, and is pushed out by {}.", thing(), vector);
    case Walk: return fmt::format("Follows the floor {} by {}.", thing(), vector);
    case Slip: return fmt::format("Clips a corner of {}, and is shifted past it by {}.", thing(), vector);
    case DropThrough: return fmt::format("Drops through {}.", thing());
    case Carry: return fmt::format("Is carried by {}, by {}.", thing(), vector);
    case End: break;
    }
    return fmt::format("Ends at {}.", vector);
}

} // namespace graze::core
