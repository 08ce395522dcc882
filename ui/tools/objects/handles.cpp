#include "tools/objects/handles.h"

#include "geometry/trig.h"

namespace graze::ui {
namespace {

constexpr double stemLength = 24;   // screen px
constexpr double roomForSides = 36; // screen px that a side needs to have a handle in its middle

Qt::CursorShape cursorAlong(Vec2 way) {
    constexpr std::array byEighth{Qt::SizeHorCursor, Qt::SizeFDiagCursor, Qt::SizeVerCursor, Qt::SizeBDiagCursor};
    return byEighth[std::lround(angleOf(way) / 45) % 4];
}

/// Screen px by which the handles of a box of that size stand off it.
double asideFor(double width, double height, double zoom) {
    return std::min(width, height) * zoom < roomForSides * 0.7 ? 5 : 0;
}

/// Moves one end of a span to `to`, and keeps the other. `end` is -1 for its start, 1 for its end, 0 for neither.
void dragSpan(double& start, double& size, double end, double to, const std::function<double(double)>& tidy) {
    if (end != 0) {
        const double wanted = tidy(end > 0 ? to : size - to);
        start = end > 0 ? 0 : size - wanted;
        size = wanted;
    }
}

/// `put` writes the changed rect, which is turned by `angle` about its top left, into a scene.
void addRectHandles(std::vector<EditHandle>& handles, const Rect& rect, double angle, double zoom,
                    const std::function<void(Scene&, const Rect&)>& put) {
    const Vec2 turn = direction(angle);
    for (const Vec2 end : {Vec2{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, rightward, downward, leftward, upward}) {
        if ((end.x == 0 && rect.size.x * zoom < roomForSides) || (end.y == 0 && rect.size.y * zoom < roomForSides)) {
            continue;
        }
        const auto drag = [=](Scene& scene, Vec2 to, const Snapper& snapper) {
            const Vec2 own = turned((angle == 0 ? snapper.point(to) : to) - rect.at, {turn.x, -turn.y});
            const auto tidy = [&](double size) { return angle == 0 && size > 0 ? size : snapper.size(size); };
            Rect changed{{}, rect.size};
            dragSpan(changed.at.x, changed.size.x, end.x, own.x, tidy);
            dragSpan(changed.at.y, changed.size.y, end.y, own.y, tidy);
            put(scene, {rect.at + turned(changed.at, turn), changed.size});
        };
        const Vec2 own{rect.size.x * (end.x + 1) / 2, rect.size.y * (end.y + 1) / 2};
        const Vec2 outward = turned(end, turn);
        handles.push_back({{.at = rect.at + turned(own, turn),
                            .cursor = cursorAlong(outward),
                            .aside = outward * asideFor(rect.size.x, rect.size.y, zoom)},
                           drag});
    }
}

/// A handle on a stem from `root`, which turns the shape about `pivot`.
EditHandle turnHandle(int index, const Shape& shape, Vec2 pivot, Vec2 root, double zoom) {
    const double lead = angleOf(root - pivot) - shape.angle;
    const auto drag = [=](Scene& scene, Vec2 to, const Snapper& snapper) {
        Shape& changed = scene.objects.edit(index).shape;
        changed.angle = snapper.angle(angleOf(to - pivot) - lead);
        changed.at = pivot + turned(shape.at - pivot, direction(changed.angle - shape.angle));
    };
    return {{root + unit(root - pivot) * (stemLength / zoom), Qt::PointingHandCursor, Handle::Style::Turn, root}, drag};
}

/// A handle at `reach` along `way` from the shape's place, which sets one of its sizes to `factor` times that.
EditHandle sizeHandle(int index, const Shape& shape, Vec2 way, double reach, double factor, double& (*size)(Shape&)) {
    const auto drag = [=](Scene& scene, Vec2 to, const Snapper& snapper) {
        size(scene.objects.edit(index).shape) = snapper.size(dot(snapper.point(to) - shape.at, way) * factor);
    };
    return {{shape.at + way * reach, cursorAlong(way)}, drag};
}

std::vector<EditHandle> objectHandles(int index, const Shape& shape, double zoom) {
    std::vector<EditHandle> handles;
    const Vec2 ahead = direction(shape.angle);
    const auto own = [&](Vec2 point) { return shape.at + turned(point, ahead); };
    switch (shape.kind) {
    case ShapeKind::Rect:
    case ShapeKind::Capsule:
        addRectHandles(handles, {shape.at, shape.size}, shape.angle, zoom, [index](Scene& scene, const Rect& rect) {
            scene.objects.edit(index).shape.at = rect.at;
            scene.objects.edit(index).shape.size = rect.size;
        });
        handles.push_back(turnHandle(index, shape, own(shape.size / 2), own({shape.size.x / 2, 0}), zoom));
        break;
    case ShapeKind::Circle:
        for (const Vec2 way : {rightward, downward, leftward, upward}) {
            handles.push_back(
                sizeHandle(index, shape, way, shape.radius, 1, [](Shape& s) -> double& { return s.radius; }));
            handles.back().aside = way * asideFor(2 * shape.radius, infinity, zoom);
        }
        break;
    case ShapeKind::Spike:
        handles.push_back(
            sizeHandle(index, shape, ahead, shape.size.y, 1, [](Shape& s) -> double& { return s.size.y; }));
        for (const Vec2 way : {perpendicular(ahead), -perpendicular(ahead)}) {
            handles.push_back(
                sizeHandle(index, shape, way, shape.size.x / 2, 2, [](Shape& s) -> double& { return s.size.x; }));
        }
        handles.push_back(turnHandle(index, shape, shape.at, own({shape.size.y, 0}), zoom));
        break;
    case ShapeKind::Polygon:
    case ShapeKind::Polyline: {
        const Box box = Box::around(shape.points).grown(1);
        addOutlineHandles(handles, index, shape, zoom);
        handles.push_back(turnHandle(index, shape, own(box.centre()), own({box.centre().x, box.min.y}), zoom));
        break;
    }
    case ShapeKind::Point: break;
    }
    return handles;
}

void addHurtboxHandles(std::vector<EditHandle>& handles, int index, const Object& object, double zoom) {
    const std::size_t first = handles.size();
    const Vec2 at = object.shape.at;
    addRectHandles(handles, {at + object.hurtbox->at, object.hurtbox->size}, 0, zoom,
                   [=](Scene& scene, const Rect& rect) {
                       scene.objects.edit(index).hurtbox = Rect{rect.at - at, rect.size};
                   });
    for (EditHandle& handle : std::span(handles).subspan(first)) {
        handle.style = Handle::Style::Hurtbox;
        handle.aside = {};
    }
}

/// The handles of the selected object's hurtbox, path and doors.
void addRoleHandles(std::vector<EditHandle>& handles, const Document& document, const Camera& camera) {
    const int index = document.selection().objects.front();
    const Object& object = document.scene().objects[index];
    const MotionKind motion = kindOf(object.motion);
    if (isMover(motion) && object.shape.angle == 0) { // It collides upright, so turning it would only mislead.
        std::erase_if(handles, [](const EditHandle& handle) { return handle.style == Handle::Style::Turn; });
    }
    if (object.hurtbox && std::min(object.hurtbox->size.x, object.hurtbox->size.y) * camera.zoom >= roomForSides / 2) {
        addHurtboxHandles(handles, index, object, camera.zoom);
    }
    if (motion == MotionKind::Path) {
        addPathHandles(handles, index, object, camera.zoom);
    }
    if (!object.opens.empty() || !object.leadsTo.empty() ||
        (object.surface == Surface{.solid = false} && !isMover(motion) && !object.isMarker())) {
        handles.push_back(linkHandle(document.level(), index, camera));
    }
}

} // namespace

std::vector<EditHandle> handlesOf(const Document& document, const Camera& camera) {
    const double zoom = camera.zoom;
    const Scene& scene = document.scene();
    const Selection& selection = document.selection();
    std::vector<EditHandle> handles;
    if (selection.empty() && scene.world.bounds) {
        addRectHandles(handles, *scene.world.bounds, 0, zoom,
                       [](Scene& changed, const Rect& rect) { changed.world.bounds = rect; });
    } else if (selection.objects.size() == 1) {
        const Object& object = scene.objects[selection.objects.front()];
        if (object.visible && !object.locked) {
            handles = objectHandles(selection.objects.front(), object.shape, zoom);
            addRoleHandles(handles, document, camera);
        }
    }
    return handles;
}

} // namespace graze::ui
