#include "sim/test_log.h"

namespace graze::core {
namespace {

using Kind = SolverStep::Kind;

/// Of one move. A long one through a tile map makes thousands.
constexpr std::size_t mostTests = 6;

/// The edge of a polygon that `point` lies on and that faces most along `normal`.
std::array<Vec2, 2> edgeAt(const Convex& polygon, Vec2 point, Vec2 normal) {
    std::array<Vec2, 2> best;
    std::pair<double, double> least{infinity, infinity};
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
        const Vec2 from = polygon.origin + polygon.corners[i];
        const Vec2 to = polygon.origin + polygon.corners[(i + 1) % polygon.corners.size()];
        const std::pair misfit(std::max(touchTolerance, length(closestOnSegment(point, from, to) - point)),
                               dot(perpendicular(unit(to - from)), normal));
        if (misfit < least) {
            least = misfit;
            best = {from, to};
        }
    }
    return best;
}

bool hasMet(const SolverStep& test) {
    return test.kind == Kind::Reaches || test.kind == Kind::Overlaps;
}

} // namespace

Measure measureOf(const Convex& shape, const Convex& piece) {
    const Separation apart = separation(shape, piece);
    Measure measure{.point = contactPoint(shape, piece, apart.normal),
                    .normal = apart.normal,
                    .distance = apart.distance,
                    .ownRadius = shape.radius,
                    .otherRadius = piece.radius,
                    .own = shape.bounds(),
                    .other = piece.bounds(),
                    .areBoxes = shape.radius == 0 && piece.radius == 0 && piece.corners.empty()};
    if (shape.radius > 0 && piece.radius == 0 && !piece.corners.empty()) {
        measure.segment = edgeAt(piece, measure.point, apart.normal);
    }
    return measure;
}

Measure measureOf(const Convex& shape, const Placed& other) {
    Measure nearest{.distance = infinity};
    other.forPieces(other.bounds(), [&](const Convex& piece) {
        if (separation(shape, piece).distance < nearest.distance) {
            nearest = measureOf(shape, piece);
        }
    });
    nearest.areBoxes = nearest.areBoxes && other.hull->isConvex();
    return nearest;
}

void TestLog::add(Kind kind, const Thing& thing, Vec2 at, const Measure& measure, double time) {
    m_tests.push_back({kind, 0, at - m_tests.front().at, thing, time, 0, at, measure});
}

/// Keeps the most telling test of each thing, and of those the hits and the nearest misses, in scene order.
void TestLog::record() {
    SolverStep search = m_tests.front();
    m_tests.erase(m_tests.begin());
    const auto rank = [](const SolverStep& test) {
        return std::tuple(!hasMet(test), hasMet(test) ? test.time : 0, test.measure.distance, test.thing);
    };
    std::ranges::sort(m_tests, {}, [&](const SolverStep& test) { return std::pair(test.thing, rank(test)); });
    const auto twins = std::ranges::unique(m_tests, {}, &SolverStep::thing);
    m_tests.erase(twins.begin(), twins.end());
    search.amount = static_cast<double>(m_tests.size());
    if (m_tests.empty() && search.kind == Kind::Touchables) {
        return;
    }
    std::ranges::sort(m_tests, {}, rank);
    m_tests.resize(std::min(m_tests.size(), mostTests));
    std::ranges::sort(m_tests, {}, &SolverStep::thing);
    m_tick.note(m_body, search);
    for (const SolverStep& test : m_tests) {
        m_tick.note(m_body, test);
    }
}

} // namespace graze::core
