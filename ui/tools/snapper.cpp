#include "tools/snapper.h"

#include "document/object_edits.h"
#include "geometry/trig.h"

namespace graze::ui {
namespace {

constexpr double snapDistance = 6;         // screen px
constexpr double surfaceSnapDistance = 12; // screen px
constexpr double neighbourhood = 60;       // screen px round a box in which neighbours count

double signedAngle(double degrees) {
    const double wrapped = wrappedAngle(degrees);
    return wrapped > 180 ? wrapped - 360 : wrapped;
}

using Approaches = std::vector<Approach>;

/// The closest point of `shape`. From inside, that may lie on a seam with another solid, so the closest from each of
/// the four sides is added.
Approaches surfacesNear(Vec2 point, const Placed& shape, double reach) {
    Approaches found{approach(Convex::circle(point, 0), shape, reach)};
    if (const Box box = shape.bounds(); found.front().apart.distance <= 0) {
        for (const Vec2 side : {Vec2{box.min.x - 1, point.y},
                                {box.max.x + 1, point.y},
                                {point.x, box.min.y - 1},
                                {point.x, box.max.y + 1}}) {
            Approach& surface = found.emplace_back(approach(Convex::circle(side, 0), shape, reach + 1));
            surface.apart.distance = surface.apart.distance == infinity ? infinity : length(surface.point - point);
        }
    }
    return found;
}

bool isInSolid(const Level& level, Vec2 point, const std::function<bool(const Obstacle&)>& counts) {
    bool inside = false;
    level.forStill(Box::at(point), [&](const Obstacle& obstacle) {
        inside = inside || (counts(obstacle) && contains(obstacle.shape, point));
    });
    return inside;
}

} // namespace

Snapper::Snapper(const ToolContext& context, Qt::KeyboardModifiers modifiers, std::span<const int> moving)
    : m_level(*context.document.level()),
      m_grid(context.gridLayer()),
      m_zoom(context.camera.zoom),
      m_settings(modifiers.testFlag(Qt::ControlModifier) ? SnapSettings{false, false, false} : context.snapping),
      m_moving(moving) {}

double Snapper::correctionAlong(const Box& box, Vec2 axis, std::span<const Box> neighbours) const {
    const std::array sides{dot(box.min, axis), dot(box.max, axis)};
    double best = infinity;
    const auto offer = [&](double shift, double reach) {
        best = std::abs(shift) * m_zoom <= reach && std::abs(shift) < std::abs(best) ? shift : best;
    };
    for (const Box& neighbour : neighbours) {
        for (const double side : sides) {
            offer(dot(neighbour.min, axis) - side, snapDistance);
            offer(dot(neighbour.max, axis) - side, snapDistance);
        }
    }
    if (best == infinity && m_settings.grid) {
        const double cell = dot(m_grid.cellSize, axis);
        const double origin = dot(m_grid.offset, axis);
        for (const double side : sides) {
            offer(origin + std::round((side - origin) / cell) * cell - side,
                  std::min(snapDistance, cell * m_zoom * 0.3));
        }
    }
    if (best != infinity) {
        return best;
    }
    return m_settings.pixels ? std::round(sides[0]) - sides[0] : 0;
}

Vec2 Snapper::correction(const Box& box) const {
    std::vector<Box> neighbours;
    if (m_settings.neighbours) {
        const Box region = box.grown(neighbourhood / m_zoom);
        const auto offer = [&](int index, const Object& object, const Hull& hull) {
            const Box own = hull.bounds().movedBy(object.shape.at);
            // A slanted shape's box has no side that anyone would want to line up with.
            if (object.visible && own.meets(region) && std::fmod(object.shape.angle, 90) == 0 &&
                !std::ranges::binary_search(m_moving, index)) {
                neighbours.push_back(own);
            }
        };
        m_level.objects().forStill(region, offer);
        for (const Body& body : m_level.bodies()) {
            offer(body.object, *body.source, *body.hull);
        }
    }
    return {correctionAlong(box, rightward, neighbours), correctionAlong(box, downward, neighbours)};
}

Vec2 Snapper::shift(const Box& box, Vec2 wanted) const {
    // Adding and taking off the pointer's fraction leaves noise, which would end up in the file.
    constexpr double stepsPerPixel = 1 << 24;
    const Vec2 move = wanted + correction(box.movedBy(wanted));
    return {std::round(move.x * stepsPerPixel) / stepsPerPixel, std::round(move.y * stepsPerPixel) / stepsPerPixel};
}

double Snapper::size(double wanted) const {
    return m_settings.pixels ? std::max(1.0, std::round(wanted)) : std::max(0.01, wanted);
}

double Snapper::angle(double wanted) const {
    constexpr double step = 15;
    constexpr double reach = 3; // degrees
    const double nearest = std::round(wanted / step) * step;
    if (m_settings.grid && std::abs(nearest - wanted) <= reach) {
        return signedAngle(nearest);
    }
    return signedAngle(m_settings.pixels ? std::round(wanted) : wanted);
}

bool Snapper::attracts(const Obstacle& obstacle) const {
    const Scene& scene = m_level.scene();
    const Thing& thing = obstacle.thing;
    if (thing.isObject() &&
        (!scene.objects[thing.index].visible || std::ranges::binary_search(m_moving, thing.index))) {
        return false;
    }
    return obstacle.surface->solid && (!thing.isCell() || scene.layers[thing.index].visible);
}

bool Snapper::stand(Shape& spike) const {
    constexpr double clearance = 1e-3; // px in front of a face that must be free
    const double reach = std::min(surfaceSnapDistance / m_zoom, 4 * spike.size.y);
    const auto counts = [this](const Obstacle& obstacle) { return attracts(obstacle); };
    Approach best;
    Thing ground;
    m_level.forStill(Box::at(spike.at).grown(reach), [&](const Obstacle& obstacle) {
        for (const Approach& surface :
             counts(obstacle) ? surfacesNear(spike.at, obstacle.shape, reach) : Approaches{}) {
            if (std::abs(surface.apart.distance) < std::min(reach, std::abs(best.apart.distance)) &&
                !isInSolid(m_level, surface.point + surface.apart.normal * clearance, counts)) {
                best = surface;
                ground = obstacle.thing;
            }
        }
    });
    if (!m_settings.neighbours || best.apart.distance == infinity) {
        return false;
    }
    const Vec2 normal = best.apart.normal;
    const Shape* circle = ground.isObject() ? &m_level.scene().objects[ground.index].shape : nullptr;
    if (circle != nullptr && circle->kind == ShapeKind::Circle) {
        // Sunk until the base's corners meet the curve, so that no gap shows under them.
        const double half = std::min(spike.size.x / 2, circle->radius);
        placeRound(spike, circle->at, angle(angleOf(normal)), std::sqrt(circle->radius * circle->radius - half * half));
        return true;
    }
    spike.angle = signedAngle(angleOf(normal));
    spike.at = best.point;
    if (isAxisAligned(normal)) { // The same place, free of the rounding that finding it left.
        const Vec2 tidy{std::round(best.point.x * 1e6) / 1e6, std::round(best.point.y * 1e6) / 1e6};
        spike.at = normal.x == 0 ? Vec2{point(tidy).x, tidy.y} : Vec2{tidy.x, point(tidy).y};
    }
    return true;
}

} // namespace graze::ui
