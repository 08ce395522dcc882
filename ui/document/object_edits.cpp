#include "document/object_edits.h"

#include "document/tile_type_edits.h"
#include "geometry/trig.h"
#include "model/motion_type.h"
#include "motions/orbit/orbit.h"
#include "motions/path/path.h"
#include "motions/recycle/recycle.h"
#include "query/hints.h"

#include <set>

namespace graze::ui {
namespace {

using Renames = std::map<std::string, std::string>;

std::set<std::string> takenIds(const Scene& scene) {
    std::set<std::string> ids{std::string(boundsId)};
    scene.objects.forEach([&](int, const Object& object) { ids.insert(object.id); });
    for (const Layer& layer : scene.layers) {
        ids.insert(layer.id);
    }
    return ids;
}

/// Hands out ids that a scene does not have yet.
class IdSource {
public:
    explicit IdSource(const Scene& scene) : m_taken(takenIds(scene)) {}

    std::string take(const std::string& wanted) {
        const std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
        int& number = m_numbers.try_emplace(stem, 2).first->second;
        std::string id = wanted;
        while (!m_taken.insert(id).second) {
            id = stem + std::to_string(number++);
        }
        return id;
    }

private:
    std::set<std::string> m_taken;
    std::map<std::string, int> m_numbers;
};

void redirect(Object& object, const Renames& renames) {
    const auto follow = [&](std::string& id) {
        if (const auto found = renames.find(id); found != renames.end()) {
            id = found->second;
        }
    };
    std::ranges::for_each(object.opens, follow);
    std::ranges::for_each(object.ignores, follow);
    follow(object.leadsTo);
    if (std::string* link = linkOf(object.motion)) {
        follow(*link);
    }
}

/// Edits only the objects that `change` really changes, so that the rest stay shared.
void changeReferrers(Scene& scene, const std::function<void(Object&)>& change) {
    const ObjectList before = scene.objects;
    before.forEach([&](int index, const Object& object) {
        if (object.isActor()) {
            Object changed = object;
            change(changed);
            if (changed != object) {
                scene.objects.edit(index) = std::move(changed);
            }
        }
    });
}

bool isCircle(const Object& object) {
    return object.shape.kind == ShapeKind::Circle;
}

void dropBrokenReferences(Scene& scene) {
    // An object that loses its motion may break a link to itself in turn, as a runner does that of its spikes.
    for (bool dropped = true; std::exchange(dropped, false);) {
        const ObjectList objects = scene.objects;
        const IdIndex ids(objects);
        changeReferrers(scene, [&](Object& object) {
            std::erase_if(object.opens, [&](const std::string& door) { return !ids.find(door); });
            if (const MotionLink* link = typeOf(kindOf(object.motion)).link) {
                if (const std::optional<int> target = ids.find(link->id(object.motion));
                    !target || !link->accepts(objects[*target])) {
                    object.motion = {};
                    dropped = true;
                }
            }
        });
    }
}

Shape shapeInBox(ShapeKind kind, const Box& box) {
    Shape shape = Shape::of(kind);
    const Vec2 size = box.size();
    shape.at = box.min;
    switch (kind) {
    case ShapeKind::Rect:
    case ShapeKind::Capsule: shape.size = size; break;
    case ShapeKind::Circle: shape.radius = std::min(size.x, size.y) / 2; [[fallthrough]];
    case ShapeKind::Point: shape.at = box.centre(); break;
    case ShapeKind::Spike:
        shape.at = {box.centre().x, box.max.y};
        shape.size = size;
        break;
    case ShapeKind::Polygon:
    case ShapeKind::Polyline: shape.points = {{0, 0}, {0, size.y}, size, {size.x, 0}}; break;
    }
    return shape;
}

} // namespace

Scene newScene() {
    Scene scene;
    scene.world.bounds = Rect{{0, 0}, {800, 600}};
    scene.layers.emplace_back().id = "ground";
    return scene;
}

std::string freeId(const Scene& scene, const std::string& stem) {
    const bool taken = scene.objects.find(stem) || scene.findLayer(stem) || stem == boundsId;
    return taken ? IdSource(scene).take(stem) : stem;
}

int addObject(Draft& draft, Object object) {
    const int index = draft.scene.objects.size();
    object.id = freeId(draft.scene, object.id);
    draft.scene.objects.append(std::move(object));
    draft.selection = {{index}};
    return index;
}

int addLayer(Draft& draft) {
    std::vector<Layer>& layers = draft.scene.layers;
    Layer layer;
    layer.id = freeId(draft.scene, "layer");
    layer.cellSize = layers.empty() ? layer.cellSize : layers.back().cellSize;
    layers.push_back(std::move(layer));
    draft.selection = {{}, static_cast<int>(layers.size()) - 1};
    return draft.selection.layer;
}

int layerToPaintOn(Draft& draft, int active) {
    if (active < 0 || !draft.scene.layers[active].imported) {
        return active < 0 ? addLayer(draft) : active;
    }
    const Layer under = draft.scene.layers[active];
    const auto own =
        std::find_if(draft.scene.layers.begin() + active, draft.scene.layers.end(), [&](const Layer& layer) {
            return !layer.imported && !layer.locked && layer.visible && layer.cellSize == under.cellSize &&
                   layer.offset == under.offset;
        });
    if (own != draft.scene.layers.end()) {
        draft.selection = {{}, static_cast<int>(own - draft.scene.layers.begin())};
        return draft.selection.layer;
    }
    const int added = addLayer(draft);
    draft.scene.layers[added].cellSize = under.cellSize;
    draft.scene.layers[added].offset = under.offset;
    return added;
}

void deleteSelection(Draft& draft) {
    const Selection selection = std::exchange(draft.selection, {});
    if (selection.hasCells()) {
        draft.scene.layers[selection.layer].cells.fill(selection.cells, emptyGlyph);
    } else if (selection.layer >= 0) {
        draft.scene.layers.erase(draft.scene.layers.begin() + selection.layer);
    } else if (selection.tileType != emptyGlyph) {
        removeTileType(draft.scene, selection.tileType);
    }
    Renames lost; // Portals to them lead nowhere from now on.
    std::ranges::for_each(selection.objects, [&](int index) { lost[draft.scene.objects[index].id]; });
    changeReferrers(draft.scene,
                    [&](Object& object) { object.leadsTo = lost.contains(object.leadsTo) ? "" : object.leadsTo; });
    std::for_each(selection.objects.rbegin(), selection.objects.rend(),
                  [&](int index) { draft.scene.objects.erase(index); });
    dropBrokenReferences(draft.scene);
}

void addCopies(Draft& draft, std::vector<Object> objects, Vec2 shift) {
    IdSource ids(draft.scene);
    Renames renames;
    for (const Object& object : objects) {
        renames[object.id] = ids.take(object.id);
    }
    draft.selection = {};
    for (Object& copy : objects) {
        copy.id = renames[copy.id];
        copy.shape.at = copy.shape.at + shift;
        copy.locked = false;
        copy.imported = false;
        redirect(copy, renames);
        draft.selection.objects.push_back(draft.scene.objects.size());
        draft.scene.objects.append(std::move(copy));
    }
    dropBrokenReferences(draft.scene);
}

void duplicateSelection(Draft& draft, Vec2 shift) {
    std::vector<Object> objects;
    objects.reserve(draft.selection.objects.size());
    for (const int index : draft.selection.objects) {
        objects.push_back(draft.scene.objects[index]);
    }
    addCopies(draft, std::move(objects), shift);
}

std::vector<int> objectsWithin(const Scene& scene, const Box& region) {
    std::vector<int> found;
    scene.objects.forEach([&](int index, const Object& object) {
        if (object.visible && !object.locked && region.grown(touchTolerance).contains(boundsOf(object.shape))) {
            found.push_back(index);
        }
    });
    return found;
}

void addHurtboxes(Draft& draft) {
    for (const int index : draft.selection.objects) {
        const Object& object = draft.scene.objects[index];
        if (isPlayer(kindOf(object.motion)) && !object.hurtbox) {
            const Box box = boundsOf(object.shape).movedBy(-object.shape.at);
            const Box inner = box.grown(-std::floor(std::min(box.size().x, box.size().y) / 5));
            draft.scene.objects.edit(index).hurtbox = Rect{inner.min, inner.size()};
        }
    }
}

void moveSelection(Draft& draft, Vec2 shift) {
    for (const int index : draft.selection.objects) {
        if (!draft.scene.objects[index].locked) {
            Vec2& at = draft.scene.objects.edit(index).shape.at;
            at = at + shift;
        }
    }
}

void reorderSelection(Draft& draft, int way) {
    Scene& scene = draft.scene;
    if (int& layer = draft.selection.layer; layer >= 0 && layer + way >= 0 && layer + way < std::ssize(scene.layers)) {
        std::swap(scene.layers[layer], scene.layers[layer + way]);
        layer += way;
    }
    std::vector<int>& selected = draft.selection.objects;
    if (selected.empty() || selected.front() + way < 0 || selected.back() + way >= scene.objects.size()) {
        return;
    }
    if (way > 0) {
        std::ranges::reverse(selected);
    }
    for (int& index : selected) {
        std::swap(scene.objects.edit(index), scene.objects.edit(index + way));
        index += way;
    }
}

void rename(Scene& scene, const std::string& from, const std::string& to) {
    if (const std::optional<int> layer = scene.findLayer(from)) {
        scene.layers[*layer].id = to;
    } else if (const std::optional<int> object = scene.objects.find(from)) {
        scene.objects.edit(*object).id = to;
    }
    changeReferrers(scene, [&](Object& object) { redirect(object, {{from, to}}); });
    renameInQueries(scene, from, to);
}

void reshape(Scene& scene, int index, ShapeKind kind) {
    Object& object = scene.objects.edit(index);
    if (object.shape.kind == kind) {
        return;
    }
    const Box box = boundsOf(object.shape);
    if (object.surface == Object::of(object.shape.kind).surface) {
        object.surface = Object::of(kind).surface;
    }
    object.shape = shapeInBox(kind, box.size().x > 0 && box.size().y > 0 ? box : box.grown(8));
}

bool setMotion(Scene& scene, int index, MotionKind kind) {
    const Object& object = scene.objects[index];
    if (kindOf(object.motion) == kind) {
        return true;
    }
    Motion motion =
        kind == MotionKind::Path ? Path{.points = {{boundsOf(object.shape).size().x + 48, 0}}} : motionOf(kind);
    if (const MotionLink* link = typeOf(kind).link) {
        const std::optional<int> target = nearestObject(scene, object.shape.at, index, link->accepts);
        if (!target) {
            return false;
        }
        link->id(motion) = scene.objects[*target].id;
    }
    const Object before = object;
    scene.objects.edit(index).motion = std::move(motion);
    if (std::ranges::any_of(motionTypes, [&](const MotionType* type) {
            return type->link != nullptr && type->link->accepts(before) && !type->link->accepts(scene.objects[index]);
        })) {
        dropBrokenReferences(scene);
    }
    return true;
}

std::optional<int> nearestObject(const Scene& scene, Vec2 point, int except,
                                 const std::function<bool(const Object&)>& fits) {
    std::optional<int> nearest;
    double least = infinity;
    scene.objects.forEach([&](int index, const Object& object) {
        const double distance = std::abs(length(object.shape.at - point) - object.shape.radius);
        if (index != except && distance < least && fits(object)) {
            nearest = index;
            least = distance;
        }
    });
    return nearest;
}

std::optional<int> planetOf(const Scene& scene, int index) {
    const Object& object = scene.objects[index];
    if (const auto* orbit = object.motion.ifIs<Orbit>()) {
        return scene.objects.find(orbit->around);
    }
    if (const auto* recycle = object.motion.ifIs<Recycle>()) {
        const std::optional<int> runner = scene.objects.find(recycle->runner);
        return runner ? planetOf(scene, *runner) : std::nullopt;
    }
    if (object.shape.kind != ShapeKind::Spike) {
        return std::nullopt;
    }
    return nearestObject(scene, object.shape.at, index, [&](const Object& other) {
        const double above = length(object.shape.at - other.shape.at) - other.shape.radius;
        return isCircle(other) && above <= 1 && above > -object.shape.size.y;
    });
}

void placeRound(Shape& shape, Vec2 centre, double degrees, double distance) {
    shape.at = centre + direction(degrees) * distance;
    if (shape.kind == ShapeKind::Spike) {
        shape.angle = degrees;
    }
}

} // namespace graze::ui
