#include "formats/godot/bodies.h"

#include "formats/godot/script_numbers.h"
#include "formats/godot/tours.h"
#include "formats/godot/words.h"
#include "formats/import/pickable.h"
#include "formats/import/placement.h"
#include "formats/import/words.h"
#include "model/limits.h"
#include "model/text.h"

namespace graze::core::godot {
namespace {

bool isFrozen(const SceneNode& body) {
    const double mode = numberOf(body, "mode", 0);
    return flagOf(body, "freeze") || (body.isOld() && (mode == 1 || mode == 3));
}

bool movesItself(const SceneNode& body) {
    return body.kind == Kind::Character || (body.kind == Kind::RigidBody && !isFrozen(body));
}

bool saysItHurts(const SceneNode& area) {
    return hasWord(area.name, {"hitbox", "damage", "killzone"});
}

bool hasAShape(const SceneNode& body) {
    return std::ranges::any_of(body.children, [](const SceneNode* child) {
        return child->kind == Kind::Shape && !flagOf(*child, "disabled");
    });
}

const SceneNode* creatureOf(const SceneNode& area) {
    const SceneNode* body = area.parent;
    while (body != nullptr && !movesItself(*body)) {
        body = body->parent;
    }
    return body;
}

/// An area that hangs from the player or from an enemy's body moves with that, as a hit box or a sense. A hit box
/// stands for a body that has no shape.
Nature natureOfArea(const SceneNode& area, const SceneNode* player, Project& project) {
    const SceneNode* body = creatureOf(area);
    if (body == nullptr || body == player || (saysItHurts(area) && !hasAShape(*body))) {
        return body != nullptr && body == player ? Nature::PlayersPart : Nature::Sensor;
    }
    std::vector<std::string> names;
    for (const Label& label : labelsOf(*body, project)) {
        names.push_back(label.name);
        std::ranges::copy(label.traits.classes, std::back_inserter(names));
        std::ranges::copy(label.traits.groups, std::back_inserter(names));
    }
    const auto saysEnemy = [](const std::string& name) {
        return (rolesIn(name, Where::NotPlayer, Vocabulary::Objects) & bitOf(Role::Enemy)) != 0;
    };
    const bool isPart =
        std::ranges::any_of(names, saysEnemy) || hasWord(area.name, {"detector", "detection", "sensor", "range"});
    return isPart ? Nature::Part : Nature::Sensor;
}

/// Whether `box` sticks out of the shapes of `body` by more than a player would forgive.
bool reachesPast(const Box& box, const SceneNode& body, Project& project) {
    constexpr double slack = 3; // px
    SourceObject own;
    own.shapes = shapesOfPlayer(body, project);
    return !own.shapes.empty() && !boxOf(own).grown(slack).contains(box);
}

bool marksTheStart(const SceneNode& node) {
    const bool mayMark =
        node.kind == Kind::Marker || node.kind == Kind::Area || node.kind == Kind::Sprite || node.type == "Node2D";
    return mayMark && node.parent != nullptr &&
           (saysStart(node.name) || (node.kind == Kind::Marker && hasWord(node.name, {"player", "hero"})));
}

} // namespace

std::vector<Shape> shapesOfPlayer(const SceneNode& player, Project& project) {
    std::vector<Shape> shapes;
    std::vector<Shape> rays;
    for (const SceneNode* child : player.children) {
        if (child->kind == Kind::Shape) {
            Shapes own = shapesOf(*child, project);
            std::ranges::move(own.shapes, std::back_inserter(own.isRay ? rays : shapes));
        }
    }
    return shapes.empty() ? rays : shapes;
}

void BodyReader::add(const SceneNode& node) {
    if (&node == m_player) {
        addPlayer(node, node.parent, {});
    } else if (node.kind == Kind::Shape && node.parent != nullptr && node.parent != m_player &&
               (node.parent->isBody() || node.parent->kind == Kind::Area)) {
        addShape(*node.parent, node);
    } else if (const std::optional<Object> exported =
                   node.kind == Kind::Marker ? exportedObjectOf(node) : std::nullopt) {
        addExportedMarker(node, *exported);
    } else if (m_player == nullptr && marksTheStart(node)) {
        addObject(nullptr, {.id = node.path(),
                            .name = node.name,
                            .shapes = {{.kind = ShapeKind::Point, .at = node.world.origin + m_feet}}});
    }
}

void BodyReader::addExportedMarker(const SceneNode& node, const Object& exported) {
    SourceObject object = objectFor(node);
    object.id = node.path();
    object.shapes = {{.kind = ShapeKind::Point, .at = node.world.origin}};
    object.traits.nature = Nature::Inert;
    if (isPlayer(kindOf(exported.motion)) && linkOf(exported.motion) == nullptr && m_player == nullptr) {
        m_player = &node;
        m_project.map().hero = {exported.motion, exported.shape.size};
        object.traits.nature = Nature::Player;
    }
    addObject(node.parent, std::move(object));
}

void BodyReader::addVisitor(const SceneNode& player, const Affine& placement) {
    m_player = &player;
    addPlayer(player, nullptr, placement);
}

void BodyReader::addPlayer(const SceneNode& player, const SceneNode* holder, const Affine& placement) {
    SourceObject object = objectFor(player);
    object.id = player.path();
    object.traits.nature = Nature::Player;
    object.shapes = shapesOfPlayer(player, m_project);
    if (object.shapes.size() > 1 || (!object.shapes.empty() && object.shapes.front().angle != 0)) {
        const Box box = boxOf(object);
        object.shapes = {{.at = box.min, .size = box.size()}};
    } else if (object.shapes.empty()) {
        m_project.map().notes.add(object.id, "the player has no shape, so its size is a guess.");
        object.shapes = {{.kind = ShapeKind::Point, .at = player.world.origin}};
    }
    object.shapes.front() = transformed(object.shapes.front(), placement);
    object.isBody = object.shapes.front().kind != ShapeKind::Point;
    addObject(holder, std::move(object));
}

SourceObject BodyReader::objectFor(const SceneNode& body) {
    SourceObject object{.name = body.name, .traits = traitsOf(body, m_project), .isBody = movesItself(body)};
    object.traits.add(propertiesOf(body));
    std::ranges::copy(namesOfLayers(m_project, Layers::of(body).on), std::back_inserter(object.traits.groups));
    if (std::optional<Object> exported = exportedObjectOf(body)) {
        object.exported = std::make_shared<const Object>(std::move(*exported));
    }
    object.conveyor = conveyorOf(vectorOf(body, "constant_linear_velocity"));
    return object;
}

Nature BodyReader::natureOf(const SceneNode& body, const SceneNode& shape) {
    if (body.kind == Kind::Area) {
        return natureOfArea(body, m_player, m_project);
    }
    if ((body.kind == Kind::RigidBody && !isFrozen(body)) ||
        (!m_physics.player && body.kind == Kind::Character && !body.isOld() && !body.tour)) {
        return Nature::Sensor;
    }
    const bool isOneWay = flagOf(shape, "one_way_collision");
    if (isOneWay && dot(unit(shape.world.y), downward) < 0.5) {
        m_project.map().notes.add(shape.path(),
                                  "a one-way shape that does not face up is not solid, since Graze's face only up.");
        return Nature::Inert;
    }
    return m_physics.natureOf(Layers::of(body), isOneWay);
}

/// px a second. A script that drives a path has it on the follower, on the path, or on the node above that.
double BodyReader::speedOnPath(const SceneNode& body) {
    constexpr int mostAsked = 4;
    const SceneNode* node = &body;
    for (int asked = 0; node != nullptr && asked < mostAsked; node = node->parent, ++asked) {
        if (const std::optional<NamedNumber> speed =
                node->find("script") ? ScriptNumbers(*node, m_project).find({"speed", "move_speed"}) : std::nullopt;
            speed && speed->value > 5) {
            return speed->value;
        }
    }
    m_project.map().notes.add(body.path(), "only a script knows how fast it goes along its path, so that is a guess.");
    return 60;
}

void BodyReader::warnOfScripts(const SceneNode& body, const SceneNode& shape) {
    for (const SceneNode* node : {&shape, &body, static_cast<const SceneNode*>(body.parent)}) {
        const Script* script =
            node != nullptr && node->parent != nullptr ? m_project.script(node->find("script")) : nullptr;
        const std::string_view start = script != nullptr ? trimmed(std::string_view(script->text).substr(0, 8)) : "";
        if (start.starts_with("@tool") || start.starts_with("tool")) {
            m_project.map().notes.add(
                node->path(),
                "a tool script may shape it otherwise in the game. Graze runs no script, and shows what is saved.");
            return;
        }
    }
}

void BodyReader::addShape(const SceneNode& body, const SceneNode& shape) {
    Shapes own = shapesOf(shape, m_project);
    if (own.shapes.empty() && !own.halfPlane) {
        return;
    }
    SourceObject object = objectFor(body);
    object.id = shape.path();
    object.shapes = own.halfPlane ? std::vector{Shape{}} : std::move(own.shapes);
    object.traits.nature = natureOf(body, shape);
    if (!shape.name.starts_with("Collision")) {
        object.traits.classes.insert(object.traits.classes.begin(), shape.name);
    }
    if (object.traits.nature == Nature::Part && saysItHurts(body) &&
        reachesPast(boxOf(object), *creatureOf(body), m_project)) {
        m_project.map().notes.add(body.path(), "an enemy hurts with its body's shape here, but this hit box is larger. "
                                               "Give the enemy that size in the inspector.");
    }
    if (shape.tour) {
        m_project.map().countCopy({}, {}, shape.tour->steps.size() * object.shapes.size());
        object.motion = motionOf(*shape.tour, shape.tour->seconds > 0 ? 0 : speedOnPath(body));
    }
    if (object.traits.nature == Nature::Solid || object.traits.nature == Nature::OneWay) {
        warnOfScripts(body, shape);
        if (shape.turns) {
            m_project.map().notes.add(
                body.path(), "an animation turns it, and Graze's solids do not turn, so it stays as it is saved.");
        }
    }
    addObject(body.parent, std::move(object), own.halfPlane);
}

void BodyReader::addObject(const SceneNode* holder, SourceObject object, const std::optional<HalfPlane>& plane) {
    SourceMap& map = m_project.map();
    holder = holder != nullptr && holder->parent != nullptr ? holder : nullptr;
    const auto [entry, isNew] = m_layerOf.try_emplace(holder, m_layers.size());
    if (isNew) {
        m_layers.push_back(
            {.labels = holder != nullptr ? labelsOf(*holder, m_project) : std::vector<Label>{{".", {}}}});
    }
    std::vector<SourceObject>& objects = m_layers[entry->second].objects;
    for (const Shape& shape : object.shapes) {
        map.countObject();
        map.countCopy(object.id, object.traits, shape.points.size());
    }
    if (plane) {
        object.tags.emplace_back(halfPlaneTag);
        m_planes.push_back({entry->second, objects.size(), *plane});
    } else {
        m_box = m_box.joined(boxOf(object));
    }
    objects.push_back(std::move(object));
}

std::vector<SourceLayer> BodyReader::finish(Box cells) {
    for (const Plane& own : m_planes) {
        m_layers[own.layer].objects[own.object].shapes = {rectOf(own.plane, cells.joined(m_box))};
    }
    return std::move(m_layers);
}

} // namespace graze::core::godot
