#include "canvas/picking.h"
#include "geometry/trig.h"
#include "motions/path/path.h"
#include "tools/objects/handles.h"

// The handles that edit lists: a shape's points, a path's points, and a switch's doors.

namespace graze::ui {
namespace {

constexpr double roomToAdd = 28; // screen px that an edge needs to have a handle for a new point

/// A list of points, and where they lie in the world.
struct Chain {
    Polygon points;
    Vec2 origin;
    Vec2 turn{1, 0};
    bool closed = false;
    std::size_t fixed = 0; ///< How many points at the start cannot be edited.
    std::size_t fewest = 2;
    std::function<Vec2(Vec2, const Snapper&)> snap;
    std::function<void(Scene&, const Polygon&)> put;

    [[nodiscard]] Vec2 inWorld(Vec2 point) const { return origin + turned(point, turn); }
};

EditHandle pointHandle(const std::shared_ptr<const Chain>& chain, std::size_t index, Vec2 at, bool adds) {
    EditHandle handle{{at, Qt::CrossCursor, adds ? Handle::Style::Add : Handle::Style::Point}};
    const auto place = static_cast<std::ptrdiff_t>(index);
    handle.drag = [=](Scene& scene, Vec2 to, const Snapper& snapper) {
        Polygon points = chain->points;
        points.insert(points.begin() + place, adds ? 1 : 0, Vec2{});
        points[index] = turned(chain->snap(to, snapper) - chain->origin, {chain->turn.x, -chain->turn.y});
        chain->put(scene, points);
    };
    if (!adds && chain->points.size() > chain->fewest) {
        handle.remove = [=](Scene& scene) {
            Polygon points = chain->points;
            points.erase(points.begin() + place);
            chain->put(scene, points);
        };
    }
    return handle;
}

void addChain(std::vector<EditHandle>& handles, Chain own, double zoom) {
    const auto chain = std::make_shared<const Chain>(std::move(own));
    const Polygon& points = chain->points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 at = chain->inWorld(points[i]);
        const Vec2 next = chain->inWorld(points[(i + 1) % points.size()]);
        if (i >= chain->fixed) {
            handles.push_back(pointHandle(chain, i, at, false));
        }
        if (i + 1 == points.size() && !chain->closed) { // A handle past the last point extends the line.
            const Vec2 way = i > 0 ? unit(at - chain->inWorld(points[i - 1]), rightward) : rightward;
            handles.push_back(pointHandle(chain, i + 1, at + way * (roomToAdd * 0.7 / zoom), true));
        } else if (length(next - at) * zoom >= roomToAdd) {
            handles.push_back(pointHandle(chain, i + 1, (at + next) / 2, true));
        }
    }
}

} // namespace

void addOutlineHandles(std::vector<EditHandle>& handles, int index, const Shape& shape, double zoom) {
    const bool closed = shape.kind == ShapeKind::Polygon;
    addChain(handles,
             {shape.points, shape.at, direction(shape.angle), closed, 0, closed ? 3U : 2U,
              [](Vec2 to, const Snapper& snapper) { return snapper.point(to); },
              [index](Scene& scene, const Polygon& points) { scene.objects.edit(index).shape.points = points; }},
             zoom);
}

void addPathHandles(std::vector<EditHandle>& handles, int index, const Object& object, double zoom) {
    const auto& path = object.motion.as<Path>();
    const Box box = boundsOf(object.shape);
    Polygon points{Vec2{}};
    points.insert(points.end(), path.points.begin(), path.points.end());
    // Snap the object's box as it would lie at that point, not the point itself.
    const auto snap = [box](Vec2 to, const Snapper& snapper) {
        return box.centre() + snapper.shift(box, to - box.centre());
    };
    const auto put = [index](Scene& scene, const Polygon& changed) {
        scene.objects.edit(index).motion.as<Path>().points.assign(changed.begin() + 1, changed.end());
    };
    addChain(handles, {points, box.centre(), {1, 0}, path.loop && points.size() > 2, 1, 2, snap, put}, zoom);
}

EditHandle linkHandle(const std::shared_ptr<const Level>& level, int index, const Camera& camera) {
    const Box box = boundsOf(level->scene().objects[index].shape);
    const Vec2 root{box.max.x, box.centre().y};
    EditHandle handle{{root + rightward * (24 / camera.zoom), Qt::PointingHandCursor, Handle::Style::Link, root}};
    handle.drag = [=](Scene& scene, Vec2 to, const Snapper&) {
        const std::optional<int> door = objectAt(*level, nullptr, camera, to);
        if (door && *door != index) {
            const std::string id = scene.objects[*door].id;
            if (std::string& end = scene.objects.edit(index).leadsTo; !end.empty()) {
                end = id;
            } else if (std::vector<std::string>& opens = scene.objects.edit(index).opens; std::erase(opens, id) == 0) {
                opens.push_back(id);
            }
        }
    };
    return handle;
}

} // namespace graze::ui
