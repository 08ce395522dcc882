#include "analysis/lint/lint_context.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

// Two objects with the same shape and place: `duplicate`.

namespace graze::core {
namespace {

/// The same numbers for the same shape in the same place, however it was written.
std::vector<double> fingerprintOf(const Shape& shape) {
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
    std::vector<double> fingerprint{outline.radius, outline.closed ? 1.0 : 0.0};
    for (const auto& [x, y] : points) {
        fingerprint.insert(fingerprint.end(), {x, y});
    }
    return fingerprint;
}

/// Markers are stacked on purpose, as a sign on a checkpoint is, so they are the same only if they also say the same.
std::string meaningOf(const Object& object) {
    return object.isMarker() ? fmt::format("{};{}", fmt::join(object.tags, ","), object.properties.text) : "";
}

bool differsOnlyById(Object copy, const Object& original) {
    copy.id = original.id;
    return copy == original;
}

/// The ids that other objects refer to, which a fix must not delete.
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

} // namespace

void findDuplicates(LintContext& context) {
    const ObjectList& objects = context.scene().objects;
    std::vector<std::pair<std::pair<std::vector<double>, std::string>, int>> fingerprints;
    objects.forEach([&](int index, const Object& object) {
        fingerprints.push_back({{fingerprintOf(object.shape), meaningOf(object)}, index});
    });
    std::ranges::sort(fingerprints);
    const std::set<std::string_view> referred = referredIds(context.level());
    for (std::size_t first = 0, next = 1; next < fingerprints.size(); ++next) {
        if (fingerprints[next].first != fingerprints[first].first) {
            first = next;
            continue;
        }
        const Object& original = objects[fingerprints[first].second];
        const Object& copy = objects[fingerprints[next].second];
        std::optional<LintFix> fix;
        if (differsOnlyById(copy, original) && !referred.contains(copy.id)) {
            fix = {"Delete " + inQuotes(copy.id), copy, std::nullopt};
            if (!referred.contains(original.id)) {
                context.markCopy(fingerprints[next].second);
            }
        }
        context.report(
            LintKind::Duplicate, {Thing::object(fingerprints[first].second), Thing::object(fingerprints[next].second)},
            boundsOf(copy.shape).centre(),
            fmt::format("{} has the same shape and place as {}.", inQuotes(copy.id), inQuotes(original.id)), fix);
    }
}

} // namespace graze::core
