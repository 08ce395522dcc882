#include "formats/outlines/polygon_library.h"

#include "formats/common/json_fields.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

namespace graze::core {

class PolygonLibrary::Context {
public:
    struct Deleter {
        GEOSContextHandle_t handle;
        void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(handle, geometry); }
    };
    using Owned = std::unique_ptr<GEOSGeometry, Deleter>;

    Context() {
        GEOSContext_setErrorMessageHandler_r(
            handle, [](const char* text, void* kept) { *static_cast<std::string*>(kept) = text; }, &m_error);
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { GEOS_finish_r(handle); }

    [[nodiscard]] Owned own(GEOSGeometry* geometry) const {
        if (geometry == nullptr) {
            throw ReadError({{}, "the polygons could not be worked out (" + m_error + "). Simplify the shapes there."});
        }
        return {geometry, {handle}};
    }

    [[nodiscard]] GEOSCoordSequence* sequenceOf(std::span<const Vec2> points, bool isClosed) const {
        const auto count = static_cast<unsigned>(points.size() + (isClosed ? 1 : 0));
        GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(handle, count, 2);
        for (unsigned i = 0; i < count; ++i) {
            GEOSCoordSeq_setXY_r(handle, sequence, i, points[i % points.size()].x, points[i % points.size()].y);
        }
        return sequence;
    }

    [[nodiscard]] Owned polygonOf(const Region& region) const {
        std::vector<GEOSGeometry*> rings;
        Region::forRings(region, [&](const Polygon& ring) {
            rings.push_back(own(GEOSGeom_createLinearRing_r(handle, sequenceOf(ring, true))).release());
        });
        return own(
            GEOSGeom_createPolygon_r(handle, rings.front(), rings.data() + 1, static_cast<unsigned>(rings.size() - 1)));
    }

    template <class Parts, class Make>
    [[nodiscard]] Owned collectionOf(int type, const Parts& parts, Make make) const {
        std::vector<GEOSGeometry*> all(parts.size());
        std::ranges::transform(parts, all.begin(), [&](const auto& part) { return make(part).release(); });
        return own(GEOSGeom_createCollection_r(handle, type, all.data(), static_cast<unsigned>(all.size())));
    }

    [[nodiscard]] Owned polygonsOf(std::span<const Region> regions, int type) const {
        return collectionOf(type, regions, [this](const Region& region) { return polygonOf(region); });
    }

    [[nodiscard]] Polygon pointsOf(const GEOSGeometry* line) const {
        const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(handle, line);
        Polygon points(static_cast<std::size_t>(GEOSGeomGetNumPoints_r(handle, line)));
        for (unsigned i = 0; i < points.size(); ++i) {
            GEOSCoordSeq_getXY_r(handle, sequence, i, &points[i].x, &points[i].y);
        }
        return points;
    }

    /// Lines and points that a cut leaves are dropped, as are rings with no area.
    [[nodiscard]] std::vector<Region> regionsIn(const Owned& geometry) const {
        std::vector<Region> regions;
        for (int index = 0; index < GEOSGetNumGeometries_r(handle, geometry.get()); ++index) {
            const GEOSGeometry* part = GEOSGetGeometryN_r(handle, geometry.get(), index);
            if (GEOSGeomTypeId_r(handle, part) != GEOS_POLYGON || GEOSisEmpty_r(handle, part) != 0) {
                continue;
            }
            Region region{ringOf(GEOSGetExteriorRing_r(handle, part))};
            for (int hole = 0; hole < GEOSGetNumInteriorRings_r(handle, part); ++hole) {
                if (const Polygon ring = ringOf(GEOSGetInteriorRingN_r(handle, part, hole)); ring.size() >= 3) {
                    region.holes.emplace_back(ring.rbegin(), ring.rend());
                }
            }
            if (region.outline.size() >= 3) {
                regions.push_back(std::move(region));
            }
        }
        return regions;
    }

    GEOSContextHandle_t handle = GEOS_init_r();

private:
    [[nodiscard]] Polygon ringOf(const GEOSGeometry* ring) const {
        return withCornersOnly(normalizedRing(pointsOf(ring)));
    }

    std::string m_error;
};

PolygonLibrary::PolygonLibrary() : m_context(std::make_unique<Context>()) {}
PolygonLibrary::~PolygonLibrary() = default;

std::vector<Region> PolygonLibrary::unionOf(std::span<const Region> regions) const {
    const Context& geos = *m_context;
    return geos.regionsIn(
        geos.own(GEOSUnaryUnion_r(geos.handle, geos.polygonsOf(regions, GEOS_GEOMETRYCOLLECTION).get())));
}

std::vector<Region> PolygonLibrary::unionOf(std::span<const Region> a, std::span<const Region> b) const {
    const Context& geos = *m_context;
    return geos.regionsIn(geos.own(GEOSUnion_r(geos.handle, geos.polygonsOf(a, GEOS_MULTIPOLYGON).get(),
                                               geos.polygonsOf(b, GEOS_MULTIPOLYGON).get())));
}

std::vector<Region> PolygonLibrary::partIn(const Region& region, const Box& box) const {
    const Context& geos = *m_context;
    const std::array corners = box.corners();
    return geos.regionsIn(geos.own(GEOSIntersection_r(geos.handle, geos.polygonOf(region).get(),
                                                      geos.polygonOf({{corners.begin(), corners.end()}}).get())));
}

std::vector<Polygon> PolygonLibrary::simplified(std::span<const Polygon> lines, double tolerance) const {
    const Context& geos = *m_context;
    const Context::Owned given = geos.collectionOf(GEOS_MULTILINESTRING, lines, [&](const Polygon& line) {
        return geos.own(GEOSGeom_createLineString_r(geos.handle, geos.sequenceOf(line, false)));
    });
    const Context::Owned result = geos.own(GEOSTopologyPreserveSimplify_r(geos.handle, given.get(), tolerance));
    std::vector<Polygon> simple(static_cast<std::size_t>(GEOSGetNumGeometries_r(geos.handle, result.get())));
    for (int index = 0; Polygon & line : simple) {
        line = geos.pointsOf(GEOSGetGeometryN_r(geos.handle, result.get(), index++));
    }
    return simple;
}

bool PolygonLibrary::isSound(const Region& region) const {
    bool hasArea = true;
    Region::forRings(region, [&](const Polygon& ring) { hasArea = hasArea && ring.size() >= 3; });
    return hasArea && GEOSisValid_r(m_context->handle, m_context->polygonOf(region).get()) == 1;
}

} // namespace graze::core
