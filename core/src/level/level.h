#pragma once

#include "level/object_index.h"
#include "level/route.h"
#include "level/tag_filter.h"
#include "level/tile_set.h"
#include "model/random.h"

#include <deque>

namespace graze::core {

/// A thing in its place, as a query finds it.
struct Obstacle {
    Thing thing;
    Placed shape;
    const Surface* surface = nullptr;
    int body = -1; ///< Its index among the bodies, if it is one.
};

/// What never changes about an object that has a motion.
struct Body {
    int object = 0;
    MotionKind motion = MotionKind::Still;
    Method method = Method::Swept;
    bool solid = false;
    bool marker = false;
    int link = -1; ///< The object that its `MotionLink` names.
    int door = -1; ///< Its index among the doors, if it is one.
    const Object* source = nullptr;
    const Hull* hull = nullptr;   ///< Upright for a mover.
    Box box;                      ///< The hull's bounds, kept here since a crowd's tick reads little else of it.
    const Route* route = nullptr; ///< Of a kinematic body.

    /// Of a kinematic body: the hull or, if that is a polygon in pieces, its edges. It pushes with these, since how it
    /// was cut up must not show.
    const Hull* rim = nullptr;

    Vec2 startVelocity;
    Vec2 steepestFloor; ///< The direction of its `Gait::maxSlope`, if it has a gait.

    /// A mover as the one convex piece that it is.
    [[nodiscard]] Convex shapeAt(Vec2 at) const { return hull->firstPiece().movedBy(at); }
    [[nodiscard]] Box boundsAt(Vec2 at) const { return box.movedBy(at); }
};

/// Where `Level::forStill` would find nothing, as far as two boxes tell. A crowd asks it for every body.
struct OpenSpace {
    Box within;
    Box outside;

    [[nodiscard]] bool holds(const Box& box) const {
        return (outside.empty() || !meet(outside, box)) && within.contains(box);
    }
    [[nodiscard]] OpenSpace narrowed(double by) const { return {within.grown(-by), outside.grown(by)}; }
};

/// A sound scene made ready for queries. It never changes, so runs, views and threads share it.
class Level {
public:
    /// Takes over from `previous` whatever the edit between them left alone.
    explicit Level(Scene scene, const Level* previous = nullptr);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

    [[nodiscard]] const Scene& scene() const { return *m_scene; }
    [[nodiscard]] const std::shared_ptr<const Scene>& sharedScene() const { return m_scene; }
    [[nodiscard]] const ObjectIndex& objects() const { return m_objects; }
    [[nodiscard]] const TileSet& tilesOf(int layer) const { return *m_tileSets[layer]; }
    [[nodiscard]] const TagFilter& tags() const { return m_tags; }

    /// In scene order.
    [[nodiscard]] std::span<const Body> bodies() const { return m_bodies; }

    /// The indices of the bodies of each `MotionRole`, in order, so that a tick need not look through a crowd for them.
    struct Groups {
        std::vector<int> kinematic;
        std::vector<int> npcs;
        std::vector<int> players;
        std::vector<int> bouncers;
        std::vector<int> props;
    };
    [[nodiscard]] const Groups& groups() const { return m_groups; }

    /// An object's index among the bodies, or -1.
    [[nodiscard]] int bodyOf(int object) const;

    /// Whether any two bodies could meet without blocking each other.
    [[nodiscard]] bool bodiesCanTouch() const { return m_bodiesCanTouch; }

    /// The objects that can leave the scene, in scene order: what a switch opens, a lock holds or a player takes.
    [[nodiscard]] std::span<const int> doors() const { return m_doors; }

    /// An object's index among the doors, or -1.
    [[nodiscard]] int doorOf(int object) const;

    /// The indices among the doors of those that `object` opens.
    [[nodiscard]] std::span<const int> doorsOpenedBy(int object) const;

    /// Whether any object or tile type `hasMechanics`. Most of a tick's work on them is spared if not.
    [[nodiscard]] bool hasMechanics() const { return m_hasMechanics; }
    [[nodiscard]] bool hasConveyors() const { return m_hasConveyors; }

    /// The names that pickups give or that something needs, in order.
    [[nodiscard]] std::span<const std::string> pickupNames() const { return m_pickupNames; }
    [[nodiscard]] std::size_t pickupIndexOf(const std::string& name) const;

    [[nodiscard]] const Counts& needsOf(const Thing& thing) const;

    /// `held` is as `pickupNames`.
    [[nodiscard]] bool isHeld(std::span<const std::int64_t> held, const Counts& needs) const;

    /// The object that each portal leads to, by object.
    [[nodiscard]] const std::map<int, int>& portals() const { return m_portals; }

    /// The box of a cell, or of an object as it is placed.
    [[nodiscard]] Box boundsOf(const Thing& thing) const;

    /// The random stream, after the bouncers have drawn their velocities from it.
    [[nodiscard]] const Random& random() const { return m_random; }

    [[nodiscard]] const Surface& surfaceOf(const Thing& thing) const;

    /// Calls `visit(obstacle)` for each solid world edge, cell and object without a motion whose box meets `region`,
    /// in no order. Markers are left out.
    template <class Visit>
    void forStill(const Box& region, Visit&& visit) const {
        forEdgesAndCells(region, visit);
        m_objects.forStill(region, [&](int index, const Object& object, const Hull& hull) {
            if (!object.isMarker()) {
                visit(Obstacle{Thing::object(index), {&hull, object.shape.at}, &object.surface});
            }
        });
    }

    [[nodiscard]] OpenSpace openSpace() const { return {m_withinEdges, m_stillBounds}; }

    /// As `forStill`, without the objects.
    template <class Visit>
    void forEdgesAndCells(const Box& region, Visit&& visit) const {
        for (const Edge& edge : m_withinEdges.contains(region) ? std::span<const Edge>() : m_edges) {
            if (edge.hull.bounds().meets(region)) {
                visit(Obstacle{Thing::edge(edge.side), {&edge.hull, {}}, &edgeSurface});
            }
        }
        for (int index = 0; index < std::ssize(m_tileSets); ++index) {
            const Layer& layer = m_scene->layers[index];
            const TileSet& tiles = *m_tileSets[index];
            layer.cells.forCells(tiles.cellsNear(layer, region), [&](Cell cell, Glyph glyph) {
                const TileSet::Tile& tile = tiles[glyph];
                visit(Obstacle{Thing::tile(index, cell, glyph), {&tile.hull, layer.placeOf(cell)}, &tile.type.surface});
            });
        }
    }

private:
    /// A solid world edge is a box too large to get round.
    struct Edge {
        Side side;
        Hull hull;
    };
    static const Surface edgeSurface;

    void prepareEdges();
    void prepareTiles(const Level* previous);
    void prepareBodies();
    void prepareMechanics();
    void resolveReferences(const Level* previous);
    [[nodiscard]] std::optional<int> placeOfReferred(const std::string& id, const ObjectList& objects) const;

    std::shared_ptr<const Scene> m_scene;
    ObjectIndex m_objects;
    Random m_random;
    std::vector<Edge> m_edges;
    Box m_withinEdges;
    Box m_stillBounds; ///< Round the still objects; round everything if there are cells.
    std::vector<std::shared_ptr<const TileSet>> m_tileSets; ///< By layer.
    TagFilter m_tags;
    std::vector<Body> m_bodies;
    Groups m_groups;
    std::deque<Route> m_routes;
    std::deque<Hull> m_rims;
    bool m_bodiesCanTouch = false;
    bool m_hasMechanics = false;
    bool m_hasConveyors = false;
    std::vector<std::string> m_pickupNames;
    std::map<int, int> m_portals;
    std::vector<int> m_doors;
    std::map<int, std::vector<int>> m_switches;
    std::map<std::string_view, int> m_referred; ///< The objects that others name.
};

} // namespace graze::core
