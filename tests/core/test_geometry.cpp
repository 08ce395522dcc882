#include "core/geos_oracle.h"
#include "geometry/hull.h"
#include "support/checks.h"
#include "support/plain_level.h"
#include "support/suite.h"

// The core's geometry against GEOS, on seeded random pairs of a mover and any shape.

namespace geometry_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// Between touching and this deep either answer is right.
constexpr double margin = 4 * touchTolerance; // px

struct Pair {
    explicit Pair(int seed) : dice(seed), mover(dice.moverShape(24)), obstacle(dice.anyShape(40)), hull(obstacle) {
        obstacle.at = dice.pair(-100, 100);
        mover.at = obstacle.at + dice.pair(-40, 40);
    }

    [[nodiscard]] Convex convex() const { return moverAt(mover, mover.at); }
    [[nodiscard]] Placed placed() const { return {&hull, obstacle.at}; }

    /// By GEOS: whether the mover, shifted and with `grownBy` px added, meets the obstacle along `move`.
    [[nodiscard]] bool meets(Vec2 shift, double grownBy, Vec2 move = {}) const {
        Shape shifted = mover;
        shifted.at = mover.at + shift;
        return sweptFigure(shifted, move, grownBy).distanceTo(figureOf(obstacle)) <= 0;
    }

    [[nodiscard]] bool isFlush(Vec2 shift) const { return meets(shift, margin) && !meets(shift, -margin); }

    Dice dice;
    Shape mover;
    Shape obstacle;
    Hull hull;
};

Fault overlapDiffers(int seed) {
    const Pair pair(seed);
    const bool found = overlaps(pair.convex(), pair.placed());
    if (found ? !pair.meets({}, -touchTolerance / 2) : pair.meets({}, -margin)) {
        return fmt::format("overlaps says {}", found);
    }
    return std::nullopt;
}

Fault distanceDiffers(int seed) {
    const Pair pair(seed);
    const double expected = figureOf(pair.mover).distanceTo(figureOf(pair.obstacle));
    const Approach found = approach(pair.convex(), pair.placed(), 1000);
    if (expected <= 0) {
        return found.apart.distance <= 1e-9 ? Fault() : mismatch("the distance", found.apart.distance, expected);
    }
    if (std::abs(found.apart.distance - expected) > 1e-9) {
        return mismatch("the distance", found.apart.distance, expected);
    }
    const Figure point = lineFigure({found.point});
    if (std::abs(point.distanceTo(figureOf(pair.obstacle))) > 1e-6 ||
        std::abs(point.distanceTo(figureOf(pair.mover)) - expected) > 1e-6) {
        return "the nearest point is not " + textOf(found.point);
    }
    return pair.isFlush(found.apart.normal * -expected) ? Fault() : "the normal does not lead to the obstacle";
}

Fault sweepDiffers(int seed) {
    Pair pair(seed);
    const Vec2 move = (pair.obstacle.at - pair.mover.at + pair.dice.pair(-24, 24)) * pair.dice.pick({0.5, 1.0, 200.0});
    const std::optional<Hit> hit = firstOverlap(pair.convex(), move, pair.placed());
    if (!hit) {
        return pair.meets({}, -margin, move) ? Fault("missed a hit") : std::nullopt;
    }
    if (!pair.meets({}, 0, move)) {
        return "hit what is not in the way";
    }
    if (overlaps(pair.convex(), pair.placed())) {
        return hit->time == 0 ? Fault() : "began inside, yet hit later";
    }
    if (pair.meets({}, -margin, move * hit->time) || !pair.isFlush(move * hit->time)) {
        return fmt::format("the first hit is not at {}", hit->time);
    }
    return dot(hit->normal, move) < 0 ? Fault() : "the normal does not oppose the move";
}

Fault pushDiffers(int seed) {
    const Pair pair(seed);
    const Separation out = approach(pair.convex(), pair.placed(), 0).apart;
    if (!out.overlaps()) {
        return std::nullopt;
    }
    if (pair.meets(out.normal * -out.distance, -margin)) {
        return "the push does not part them";
    }
    const double shorter = -out.distance - 1e-3;
    for (int degrees = 0; degrees < 360 && shorter > 0; degrees += 5) {
        const double angle = degrees * std::numbers::pi / 180;
        for (const double share : {0.5, 1.0}) {
            if (!pair.meets(Vec2{std::cos(angle), std::sin(angle)} * (shorter * share), 0)) {
                return fmt::format("{} px at {}° is shorter than {}", shorter * share, degrees, -out.distance);
            }
        }
    }
    return std::nullopt;
}

/// A winding strip, whose only ears are at its two ends.
Polygon spiral(int cornersEachSide) {
    Polygon points(2 * cornersEachSide);
    for (int i = 0; i < cornersEachSide; ++i) {
        const Vec2 way{std::cos(i * 0.3), std::sin(i * 0.3)};
        points[i] = way * (20.0 + i);
        points[points.size() - 1 - i] = way * (15.0 + i);
    }
    return points;
}

/// Columns on a grid, with many corners in line.
Polygon skyline(Dice& dice, int columns) {
    Polygon points{{columns + 0.0, 9}, {0, 9}};
    for (int column = 0; column < columns; ++column) {
        const double top = dice.below(4);
        points.insert(points.end(), {{column + 0.0, top}, {column + 1.0, top}});
    }
    return points;
}

Fault piecesDiffer(int seed) {
    Dice dice(seed);
    const int size = 3 + dice.below(40);
    const Polygon ring =
        normalizedRing(seed % 3 > 0 ? dice.star(size, 120) : (seed % 9 > 0 ? skyline(dice, size) : spiral(size)));
    const Figure whole = areaFigure(ring);
    double area = 0;
    Figure uncovered = whole;
    for (const Polygon& piece : convexPieces(ring)) {
        const Figure part = areaFigure(piece);
        if (piece.size() > maxConvexCorners || signedArea(piece) <= 0 ||
            Figure(GEOSConvexHull(part.get())).area() > part.area() + 1e-9) {
            return "a piece is not small, clockwise and convex";
        }
        area += part.area();
        uncovered = Figure(GEOSDifference(uncovered.get(), part.get()));
    }
    if (uncovered.area() > 1e-7 || std::abs(area - whole.area()) > 1e-7) {
        return fmt::format("pieces of {} px² leave {} of {} uncovered", area, uncovered.area(), whole.area());
    }
    return std::nullopt;
}

Fault crossingDiffers(int seed) {
    Dice dice(seed);
    Polygon points(3 + dice.below(4));
    std::ranges::generate(points, [&] { return dice.pair(0, 16); });
    const Polygon ring = normalizedRing(points);
    if (ring.size() < 3 || findSelfCrossing(ring).has_value() == (GEOSisValid(areaFigure(ring).get()) == 0)) {
        return std::nullopt;
    }
    return "they disagree on " + textOf(ring);
}

} // namespace

class TestGeometry : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { initGEOS(nullptr, nullptr); }
    void cleanupTestCase() { finishGEOS(); }

    void overlap() { forSeeds(20'000, overlapDiffers); }
    void distance() { forSeeds(10'000, distanceDiffers); }
    void sweep() { forSeeds(10'000, sweepDiffers); }
    void shortestPush() { forSeeds(3000, pushDiffers, {120734, 167881, 217598, 252763}); }
    void convexPiecesTileTheirPolygon() { forSeeds(300, piecesDiffer); }
    void selfCrossing() { forSeeds(10'000, crossingDiffers); }
};

GRAZE_SUITE(geometry, TestGeometry)

} // namespace geometry_suite

#include "test_geometry.moc"
