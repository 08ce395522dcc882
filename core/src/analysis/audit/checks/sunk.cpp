#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A body that ends a tick inside a solid: `sunk`, or `born-inside` if it has never been out.

namespace graze::core {
namespace {

constexpr int longestBirth = 30; // ticks

struct Overlap {
    Obstacle solid;
    double depth = 0; ///< px
};

/// The shortest way out of a cell may lead into the next one, so it is measured to an open side if one is near.
double depthIn(const BodyStep& step, const Obstacle& solid, const Separation& apart) {
    if (!solid.thing.isCell() || !isAxisAligned(apart.normal)) {
        return -apart.distance;
    }
    const Placed own = step.end();
    const Thing& cell = solid.thing;
    double least = infinity;
    for (const Vec2 way : {upward, leftward, rightward, downward}) {
        const Cell next{cell.cell.column + static_cast<int>(way.x), cell.cell.row + static_cast<int>(way.y)};
        const double out = exitDistance(own.hull->firstPiece().movedBy(own.at), way, solid.shape);
        if (step.now.level.scene().layers[cell.index].cells.at(next) != cell.glyph &&
            out <= std::abs(dot(own.bounds().size(), way))) {
            least = std::min(least, out);
        }
    }
    return std::isfinite(least) ? std::max(least, -apart.distance) : -apart.distance;
}

/// Whether the overlap is with another body, and is reported for that one or excused by it.
bool isLeftToOther(const BodyStep& step, const Obstacle& other) {
    const FrameGeometry& now = step.now;
    return other.body >= 0 && now.isRunning(other.body) &&
           (isExcused(now.frame, other.body) || (!now.leads(step.body, other.body) &&
                                                 now.meeting(other.body, now.obstacleOf(step.body)) == Meeting::Block));
}

/// The deepest comes first.
std::vector<Overlap> overlapsOf(const BodyStep& step) {
    const Placed own = step.end();
    std::vector<Overlap> found;
    step.now.forNear(step.body, own.bounds(), [&](const Obstacle& other, Meeting meeting) {
        const Separation apart = meeting == Meeting::Block ? apartOf(own, other.shape, 0) : Separation{};
        if (apart.distance < -step.tolerance && !isLeftToOther(step, other)) {
            found.push_back({other, depthIn(step, other, apart)});
        }
    });
    std::ranges::sort(found, {}, [](const Overlap& overlap) { return std::pair(-overlap.depth, overlap.solid.thing); });
    return found;
}

std::string_view causeOfSinking(const BodyStep& step, const Obstacle& solid) {
    if (step.history.bornInsideFor > 0) {
        return "it was born there and never got out, so start it in free space";
    }
    if (step.start && !step.keptItsForm(step.state().object) && step.state().angle == 0) {
        return "its shape changed there, so check for room before it grows";
    }
    if (step.start && !step.stoodStill(solid)) {
        return "the solid moved or appeared there, so let it push what it meets";
    }
    const bool isReported = step.hasBlock(
        [&](const Contact& own) { return !own.derived && isSameThing(*step.now.frame.scene, own.b, solid.thing); });
    if (includes(step.evidence, Evidence::Blocks) && !isReported) {
        return "the game reported no block by it, so check that it tests this solid, and with this shape";
    }
    return "after the last move of a tick, push it out by the whole overlap";
}

Violation violationOf(const BodyStep& step, FindingKind kind, const Overlap& overlap) {
    const auto text = [&step, kind, overlap] {
        const std::string depth = roundedText(overlap.depth);
        const std::string solid = step.nameOf(overlap.solid.thing);
        return kind == FindingKind::Sunk
                   ? fmt::format("{} is {} px deep in {}; {}.", step.object().id, depth, solid,
                                 causeOfSinking(step, overlap.solid))
                   : fmt::format("{} is born {} px deep in {}; start it outside, or let it ignore what made it.",
                                 step.object().id, depth, solid);
    };
    const Vec2 at = step.end().bounds().clippedTo(overlap.solid.shape.bounds()).centre();
    return step.violation(kind, overlap.solid, at, text, overlap.depth);
}

} // namespace

void checkSunk(const BodyStep& step, std::vector<Violation>& violations) {
    const std::vector<Overlap> overlaps = overlapsOf(step);
    int& age = step.history.bornInsideFor;
    // The tick that takes it out still belongs to its birth.
    const bool stays = age > 0 && (!overlaps.empty() || step.history.around.inside);
    age = stays ? std::min(age + 1, longestBirth + 1) : 0;
    if (!overlaps.empty() && step.isNewborn()) {
        age = 1;
        violations.push_back(violationOf(step, FindingKind::BornInside, overlaps.front()));
    }
    if (age == 0 || age > longestBirth) {
        for (const Overlap& overlap : overlaps) {
            violations.push_back(violationOf(step, FindingKind::Sunk, overlap));
            violations.back().ticksAgo = age > 0 ? longestBirth : 0;
        }
    }
}

} // namespace graze::core
