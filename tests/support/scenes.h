#pragma once

#include "model/scene.h"
#include "motions/bounce/bounce.h"

// Short ways to write down a scene.

namespace graze::testing {

using namespace core;

/// An object, with the fields that tests set as a chain of calls.
struct Part : Object {
    Part& moving(Motion how) { return set(motion, std::move(how)); }
    Part& bouncing(double x, double y) { return moving(Bounce{Vec2{x, y}}); }
    Part& turned(double degrees) { return set(shape.angle, degrees); }
    Part& with(const Surface& fields) { return set(surface, fields); }
    Part& ghostly() { return set(surface.solid, false); }
    Part& hazard() { return with({.solid = false, .deadly = true}); }
    Part& goal() { return with({.solid = false, .goal = true}); }
    Part& oneWay() { return set(surface.oneWay, true); }
    Part& marking() { return set(marker, true); }
    Part& hurtIn(const Rect& box) { return set(hurtbox, box); }
    Part& tagged(const std::string& tag) { return set(tags, std::vector{tag}); }
    Part& ignoring(const std::string& tag) { return set(ignores, std::vector{tag}); }
    Part& opening(const std::string& door) { return ghostly().set(opens, std::vector{door}); }

private:
    template <class Field, class Value>
    Part& set(Field& field, Value value) {
        field = std::move(value);
        return *this;
    }
};

[[nodiscard]] Part rect(std::string id, double x, double y, double width, double height);
[[nodiscard]] Part capsule(std::string id, double x, double y, double width, double height);
[[nodiscard]] Part circle(std::string id, double x, double y, double radius);
[[nodiscard]] Part spike(std::string id, double x, double y);
[[nodiscard]] Part polygon(std::string id, Polygon points);
[[nodiscard]] Part polyline(std::string id, Polygon points);
/// "p", a rect of 12 × 12 px.
[[nodiscard]] Part player(double x, double y, Motion motion);
[[nodiscard]] Part walker(double x, double y, double speed = 2, Method method = Method::Swept);

/// `rows` are parted by spaces, and go into the layer "map", of 16 px cells.
[[nodiscard]] Scene sceneOf(const std::vector<Object>& objects, std::string_view rows = {});
/// The same scene, with bounds from 0, 0 whose edges are all of one kind.
[[nodiscard]] Scene bounded(Scene scene, Vec2 size, EdgeKind edges = EdgeKind::Solid);

/// Half rects of 8 × 8 px and half circles of radius 4, one for each 24 × 24 px of a closed box, at up to 3 px a tick.
[[nodiscard]] Scene crowd(int count);

} // namespace graze::testing
