#include "analysis/lint/inspection.h"
#include "analysis/zones.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

// Objects that are twice in one place, or outside the world.

namespace graze::core {
namespace {

/// The same numbers for the same shape in the same place, however it was written.
std::vector<double> printOf(const Shape& shape) {
    const Outline outline = outlineOf(shape);
    std::vector<std::pair<double, double>> points;
    for (const Vec2 point : outline.points) {
        const Vec2 place = (point + shape.at) / touchTolerance;
        points.emplace_back(std::round(place.x), std::round(place.y));
    }
    if (outline.closed) {
        std::ranges::rotate(points, std::ranges::min_element(points));
    } else if (!points.empty() && points.back() < points.front()) {
        std::ranges::reverse(points);
    }
    std::vector<double> print{outline.radius, outline.closed ? 1.0 : 0.0};
    for (const auto& [x, y] : points) {
        print.insert(print.end(), {x, y});
    }
    return print;
}

/// Markers are stacked on purpose, as a sign on a checkpoint is, so they are the same only if they also say the same.
std::string meaningOf(const Object& object) {
    return object.isMarker() ? fmt::format("{};{}", fmt::join(object.tags, ","), object.properties.text) : "";
}

bool differsOnlyById(Object copy, const Object& original) {
    copy.id = original.id;
    return copy == original;
}

/// The ids that some object would miss.
std::set<std::string_view> referredIds(const Level& level) {
    std::set<std::string_view> ids;
    level.objects().forActors([&](int, const Object& object) {
        ids.insert(object.opens.begin(), object.opens.end());
        ids.insert(object.ignores.begin(), object.ignores.end());
    });
    for (const Body& body : level.bodies()) {
        if (body.link >= 0) {
            ids.insert(level.scene().objects[body.link].id);
        }
    }
    return ids;
}

bool isOutside(const Inspection& inspection, int index, const Box& world) {
    const Object& object = inspection.scene().objects[index];
    if (object.shape.kind == ShapeKind::Point) {
        return !world.meets(zoneOf(inspection.level(), index));
    }
    if (kindOf(object.motion) == MotionKind::Path) {
        return !overlaps(Convex::box(world), Convex::box(zoneOf(inspection.level(), index)));
    }
    const int body = inspection.level().bodyOf(index);
    const Placed shape = body >= 0 ? inspection.start().obstacleOf(body).shape
                                   : Placed{&inspection.level().objects().hullOf(index), object.shape.at};
    // A wall with no thickness that lies along an edge overlaps nothing, yet is not outside.
    return !world.contains(shape.bounds()) && !overlaps(Convex::box(world), shape);
}

std::optional<LintFix> bringingInside(const Inspection& inspection, const Object& object, const Box& box,
                                      const Box& world) {
    const MotionKind motion = kindOf(object.motion);
    if (box.size().x > world.size().x || box.size().y > world.size().y || motion == MotionKind::Orbit ||
        motion == MotionKind::Recycle) {
        return std::nullopt;
    }
    const Vec2 least = world.min - box.min;
    const Vec2 most = world.max - box.max;
    Vec2 move{std::min(std::max(0.0, least.x), most.x), std::min(std::max(0.0, least.y), most.y)};
    if (const Box there = box.movedBy(move); !object.surface.solid || object.isBody()) { // On past a room's own walls.
        const Vec2 way =
            unit(Vec2{move.x > 0 ? 1.0 : (move.x < 0 ? -1.0 : 0.0), move.y > 0 ? 1.0 : (move.y < 0 ? -1.0 : 0.0)});
        const double farther = inspection.wayOut(Convex::box(there), way, length(world.size()));
        move = farther < infinity && world.contains(there.movedBy(way * farther)) ? move + way * farther : move;
    }
    return moving("Move it inside the bounds", object, move);
}

} // namespace

void findDuplicates(Inspection& inspection) {
    const ObjectList& objects = inspection.scene().objects;
    std::vector<std::pair<std::pair<std::vector<double>, std::string>, int>> prints;
    objects.forEach([&](int index, const Object& object) {
        prints.push_back({{printOf(object.shape), meaningOf(object)}, index});
    });
    std::ranges::sort(prints);
    const std::set<std::string_view> referred = referredIds(inspection.level());
    for (std::size_t first = 0, next = 1; next < prints.size(); ++next) {
        if (prints[next].first != prints[first].first) {
            first = next;
            continue;
        }
        const Object& original = objects[prints[first].second];
        const Object& copy = objects[prints[next].second];
        std::optional<LintFix> fix;
        if (differsOnlyById(copy, original) && !referred.contains(copy.id)) {
            fix = {"Delete " + inQuotes(copy.id), copy, std::nullopt};
            if (!referred.contains(original.id)) {
                inspection.markCopy(prints[next].second);
            }
        }
        inspection.report(
            LintKind::Duplicate, {Thing::object(prints[first].second), Thing::object(prints[next].second)},
            boundsOf(copy.shape).centre(),
            fmt::format("{} has the same shape and place as {}.", inQuotes(copy.id), inQuotes(original.id)), fix);
    }
}

void findOutside(Inspection& inspection) {
    if (!inspection.scene().world.bounds) {
        return;
    }
    const Box world = inspection.scene().world.bounds->box();
    inspection.scene().objects.forEach([&](int index, const Object& object) {
        if (isOutside(inspection, index, world)) {
            const Box box = inspection.level().objects().hullOf(index).bounds().movedBy(object.shape.at);
            inspection.report(LintKind::Outside, {Thing::object(index)}, box.centre(),
                              inQuotes(object.id) + " lies wholly outside the bounds.",
                              bringingInside(inspection, object, box, world));
        }
    });
}

} // namespace graze::core
