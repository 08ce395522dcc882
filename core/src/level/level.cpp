#include "level/level.h"

#include "model/method_override.h"

namespace graze::core {
namespace {

constexpr double randomSpeed = 3; // px a tick, on each axis

Method methodOf(const Motion& motion) {
    const Method* chosen = chosenMethod(motion);
    return chosen != nullptr ? *chosen : (kindOf(motion) == MotionKind::Grid ? Method::Axis : Method::Swept);
}

/// The id that a motion refers to, or null.
const std::string* linkOf(const Motion& motion) {
    if (const auto* orbit = std::get_if<Orbit>(&motion)) {
        return &orbit->around;
    }
    const auto* recycle = std::get_if<Recycle>(&motion);
    return recycle != nullptr ? &recycle->runner : nullptr;
}

std::vector<int>& groupOf(Level::Groups& groups, MotionKind motion) {
    switch (motion) {
    case MotionKind::Bounce: return groups.bouncers;
    case MotionKind::Path: return groups.paths;
    case MotionKind::Recycle: return groups.recycled;
    default: return groups.players;
    }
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

Level::Level(Scene scene, const Level* previous)
    : m_scene(std::make_shared<const Scene>(std::move(scene))),
      m_objects(m_scene->objects, previous != nullptr ? &previous->m_objects : nullptr),
      m_random(static_cast<std::uint64_t>(m_scene->world.seed)) {
    prepareEdges();
    prepareTiles(previous);
    prepareBodies();
    resolveReferences();
}

void Level::prepareEdges() {
    const World& world = m_scene->world;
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
        groupOf(m_groups, body.motion).push_back(static_cast<int>(m_bodies.size()) - 1);
        body.method = methodOf(object.motion);
        body.marker = object.isMarker();
        body.solid = object.surface.solid && !body.marker && body.motion != MotionKind::Orbit &&
                     body.motion != MotionKind::Recycle;
        body.source = &object;
        body.hull = &m_objects.hullOf(index);
        if (const auto* bounce = std::get_if<Bounce>(&object.motion)) {
            // Braces fix the order of the two draws.
            body.startVelocity = bounce->velocity ? *bounce->velocity
                                                  : Vec2{m_random.between(-randomSpeed, randomSpeed),
                                                         m_random.between(-randomSpeed, randomSpeed)};
        }
        if (const auto* path = std::get_if<Path>(&object.motion)) {
            body.route = &m_routes.emplace_back(*path);
        }
        m_bodiesCanTouch = m_bodiesCanTouch || (!body.solid && !body.marker);
    });
}

void Level::resolveReferences() {
    std::optional<IdIndex> ids; // Most scenes never need it.
    const auto indexOf = [&](const std::string& id) {
        return (ids ? *ids : ids.emplace(m_scene->objects)).find(id).value_or(-1);
    };
    bool anyIgnores = false;
    m_objects.forActors([&](int index, const Object& object) {
        anyIgnores = anyIgnores || !object.ignores.empty();
        for (const std::string& door : object.opens) {
            m_doors.push_back(m_switches[index].emplace_back(indexOf(door)));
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
    if (anyIgnores) {
        m_tags = TagFilter(*m_scene);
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

const Surface& Level::surfaceOf(const Thing& thing) const {
    if (thing.isEdge()) {
        return edgeSurface;
    }
    return thing.isCell() ? tilesOf(thing.index)[thing.glyph].type.surface : m_scene->objects[thing.index].surface;
}

} // namespace graze::core
