#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A reported touch, or a death by a thing, that the body was nowhere near: `phantom`.

namespace graze::core {
namespace {

constexpr double nearby = 3;  // px; games test with a margin, or with whole px.
constexpr double sought = 32; // px round the body in which to look for the cell that a game means.

/// By the boxes that hold each over this tick and the one before, where their ways are not known well.
bool mayHaveMet(const BodyStep& step, const Obstacle& other, double margin) {
    const std::optional<Obstacle> was = step.before->find(other.thing);
    Box own = step.end().bounds().joined(step.start->shape.bounds().swept(-step.history.move.value_or(Vec2{})));
    for (const Vec2 corner : step.state().via) {
        own = own.joined(Placed{step.end().hull, corner}.bounds());
    }
    Box theirs = other.shape.bounds().joined(was.value_or(other).shape.bounds());
    if (other.body >= 0 && step.now.isPlaced(other.body)) {
        const BodyFrame& body = step.now.frame.bodies[other.body];
        theirs = theirs.swept(isWithinReach(body.velocity) ? -body.velocity : Vec2{});
        for (const Vec2 corner : body.via) {
            theirs = theirs.joined(Placed{other.shape.hull, corner}.bounds());
        }
    }
    return own.grown(margin).meets(theirs);
}

/// By the true shapes, on any way that it may have taken. A game may notice a touch one tick late.
bool passesNear(const BodyStep& step, const Obstacle& other, double margin) {
    const SweptShape swept = step.sweptShape();
    std::vector<Way> ways = swept.ways();
    ways.push_back({{}, -step.history.move.value_or(Vec2{})});
    if (const std::optional<Vec2>& wanted = step.state().wanted) {
        ways.push_back({{}, *wanted - step.start->shape.at});
    }
    for (const Way& way : ways) {
        for (std::size_t leg = 1; leg < way.size(); ++leg) {
            for (const Convex& own : swept.pieces) {
                if (firstOverlap(shrunk(own.movedBy(way[leg - 1]), -margin), way[leg] - way[leg - 1], other.shape)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/// How far a hurtbox may reach past its body.
double overhangOf(const Object& object, const Placed& shape) {
    const Box own = shape.hull->bounds();
    const Box both = object.hurtbox ? own.joined(object.hurtbox->box()) : own;
    return object.hurtbox
               ? length(both.size() - own.size()) + (object.shape.kind == ShapeKind::Rect ? 0 : length(own.size()) / 2)
               : 0;
}

bool wasNear(const BodyStep& step, const Obstacle& other) {
    double margin = std::max(nearby, step.tolerance) + overhangOf(step.object(), step.end());
    if (other.thing.isObject()) {
        margin += overhangOf(step.now.level.scene().objects[other.thing.index], other.shape);
    }
    const bool isExact = step.stoodStill(other) && step.keptItsForm(step.state().object) && !step.around.shoved;
    return isExact ? passesNear(step, other, margin) : mayHaveMet(step, other, margin);
}

/// The cells of a layer that a game may mean: those round the body that do something, or else all there.
std::vector<Obstacle> cellsMeant(const BodyStep& step, int layer) {
    std::vector<Obstacle> cells;
    const Box region = step.end().bounds().joined(step.start->shape.bounds()).grown(sought);
    step.now.level.forEdgesAndCells(region, [&](const Obstacle& cell) {
        if (cell.thing.isCell() && cell.thing.index == layer) {
            cells.push_back(cell);
        }
    });
    const auto isPlain = [](const Obstacle& cell) { return cell.surface->solid && !isHazard(*cell.surface); };
    if (!std::ranges::all_of(cells, isPlain)) {
        std::erase_if(cells, isPlain);
    }
    return cells;
}

/// What `named` stands for, if its shapes in this tick are known.
std::vector<Obstacle> thingsMeant(const BodyStep& step, const Thing& named, bool onlyLayer) {
    if (named.isCell() &&
        step.before->level.scene().layers[named.index].cells != step.now.level.scene().layers[named.index].cells) {
        return {};
    }
    if (onlyLayer) {
        return cellsMeant(step, named.index);
    }
    const std::optional<Obstacle> other = named.isEdge() ? std::nullopt : step.now.find(named);
    if (other && other->body >= 0 && (isExcused(step.now.frame, other->body) || !step.before->find(named))) {
        return {};
    }
    if (const auto taken = !other && named.isObject() ? step.before->find(named) : std::nullopt;
        taken && taken->body < 0) {
        return {*taken};
    }
    return other ? std::vector{*other} : std::vector<Obstacle>();
}

void check(const BodyStep& step, const Thing& named, bool onlyLayer, const char* deed,
           std::vector<Violation>& violations) {
    const std::vector<Obstacle> things = thingsMeant(step, named, onlyLayer);
    if (things.empty() || std::ranges::any_of(things, [&](const Obstacle& own) { return wasNear(step, own); })) {
        return;
    }
    const auto distanceTo = [&](const Obstacle& own) { return apartOf(step.end(), own.shape, infinity).distance; };
    const Obstacle nearest = *std::ranges::min_element(things, {}, distanceTo);
    const double distance = distanceTo(nearest);
    const auto text = [&step, nearest, distance, deed] {
        return fmt::format(
            "{} {} {}, which is {} px away; {}.", step.object().id, deed, step.nameOf(nearest.thing),
            roundedText(distance),
            step.end().bounds().meets(nearest.shape.bounds())
                ? "their boxes do meet, so the game tests those and not the shapes"
                : "the game tests a larger shape, such as the sprite or the whole cell, or an old place");
    };
    violations.push_back(step.violation(FindingKind::Phantom, nearest, text, distance));
}

} // namespace

void checkPhantom(const BodyStep& step, std::vector<Violation>& violations) {
    if (!step.start || kindOf(step.object().motion) == MotionKind::Orbit) {
        return;
    }
    const int own = step.state().object;
    for (const Event& event : step.now.frame.events) {
        if (event.type == EventType::Death && event.a == own && event.b && event.cause != DeathCause::Crush) {
            check(step, *event.b, event.b->isCell() && event.b->glyph == emptyGlyph, "was killed by", violations);
        }
    }
    for (const Contact& contact : step.now.frame.contactsOf(own)) {
        if (contact.kind == ContactKind::Touch && !contact.derived) {
            check(step, contact.b, contact.derivedCell, "is said to touch", violations);
        }
    }
}

} // namespace graze::core
