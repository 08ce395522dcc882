#include "analysis/audit/frame_geometry.h"

#include "model/limits.h"

namespace graze::core {

bool isWithinReach(Vec2 place) {
    constexpr double farthest = 4 * limits::coordinate; // px; a body may leave the largest level.
    return std::abs(place.x) <= farthest && std::abs(place.y) <= farthest;
}

FrameGeometry::FrameGeometry(const Level& ownLevel, const Frame& ownFrame, const FrameGeometry* before)
    : level(ownLevel), frame(ownFrame), m_poses(ownFrame.bodies.size()) {
    std::vector<BoxTree::Item> items;
    items.reserve(m_poses.size());
    for (int index = 0; index < bodyCount(); ++index) {
        const Body& body = level.bodies()[index];
        const BodyFrame& now = frame.bodies[index];
        if (body.marker || frame.isGone(body.object) || !isWithinReach(now.at) || !std::isfinite(now.angle)) {
            continue;
        }
        m_poses[index] = {body.hull, now.at};
        if (const double turn = turnOf(body.object); body.source->shape.kind != ShapeKind::Circle &&
                                                     turn != (isMover(body.motion) ? 0 : body.source->shape.angle)) {
            Shape shape = body.source->shape;
            shape.angle = turn;
            m_turned.reserve(m_poses.size()); // Poses point into it.
            m_poses[index].hull = &m_turned.emplace_back(shape);
        }
        Box box = m_poses[index].bounds();
        if (const auto was =
                before != nullptr && !now.teleported ? before->find(Thing::object(body.object)) : std::nullopt) {
            box = box.joined(was->shape.bounds());
        }
        items.push_back({box, static_cast<std::uint32_t>(index)});
    }
    m_tree = BoxTree(std::move(items));
}

bool FrameGeometry::isRunning(int body) const {
    const Body& own = level.bodies()[body];
    return isMover(own.motion) && !own.marker && !frame.isGone(own.object);
}

Obstacle FrameGeometry::obstacleOf(int body) const {
    const Body& own = level.bodies()[body];
    return {Thing::object(own.object), m_poses[body], &own.source->surface, body};
}

std::optional<Obstacle> FrameGeometry::find(const Thing& thing) const {
    const Scene& scene = level.scene();
    if (thing.isCell()) {
        const Layer& layer = scene.layers[thing.index];
        if (thing.glyph == emptyGlyph || layer.cells.at(thing.cell) != thing.glyph) {
            return std::nullopt;
        }
        const TileSet::Tile& tile = level.tilesOf(thing.index)[thing.glyph];
        return Obstacle{thing, {&tile.hull, layer.placeOf(thing.cell)}, &tile.type.surface};
    }
    if (thing.isEdge()) {
        std::optional<Obstacle> found;
        if (const std::optional<Rect>& bounds = scene.world.bounds) {
            for (const Vec2 corner : {bounds->box().min, bounds->box().max}) {
                level.forStill(Box::at(corner), [&](const Obstacle& still) {
                    if (still.thing == thing) {
                        found = still;
                    }
                });
            }
        }
        return found;
    }
    if (thing.index >= scene.objects.size() || frame.isGone(thing.index)) {
        return std::nullopt;
    }
    if (const int body = level.bodyOf(thing.index); body >= 0) {
        return isPlaced(body) ? std::optional(obstacleOf(body)) : std::nullopt;
    }
    const Object& object = scene.objects[thing.index];
    if (object.isMarker()) {
        return std::nullopt;
    }
    return Obstacle{thing, {&level.objects().hullOf(thing.index), object.shape.at}, &object.surface};
}

double FrameGeometry::turnOf(int object) const {
    const int body = level.bodyOf(object);
    const Shape& shape = body >= 0 ? level.bodies()[body].source->shape : level.scene().objects[object].shape;
    if (shape.kind == ShapeKind::Circle) {
        return 0;
    }
    if (body < 0) {
        return shape.angle;
    }
    const BodyFrame& own = frame.bodies[body];
    return isMover(level.bodies()[body].motion) && !own.recorded ? 0 : own.angle;
}

Meeting FrameGeometry::meeting(int body, const Obstacle& other) const {
    return meetingOf(level, body, other,
                     {.otherIsGone = other.thing.isObject() && frame.isGone(other.thing.index),
                      .moverIsRecorded = frame.bodies[body].recorded,
                      .otherIsRecorded = other.body >= 0 && frame.bodies[other.body].recorded});
}

bool FrameGeometry::leads(int body, int other) const {
    return other < 0 || !isRunning(other) || leadsContact(level, body, other);
}

Separation apartOf(const Placed& mover, const Placed& obstacle, double reach) {
    Separation least;
    mover.forPieces(obstacle.bounds().grown(reach), [&](const Convex& own) {
        obstacle.forPieces(own.bounds().grown(reach), [&](const Convex& piece) {
            if (const Separation apart = separation(own, piece);
                apart.distance <= reach && apart.distance < least.distance) {
                least = apart;
            }
        });
    });
    return least;
}

} // namespace graze::core
