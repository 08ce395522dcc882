#pragma once

#include "geometry/shape.h"
#include "model/motion.h"
#include <map>

namespace graze::core {

/// JSON that Graze keeps without reading it, on one line. Empty if there is none.
struct RawJson {
    std::string text;
    friend bool operator==(const RawJson&, const RawJson&) = default;
};

/// A key that Graze does not know, kept to be written back.
struct Extra {
    std::string key;
    RawJson value;
    friend bool operator==(const Extra&, const Extra&) = default;
};
using Extras = std::vector<Extra>;

struct Rect {
    Vec2 at;
    Vec2 size;

    [[nodiscard]] Box box() const { return {at, at + size}; }
    friend bool operator==(const Rect&, const Rect&) = default;
};

/// What an object or a tile type does to a body that meets it.
struct Surface {
    bool solid = true;
    bool oneWay = false;
    bool deadly = false;
    bool goal = false;
    bool climbable = false;
    double damage = 0;
    double speedFactor = 1;
    double friction = 1;

    std::optional<Vec2> spring = std::nullopt;   ///< px a tick; a part that is 0 is left as it was.
    std::optional<Vec2> conveyor = std::nullopt; ///< px a tick
    bool checkpoint = false;
    std::string pickup = {};                    ///< The name that it counts towards.
    std::optional<Vec2> crumble = std::nullopt; ///< Ticks until it goes, and until it is back; 0 is never.
    std::optional<double> stomp = std::nullopt; ///< px a tick

    /// Whether playing can take it out of the scene.
    [[nodiscard]] bool canVanish() const { return !pickup.empty() || crumble || stomp; }

    /// Whether it has one of the fields by which each cell acts for itself.
    [[nodiscard]] bool hasMechanics() const { return spring || conveyor || checkpoint || canVanish(); }

    friend bool operator==(const Surface&, const Surface&) = default;
};

/// Numbers of pickups, by name.
using Counts = std::map<std::string, std::int64_t>;

struct Object {
    std::string id;
    Shape shape;
    Motion motion;
    Surface surface;
    std::vector<std::string> opens; ///< The ids of its doors.
    Counts needs;
    std::string leadsTo; ///< An id. It may name nothing, since a released scene can hold the key with any text.
    double health = 100;
    std::optional<Rect> hurtbox; ///< From the shape's `at`.
    std::vector<std::string> tags;
    std::vector<std::string> ignores;
    std::string color;
    bool marker = false;
    bool visible = true;
    bool locked = false;
    bool imported = false;
    RawJson properties;
    Extras extras;
    Extras motionExtras;

    /// With the defaults of the scene format, which depend on the shape.
    static Object of(ShapeKind kind) {
        Object object;
        object.shape = Shape::of(kind);
        object.surface.solid = kind != ShapeKind::Spike && kind != ShapeKind::Point;
        object.surface.deadly = kind == ShapeKind::Spike;
        return object;
    }

    [[nodiscard]] bool isBody() const { return kindOf(motion) != MotionKind::Still; }
    [[nodiscard]] bool isMarker() const { return marker || shape.kind == ShapeKind::Point; }
    [[nodiscard]] bool hasMechanics() const { return surface.hasMechanics() || !needs.empty() || !leadsTo.empty(); }
    [[nodiscard]] bool isLockedDoor() const { return surface.solid && !needs.empty(); }

    /// Whether a run has to know of it beforehand, and not only when something comes near.
    [[nodiscard]] bool isActor() const { return isBody() || !opens.empty() || !ignores.empty() || hasMechanics(); }

    friend bool operator==(const Object&, const Object&) = default;
};

} // namespace graze::core
