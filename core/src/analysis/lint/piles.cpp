#include "analysis/lint/piles.h"

#include "analysis/lint/cover.h"
#include "analysis/zones.h"

namespace graze::core {
namespace {

constexpr int mostCuts = 256;

bool liesInPile(const Obstacle& solid, const BoxTree& all) {
    int depth = 0;
    return all.any(Box::at(solid.shape.bounds().centre()), [&](std::uint32_t) { return ++depth >= pileDepth; });
}

/// Whether it is there for every player at all times, and so can stand in for another.
bool isLasting(const Obstacle& solid, const Level& level) {
    return level.doorOf(solid.thing.index) < 0 && level.doorsOpenedBy(solid.thing.index).empty() &&
           std::ranges::none_of(level.groups().players, [&](int player) {
               return level.tags().keepsApart(level.bodies()[player].object, solid.thing);
           });
}

bool isHiddenBy(const Obstacle& solid, std::span<const Obstacle> others, const BoxTree& tree) {
    const auto coverAt = [&](Vec2 point) {
        Polygon cover;
        tree.any(Box::at(point), [&](std::uint32_t other) {
            others[other].shape.forPieces(Box::at(point), [&](const Convex& piece) {
                if (cover.empty() && canCover(piece, point)) {
                    cover = ringOf(piece, 0);
                }
            });
            return !cover.empty();
        });
        return cover;
    };
    bool hidden = true;
    solid.shape.forPieces(solid.shape.bounds(), [&](const Convex& piece) {
        hidden = hidden && isCovered(ringOf(piece, 0), coverAt, mostCuts);
    });
    return hidden;
}

/// They are taken in a shuffled order, in batches that double, and each is held against those kept from the batches
/// before. A small sample of a pile hides most of it, so few are kept.
void keepUnhidden(std::vector<Obstacle> pile, std::vector<Obstacle>& solids, const std::stop_token& stop) {
    Random random(1);
    for (std::size_t i = 1; i < pile.size(); ++i) {
        std::swap(pile[i], pile[random.below(static_cast<int>(i) + 1)]);
    }
    std::vector<Obstacle> kept;
    for (std::size_t first = 0; first < pile.size(); first = 2 * first + 1) {
        const BoxTree tree = treeOf(kept);
        for (std::size_t i = first; i < std::min(2 * first + 1, pile.size()) && !stop.stop_requested(); ++i) {
            if (!isHiddenBy(pile[i], kept, tree)) {
                kept.push_back(pile[i]);
            }
        }
    }
    solids.insert(solids.end(), kept.begin(), kept.end());
}

} // namespace

BoxTree treeOf(std::span<const Obstacle> solids) {
    std::vector<BoxTree::Item> items(solids.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        items[i] = {solids[i].shape.bounds(), i};
    }
    return BoxTree(std::move(items));
}

void thinPiles(std::vector<Obstacle>& solids, const Level& level, const std::stop_token& stop) {
    const BoxTree all = treeOf(solids);
    std::map<std::tuple<bool, bool, bool>, std::vector<Obstacle>> piles; // Only solids of one kind hide each other.
    std::erase_if(solids, [&](const Obstacle& solid) {
        const bool isPiled = liesInPile(solid, all) && isLasting(solid, level);
        if (const Surface& surface = *solid.surface; isPiled) {
            piles[{surface.oneWay, isHazard(surface), surface.goal}].push_back(solid);
        }
        return isPiled;
    });
    for (auto& entry : piles) {
        keepUnhidden(std::move(entry.second), solids, stop);
    }
    std::ranges::sort(solids, {}, &Obstacle::thing);
}

} // namespace graze::core
