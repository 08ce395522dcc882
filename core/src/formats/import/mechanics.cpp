#include "formats/import/mechanics.h"

#include "formats/import/words.h"
#include "model/validate.h"
#include "motions/patrol/patrol.h"
#include "motions/platformer/platformer.h"

namespace graze::core {
namespace {

Platformer heroOf(const SourceMap& map) {
    const Platformer* own = map.hero ? map.hero->motion.ifIs<Platformer>() : nullptr;
    return own != nullptr && !own->jumps.empty() ? *own : Platformer{};
}

/// To two decimals, and within what a file may hold.
double speedAt(double share, double speed) {
    return std::min(std::round(speed * share * 100) / 100, limits::speed);
}

std::string pickupNameOf(const Pickable& item) {
    std::vector<std::string_view> names = item.ownNames();
    names.emplace_back(item.layer.name());
    for (const std::string_view name : names) {
        if (const std::string_view word = pickupWordIn(name); !word.empty()) {
            return std::string(word);
        }
    }
    const auto name =
        std::ranges::find_if(names, [](std::string_view own) { return !wordsOf(own).empty() && !own.ends_with("2D"); });
    return name != names.end() ? wordsOf(*name).back() : "pickup";
}

bool walks(const Cast& enemy, const Object& object) {
    const bool isHeldByItsEngine = enemy.item.nature() != Nature::Unstated && !enemy.item.object->isBody;
    return !isHeldByItsEngine && object.shape.angle == 0 && canMove(object.shape.kind, MotionKind::Patrol) &&
           !enemy.item.isCalled(
               {"bat", "bee", "bird", "fly", "flying", "flyer", "ghost", "fish", "turret", "cannon", "spawner"});
}

/// An engine's enemy may be a node deep inside the scene that has its name.
bool isSpiky(const Pickable& item) {
    const std::initializer_list<std::string_view> words{"spike", "spiky", "spiked", "saw", "thorn", "fire"};
    return item.isCalled(words) ||
           std::ranges::any_of(item.layer.labels, [&](const Label& label) { return hasWord(label.name, words); });
}

bool isDoor(const Cast& own) {
    return own.item.isCalled({"door", "gate", "lock"});
}

bool isSwitch(const Cast& own) {
    return own.item.isCalled({"switch", "button", "lever", "plate", "trigger", "key"}) && !isDoor(own);
}

bool isKeptAsMarker(const Cast& own) {
    return own.pick.role == Role::Player || own.item.isPoint() || (own.pick.byRule && own.pick.role == Role::None);
}

/// A marker is met by nothing, so it becomes a thing.
Object& awaken(Scene& scene, const Cast& own, bool solid) {
    Object& object = scene.objects.edit(own.index);
    if (std::exchange(object.marker, false)) {
        object.surface.solid = solid;
    }
    return object;
}

void makeSwitch(Scene& scene, const Cast& opener, const Cast& door) {
    if (!isKeptAsMarker(opener) && !isKeptAsMarker(door)) {
        const std::string id = awaken(scene, door, true).id;
        std::vector<std::string>& opens = awaken(scene, opener, false).opens;
        if (std::ranges::count(opens, id) == 0) {
            opens.push_back(id);
        }
    }
}

void connect(Scene& scene, const Cast& from, const Cast& to) {
    const bool saysPortal = from.item.isCalled({"portal", "teleport", "teleporter", "warp", "stair"});
    const bool areTwins =
        from.item.traits.classes == to.item.traits.classes && from.pick.role == Role::None && !isSwitch(from);
    if (saysPortal || (isDoor(from) && isDoor(to)) || areTwins) {
        if (!isKeptAsMarker(from)) {
            const std::string id = scene.objects[to.index].id;
            awaken(scene, from, false).leadsTo = id;
        }
    } else if (isDoor(from)) {
        makeSwitch(scene, to, from);
    } else if (isDoor(to) || (isSwitch(from) && (to.pick.role == Role::None || isFooting(to.pick.role)))) {
        makeSwitch(scene, from, to);
    }
}

} // namespace

Surface surfaceFor(const SourceMap& map, const Pickable& item, const Pick& pick) {
    Surface surface = tileTypeFor(pick.role).surface;
    if (pick.role == Role::Spring) {
        surface.spring = Vec2{0, -speedAt(1.6, heroOf(map).jumps.front())};
    } else if (pick.role == Role::Pickup) {
        surface.pickup = pickupNameOf(item);
    }
    if (const Nature nature = item.nature();
        !pick.byRule && pick.role != Role::Enemy && (nature == Nature::Solid || nature == Nature::OneWay)) {
        surface.solid = true;
        surface.oneWay = nature == Nature::OneWay;
    }
    if (surface.solid) {
        surface.conveyor = item.object != nullptr && item.tile == nullptr ? item.object->conveyor : item.tile->conveyor;
    }
    return surface;
}

std::optional<Shape> shapeForPoint(const SourceMap& map, Vec2 point, const Pick& pick) {
    const Vec2 size = map.cellSize * 0.75;
    switch (pick.role) {
    case Role::Pickup: return Shape{.at = point - size / 2, .size = size};
    case Role::Checkpoint:
    case Role::Spring:
    case Role::Enemy: return Shape{.at = point - Vec2{size.x / 2, size.y}, .size = size};
    default: return std::nullopt;
    }
}

bool mayComeToLife(const Pickable& item, const Pick& pick) {
    return pick.role == Role::Enemy || (pick.role != Role::Player && kindOf(item.object->motion) == MotionKind::Path);
}

void bringToLife(Scene& scene, const SourceMap& map, std::span<const Cast> cast, MotionKind view) {
    const Platformer hero = heroOf(map);
    for (const Cast& own : cast) {
        Object& object = scene.objects.edit(own.index);
        const bool isEnemyInSideView = own.pick.role == Role::Enemy && view == MotionKind::Platformer;
        if (isEnemyInSideView && !isSpiky(own.item)) {
            object.surface.stomp = speedAt(0.8, hero.jumps.front());
        }
        if (kindOf(own.item.object->motion) == MotionKind::Path && object.shape.kind != ShapeKind::Point) {
            object.motion = own.item.object->motion;
        } else if (isEnemyInSideView && walks(own, object)) {
            object.motion =
                Patrol{.speed = speedAt(0.25, hero.speed), .gravity = hero.gravity, .maxFall = hero.maxFall};
        }
    }
}

void connectReferences(Scene& scene, const std::map<std::string_view, Cast>& byId) {
    for (const auto& [id, from] : byId) {
        for (const std::string& target : from.item.object->targets) {
            if (const auto to = byId.find(target); to != byId.end() && target != id) {
                connect(scene, from, to->second);
            }
        }
    }
}

} // namespace graze::core
