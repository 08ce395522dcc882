#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A place, angle or velocity that is no number: `not-finite`.

namespace graze::core {
namespace {

bool isFinite(Vec2 value) {
    return std::isfinite(value.x) && std::isfinite(value.y);
}

std::string anyNumberText(double value) {
    if (std::isfinite(value)) {
        return roundedText(value);
    }
    return std::isnan(value) ? "NaN" : (value > 0 ? "Infinity" : "-Infinity");
}

/// `placed` says that its place and angle are finite, so that the fault is in its velocity.
std::string notFiniteText(const std::string& id, const BodyFrame& body, bool placed) {
    const Vec2 value = placed ? body.velocity : body.at;
    const std::string fault = isFinite(value) ? "an angle that is not finite"
                                              : fmt::format("the {} ({}, {})", placed ? "velocity" : "place",
                                                            anyNumberText(value.x), anyNumberText(value.y));
    return fmt::format("{} has {}; look for a division by zero, such as the direction of a vector with no length.", id,
                       fault);
}

} // namespace

void checkFinite(const BodyStep& step, std::vector<Violation>& violations) {
    const BodyFrame& body = step.state();
    const bool placed = isFinite(body.at) && std::isfinite(body.angle);
    if (placed && isFinite(body.velocity)) {
        return;
    }
    const Vec2 lastSeen = step.start ? step.start->shape.bounds().centre() : Vec2{};
    violations.push_back({FindingKind::NotFinite, body.object, std::nullopt,
                          isWithinReach(body.at) ? body.at : lastSeen,
                          [&body, &id = step.object().id, placed] { return notFiniteText(id, body, placed); }});
}

} // namespace graze::core
