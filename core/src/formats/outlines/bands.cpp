#include "formats/outlines/bands.h"

#include "formats/common/json_fields.h"
#include "formats/outlines/disjoint_sets.h"

#include <map>

namespace graze::core {
namespace {

/// An edge of a region's outline that lies on its band's border.
struct BorderEdge {
    double from = 0;
    double to = 0;
    std::size_t region = 0; ///< Counted through all bands.
};

/// From the left.
std::vector<BorderEdge> edgesAt(double y, const RegionBand& band, std::size_t firstRegion) {
    std::vector<BorderEdge> edges;
    for (std::size_t region = 0; region < band.regions.size(); ++region) {
        const Polygon& ring = band.regions[region].outline;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (const Vec2 next = ring[(i + 1) % ring.size()]; ring[i].y == y && next.y == y) {
                edges.push_back({std::min(ring[i].x, next.x), std::max(ring[i].x, next.x), firstRegion + region});
            }
        }
    }
    std::ranges::sort(edges, {}, &BorderEdge::from);
    return edges;
}

void joinAlong(std::span<const BorderEdge> above, std::span<const BorderEdge> below, DisjointSets& sets) {
    for (auto upper = above.begin(), lower = below.begin(); upper != above.end() && lower != below.end();) {
        if (std::min(upper->to, lower->to) > std::max(upper->from, lower->from)) {
            sets.join(upper->region, lower->region);
        }
        ++(upper->to < lower->to ? upper : lower);
    }
}

/// Regions that make up one.
struct BandParts {
    std::array<std::vector<Region>, 2>
        outlines;               ///< Of the even bands and the odd, so that no two of a list share an edge.
    std::vector<Polygon> holes; ///< These lie within one band, and stay as they are.

    [[nodiscard]] Region joined(const PolygonLibrary& library) {
        std::vector<Region> whole = outlines[0].empty() || outlines[1].empty()
                                        ? std::move(outlines[outlines[0].empty() ? 1 : 0])
                                        : library.unionOf(outlines[0], outlines[1]);
        if (whole.size() != 1) {
            throw ReadError({{}, "shapes there meet along a sliver that is too thin to work out. Simplify them."});
        }
        std::ranges::move(holes, std::back_inserter(whole[0].holes));
        return std::move(whole[0]);
    }
};

} // namespace

std::vector<Region> joinedBands(std::vector<RegionBand> bands, const PolygonLibrary& library) {
    std::vector<std::size_t> firsts{0};
    for (const RegionBand& band : bands) {
        firsts.push_back(firsts.back() + band.regions.size());
    }
    DisjointSets sets(firsts.back());
    for (std::size_t i = 1; i < bands.size(); ++i) {
        joinAlong(edgesAt(bands[i].top, bands[i - 1], firsts[i - 1]), edgesAt(bands[i].top, bands[i], firsts[i]), sets);
    }
    std::map<std::size_t, BandParts> groups;
    for (std::size_t i = 0, index = 0; i < bands.size(); ++i) {
        for (Region& region : bands[i].regions) {
            BandParts& parts = groups[sets.firstOf(index++)];
            parts.outlines[i % 2].push_back({std::move(region.outline)});
            std::ranges::move(region.holes, std::back_inserter(parts.holes));
        }
    }
    std::vector<Region> all;
    all.reserve(groups.size());
    for (auto& [first, parts] : groups) {
        all.push_back(parts.joined(library));
    }
    return all;
}

} // namespace graze::core
