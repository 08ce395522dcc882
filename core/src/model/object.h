#pragma once

#include "geometry/shape.h"
#include "model/motion.h"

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

    friend bool operator==(const Surface&, const Surface&) = default;
};

struct Object {
    std::string id;
    Shape shape;
    Motion motion;
    Surface surface;
    std::vector<std::string> opens; ///< The ids of its doors.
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

    friend bool operator==(const Object&, const Object&) = default;
};

} // namespace graze::core
