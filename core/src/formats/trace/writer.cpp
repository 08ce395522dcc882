#include "formats/trace/writer.h"

#include "analysis/explain.h"
#include "formats/common/json_writer.h"
#include "formats/graze/scene_file.h"
#include "model/motion_type.h"

namespace graze::core {
namespace {

/// Writes an object for each item, unless there are none.
template <class Items, class Write>
void addList(JsonScope& parent, std::string_view key, const Items& items, Write write) {
    if (!items.empty()) {
        JsonScope list(parent.key(key), "[]");
        for (const auto& item : items) {
            JsonScope json(list.item(), "{}");
            write(json, item);
        }
    }
}

void addThing(JsonScope& json, std::string_view key, const Scene& scene, const Thing& thing) {
    json.add(key, idOf(scene, thing));
    if (thing.isCell()) {
        json.add("cell", thing.cell);
        json.add("tile", tileNameOf(scene, thing.glyph));
    }
}

void addPresence(JsonScope& json, const Frame& frame, int object) {
    if (frame.isGone(object) || std::ranges::binary_search(frame.returned, object)) {
        json.add("gone", frame.isGone(object));
    }
}

void addBody(JsonScope& json, const Frame& frame, const BodyFrame& body) {
    const Object& object = frame.scene->objects[body.object];
    const MotionKind motion = kindOf(object.motion);
    json.add("id", object.id);
    json.add("x", body.at.x);
    json.add("y", body.at.y);
    json.add("vx", body.velocity.x);
    json.add("vy", body.velocity.y);
    if (body.angle != 0 || isOnRails(motion) || isProp(motion)) {
        json.add("angle", body.angle);
    }
    if (body.health) {
        json.add("health", body.health);
    }
    if (body.grounded) {
        json.add("grounded", body.grounded);
    }
    if (body.teleported) {
        json.add("teleport", true);
    }
    if (!body.via.empty()) {
        json.add("via", body.via);
    }
    addPresence(json, frame, body.object);
}

void addBodies(JsonScope& line, const Frame& frame) {
    JsonScope list(line.key("bodies"), "[]");
    for (const BodyFrame& body : frame.bodies) {
        JsonScope json(list.item(), "{}");
        addBody(json, frame, body);
    }
    for (const std::vector<int>& doors : {frame.gone.list(), frame.returned}) {
        for (const int door : doors) {
            if (frame.body(door) == nullptr) {
                JsonScope json(list.item(), "{}");
                json.add("id", frame.scene->objects[door].id);
                addPresence(json, frame, door);
            }
        }
    }
}

void addCells(JsonScope& line, const Frame& frame) {
    if (frame.changedCells.empty()) {
        return;
    }
    JsonScope list(line.key("cells"), "[]");
    for (const Thing& thing : frame.changedCells) {
        const Layer& layer = frame.scene->layers[thing.index];
        JsonScope cell(list.item(), "[]");
        appendJson(cell.item(), layer.id);
        appendJson(cell.item(), std::int64_t{thing.cell.column});
        appendJson(cell.item(), std::int64_t{thing.cell.row});
        appendJson(cell.item(), layer.cells.at(thing.cell) == emptyGlyph ? "." : toUtf8(thing.glyph));
    }
}

void addContact(JsonScope& json, const Scene& scene, const Contact& contact) {
    json.add("a", scene.objects[contact.a].id);
    addThing(json, "b", scene, contact.b);
    json.add("kind", contact.kind);
    json.add("side", contact.side());
    json.add("normal", contact.normal);
    json.add("depth", contact.depth);
    if (!contact.b.isEdge()) {
        json.add("offset", contact.offsets());
    }
    json.add("point", contact.point);
    json.add("time", contact.time);
    json.add("new", contact.isNew);
}

void addEvent(JsonScope& json, const Scene& scene, const Event& event) {
    json.add("type", typeOf(event));
    if (event.a >= 0) {
        json.add("a", scene.objects[event.a].id);
    }

    if (event.b) {
        addThing(json, "b", scene, *event.b);
    }
    if (event.type == EventType::Damage) {
        json.add("amount", event.amount);
    } else if (event.type == EventType::Death) {
        json.add("cause", event.cause);
    }
}

void addDetail(JsonScope& line, const Scene& scene, const Detail& detail) {
    addList(line, "active", detail.active, [&](JsonScope& json, const ActiveSegment& segment) {
        addThing(json, "id", scene, segment.thing);
        if (!segment.round) {
            json.add("from", segment.from);
            json.add("to", segment.to);
        }
    });
    addList(line, "steps", detail.steps, [&](JsonScope& json, const SolverStep& step) {
        json.add("id", scene.objects[step.body].id);
        json.add("step", step.kind);
        json.add("vector", step.vector);
        json.add("text", describe(scene, detail.steps, static_cast<std::size_t>(&step - detail.steps.data())));
    });
}

void addFrame(JsonScope& line, const Frame& frame) {
    const Scene& scene = *frame.scene;
    line.add("tick", frame.tick);
    std::vector<std::string> held = wordsOf(frame.input);
    held.insert(held.end(), frame.otherButtons.begin(), frame.otherButtons.end());
    line.add("input", held);
    addBodies(line, frame);
    addCells(line, frame);
    addList(line, "contacts", frame.contacts, [&](JsonScope& json, const Contact& c) { addContact(json, scene, c); });
    addList(line, "events", frame.events, [&](JsonScope& json, const Event& e) { addEvent(json, scene, e); });
}

} // namespace

std::string sceneOnOneLine(const Scene& scene) {
    const std::string file = writeScene(scene);
    std::string text;
    for (const std::string_view line : split(file, "\n")) {
        text.append(text.ends_with(',') ? " " : "").append(line);
    }
    return text;
}

std::string traceHeader(const Scene& scene) {
    std::string out;
    {
        JsonScope json(out, "{}");
        json.add("graze_trace", std::int64_t{traceVersion});
        json.add("scene", RawJson{sceneOnOneLine(scene)});
    }
    out += '\n';
    return out;
}

std::string traceLine(const Frame& frame, const Detail* detail) {
    std::string out;
    {
        JsonScope line(out, "{}");
        addFrame(line, frame);
        if (detail != nullptr) {
            addDetail(line, *frame.scene, *detail);
        }
    }
    out += '\n';
    return out;
}

} // namespace graze::core
