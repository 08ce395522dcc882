#include "level/level.h"

#include "geometry/trig.h"
#include <set>

namespace graze::core {
namespace {

Method methodOf(const Motion& motion) {
    const Method* chosen = chosenMethod(motion);
    return chosen != nullptr ? *chosen : typeOf(kindOf(motion)).method;
}

std::vector<int>& groupOf(Level::Groups& groups, MotionRole role) {
    switch (role) {
    case MotionRole::Kinematic: return groups.kinematic;
    case MotionRole::Npc: return groups.npcs;
    case MotionRole::Bouncer: return groups.bouncers;
    case MotionRole::Prop: return groups.props;
    case MotionRole::Player:
    case MotionRole::None: break;
    }
    GRAZE_ASSERT(role == MotionRole::Player);
    return groups.players;
}

Hull edgesOf(const Shape& polygon) {
    Outline outline = outlineOf(polygon);
    outline.points.push_back(outline.points.front());
    outline.closed = false;
    return Hull(std::span(&outline, 1));
}

Box beyond(const Box& world, Side side) {
    Box box = Box::at({}).grown(1e9);
    switch (side) {
    case Side::Left: box.max.x = world.min.x; break;
    case Side::Right: box.min.x = world.max.x; break;
    case Side::Top: box.max.y = world.min.y; break;
    case Side::Bottom: box.min.y = world.max.y; break;
    }
    return box;
}

} // namespace

const Surface Level::edgeSurface{};

Level::Level(Scene scene, const Level* previous)
    : m_scene(std::make_shared<const Scene>(std::move(scene))),
      m_objects(m_scene->objects, previous != nullptr ? &previous->m_objects : nullptr),
      m_random(static_cast<std::uint64_t>(m_scene->world.seed)),
      m_tags(*m_scene, m_objects) {
    const bool hasCells = std::ranges::any_of(m_scene->layers, [](const Layer& own) { return own.cells.filled() > 0; });
    m_stillBounds = hasCells ? Box::at({}).grown(infinity) : m_objects.stillBounds();
    prepareEdges();
    prepareTiles(previous);
    prepareBodies();
    prepareMechanics();
    resolveReferences(previous);
}

void Level::prepareEdges() {
    const World& world = m_scene->world;
    m_withinEdges = world.bounds ? world.bounds->box().grown(-touchTolerance) : Box::at({}).grown(infinity);
    for (const Side side : allSides) {
        if (world.bounds && world.hasEdge(side, EdgeKind::Solid)) {
            m_edges.push_back({side, Hull(beyond(world.bounds->box(), side))});
        }
    }
}

void Level::prepareTiles(const Level* previous) {
    std::vector<std::shared_ptr<const TileSet>> known;
    if (previous != nullptr && previous->scene().tileTypes == m_scene->tileTypes) {
        known = previous->m_tileSets;
    }
    for (const Layer& layer : m_scene->layers) {
        auto found = std::ranges::find(known, layer.cellSize, &TileSet::cellSize);
        if (found == known.end()) {
            found = known.insert(found, std::make_shared<TileSet>(*m_scene->tileTypes, layer.cellSize));
        }
        m_tileSets.push_back(*found);
    }
}

void Level::prepareBodies() {
    m_objects.forActors([&](int index, const Object& object) {
        if (!object.isBody()) {
            return;
        }
        Body& body = m_bodies.emplace_back();
        body.object = index;
        body.motion = kindOf(object.motion);
        const MotionType& type = typeOf(body.motion);
        groupOf(m_groups, roleOf(body.motion)).push_back(static_cast<int>(m_bodies.size()) - 1);
        body.method = methodOf(object.motion);
        body.marker = object.isMarker();
        body.solid =
            object.surface.solid && !body.marker && !type.onRails && !isProp(body.motion) && !isNpc(body.motion);
        body.source = &object;
        body.steepestFloor = type.gait != nullptr ? direction(type.gait(object.motion).maxSlope) : Vec2{};
        body.hull = &m_objects.hullOf(index);
        body.box = body.hull->bounds();
        if (type.startVelocity != nullptr) {
            body.startVelocity = type.startVelocity(object.motion, m_random);
        }
        GRAZE_ASSERT(isKinematic(body.motion) == (type.waypoints != nullptr));
        if (type.waypoints != nullptr) {
            body.route = &m_routes.emplace_back(type.waypoints(object.motion));
            const bool isCutUp = object.shape.kind == ShapeKind::Polygon && !body.hull->isConvex();
            body.rim = isCutUp ? &m_rims.emplace_back(edgesOf(object.shape)) : body.hull;
        }
        m_doors.insert(m_doors.end(), isNpc(body.motion) ? 1 : 0, index);
        m_bodiesCanTouch = m_bodiesCanTouch || (!body.solid && !body.marker);
    });
}

void Level::prepareMechanics() {
    std::set<std::string> names;
    const auto note = [&](const Surface& surface) {
        m_hasMechanics = m_hasMechanics || surface.hasMechanics();
        m_hasConveyors = m_hasConveyors || surface.conveyor;
        if (!surface.pickup.empty()) {
            names.insert(surface.pickup);
        }
    };
    std::ranges::for_each(*m_scene->tileTypes, note, &TileType::surface);
    m_objects.forActors([&](int index, const Object& object) {
        if (!object.hasMechanics() || object.isMarker()) {
            return;
        }
        m_hasMechanics = true;
        note(object.surface);
        std::ranges::for_each(object.needs, [&](const auto& need) { names.insert(need.first); });
        if (object.surface.canVanish() || object.isLockedDoor()) {
            m_doors.push_back(index);
        }
    });
    m_pickupNames.assign(names.begin(), names.end());
}

/// Nothing unless that object was referred to, and is still in that place.
std::optional<int> Level::placeOfReferred(const std::string& id, const ObjectList& objects) const {
    const auto found = m_referred.find(id);
    const int index = found != m_referred.end() ? found->second : -1;
    return index >= 0 && index < objects.size() && objects[index].id == id ? std::optional(index) : std::nullopt;
}

void Level::resolveReferences(const Level* previous) {
    const ObjectList& objects = m_scene->objects;
    std::optional<IdIndex> ids; // Most scenes and most edits never need it.
    const auto indexOf = [&](const std::string& id) {
        const std::optional<int> known = previous != nullptr ? previous->placeOfReferred(id, objects) : std::nullopt;
        return m_referred[id] = known ? *known : (ids ? *ids : ids.emplace(objects)).find(id).value_or(-1);
    };
    m_objects.forActors([&](int index, const Object& object) {
        for (const std::string& door : object.opens) {
            m_doors.push_back(m_switches[index].emplace_back(indexOf(door)));
        }
        if (const int target = object.leadsTo.empty() ? -1 : indexOf(object.leadsTo); target >= 0) {
            m_portals[index] = target;
        }
    });
    std::ranges::sort(m_doors);
    m_doors.erase(std::unique(m_doors.begin(), m_doors.end()), m_doors.end());
    for (auto& [lever, opened] : m_switches) {
        std::ranges::transform(opened, opened.begin(), [&](int object) { return doorOf(object); });
    }
    for (Body& body : m_bodies) {
        const std::string* link = linkOf(body.source->motion);
        body.link = link != nullptr ? indexOf(*link) : -1;
        body.door = doorOf(body.object);
    }
}

int Level::bodyOf(int object) const {
    const auto found = std::ranges::lower_bound(m_bodies, object, {}, &Body::object);
    return found != m_bodies.end() && found->object == object ? static_cast<int>(found - m_bodies.begin()) : -1;
}

int Level::doorOf(int object) const {
    const auto found = std::ranges::lower_bound(m_doors, object);
    return found != m_doors.end() && *found == object ? static_cast<int>(found - m_doors.begin()) : -1;
}

std::span<const int> Level::doorsOpenedBy(int object) const {
    const auto found = m_switches.find(object);
    return found != m_switches.end() ? found->second : std::span<const int>();
}

std::size_t Level::pickupIndexOf(const std::string& name) const {
    const auto found = std::ranges::lower_bound(m_pickupNames, name);
    GRAZE_ASSERT(found != m_pickupNames.end() && *found == name);
    return static_cast<std::size_t>(found - m_pickupNames.begin());
}

const Counts& Level::needsOf(const Thing& thing) const {
    static const Counts nothing;
    const bool mayNeed = m_hasMechanics && thing.isObject() && !m_scene->objects[thing.index].isMarker();
    return mayNeed ? m_scene->objects[thing.index].needs : nothing;
}

bool Level::isHeld(std::span<const std::int64_t> held, const Counts& needs) const {
    return std::ranges::all_of(needs, [&](const auto& need) { return held[pickupIndexOf(need.first)] >= need.second; });
}

Box Level::boundsOf(const Thing& thing) const {
    GRAZE_ASSERT(!thing.isEdge());
    if (thing.isCell()) {
        return tilesOf(thing.index)[thing.glyph].hull.bounds().movedBy(
            m_scene->layers[thing.index].placeOf(thing.cell));
    }
    const Shape& shape = m_scene->objects[thing.index].shape;
    return shape.kind == ShapeKind::Point ? Box::at(shape.at)
                                          : m_objects.hullOf(thing.index).bounds().movedBy(shape.at);
}

const Surface& Level::surfaceOf(const Thing& thing) const {
    if (thing.isEdge()) {
        return edgeSurface;
    }
    return thing.isCell() ? tilesOf(thing.index)[thing.glyph].type.surface : m_scene->objects[thing.index].surface;
}

} // namespace graze::core
