#pragma once

#include "formats/outlines/region.h"

#include <memory>

namespace graze::core {

/// What Graze asks of GEOS. One serves one thread. Where the library gives up, these throw a `ReadError`.
class PolygonLibrary {
public:
    PolygonLibrary();
    PolygonLibrary(const PolygonLibrary&) = delete;
    PolygonLibrary& operator=(const PolygonLibrary&) = delete;
    ~PolygonLibrary();

    /// Of regions that may overlap.
    [[nodiscard]] std::vector<Region> unionOf(std::span<const Region> regions) const;

    /// Of two sets, in each of which regions touch at most in points.
    [[nodiscard]] std::vector<Region> unionOf(std::span<const Region> a, std::span<const Region> b) const;

    [[nodiscard]] std::vector<Region> partIn(const Region& region, const Box& box) const;

    /// Douglas and Peucker's, with ends that stay, and no line brought to cross another.
    [[nodiscard]] std::vector<Polygon> simplified(std::span<const Polygon> lines, double tolerance) const;

    /// Whether no ring crosses another, and the holes lie in the outline.
    [[nodiscard]] bool isSound(const Region& region) const;

private:
    class Context;
    std::unique_ptr<Context> m_context;
};

} // namespace graze::core
