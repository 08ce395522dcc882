#pragma once

#include "geometry/shape.h"
#include "model/random.h"

#include <cstdlib>
#include <initializer_list>
#include <numeric>

namespace graze::testing {

using namespace core;

/// How many seeds a property tries: `usual`, times GRAZE_SEED_FACTOR if that is set for a longer search.
inline int seedCount(int usual) {
    const char* factor = std::getenv("GRAZE_SEED_FACTOR");
    return factor != nullptr ? usual * std::max(1, std::atoi(factor)) : usual;
}

/// Those, and the `rare` ones; or only GRAZE_SEED, if that is set.
inline std::vector<int> seedsToTry(int usual, std::initializer_list<int> rare) {
    if (const char* only = std::getenv("GRAZE_SEED")) {
        return {std::atoi(only)};
    }
    std::vector<int> seeds(seedCount(usual));
    std::iota(seeds.begin(), seeds.end(), 0);
    seeds.insert(seeds.end(), rare);
    return seeds;
}

/// Seeded draws. An even seed gives whole pixels, mostly on a coarse grid, so that exact ties are common.
/// Draw at most once among the arguments of a call: compilers differ in the order in which they work those out.
class Dice {
public:
    explicit Dice(int seed) : m_random(static_cast<std::uint64_t>(seed)), m_whole(seed % 2 == 0) {}

    int below(int count) { return m_random.below(count); }
    bool oneIn(int count) { return below(count) == 0; }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

    double pixels(double least, double most) {
        const double value = m_random.between(least, most);
        if (!m_whole) {
            return value;
        }
        const double grid = pick({1.0, 2.0, 4.0, 8.0});
        return std::clamp(std::round(value / grid) * grid, least, most);
    }

    Vec2 pair(double least, double most) { return {pixels(least, most), pixels(least, most)}; }
    Vec2 pointIn(const Box& box) { return {pixels(box.min.x, box.max.x), pixels(box.min.y, box.max.y)}; }
    double angle() { return m_whole ? 45.0 * below(8) : m_random.between(0, 360); }

    /// An upright rect, circle or capsule at 0, 0.
    Shape moverShape(double largest);
    /// A shape of any kind but a point, at 0, 0.
    Shape anyShape(double largest);
    /// A simple polygon round 0, 0, concave as a rule.
    Polygon star(int corners, double radius);

private:
    Random m_random;
    bool m_whole;
};

} // namespace graze::testing
