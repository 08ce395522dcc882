#include "analysis/audit/body_step.h"

#include "analysis/explain.h"
#include "sim/cast.h"

#include <numeric>

namespace graze::core {
namespace {

bool hasSameForm(const FrameGeometry& before, const FrameGeometry& now, int object) {
    if (before.turnOf(object) != now.turnOf(object)) {
        return false;
    }
    if (&before.level == &now.level) {
        return true;
    }
    const Shape& was = before.level.scene().objects[object].shape;
    const Shape& is = now.level.scene().objects[object].shape;
    return was.kind == is.kind && was.size == is.size && was.radius == is.radius && was.points == is.points;
}

Convex discInside(const Placed& shape) {
    const Convex& piece = shape.hull->firstPiece();
    const Vec2 centre = piece.corners.empty() ? piece.core.centre()
                                              : std::accumulate(piece.corners.begin(), piece.corners.end(), Vec2{}) /
                                                    static_cast<double>(piece.corners.size());
    return Convex::circle(shape.at + centre, std::max(0.0, -separation(Convex::circle(centre, 0), piece).distance));
}

/// Whether another body was put or pushed into it before it moved, which shows as a block at the tick's very start.
bool wasIntrudedOn(const BodyStep& step) {
    const int own = step.state().object;
    return std::ranges::any_of(step.now.frame.contacts, [&](const Contact& contact) {
        if (contact.time > 0 || contact.kind != ContactKind::Block ||
            (contact.a != own && contact.b != Thing::object(own))) {
            return false;
        }
        const std::optional<Obstacle> other = step.now.find(contact.a == own ? contact.b : Thing::object(contact.a));
        return other && other->body >= 0 && !step.stoodStill(*other);
    });
}

/// How many times as long as the last tick this one took.
double stretchOf(const BodyStep& step) {
    return step.seconds > 0 && step.history.seconds > 0 ? step.seconds / step.history.seconds : 1;
}

std::optional<Vec2> givenVelocity(const BodyFrame& body, double stretch) {
    return !body.derivedVelocity && isWithinReach(body.velocity) ? std::optional(body.velocity * stretch)
                                                                 : std::nullopt;
}

} // namespace

Box SweptShape::bounds() const {
    Box box;
    for (const Convex& piece : pieces) {
        box = box.joined(piece.bounds());
    }
    return box;
}

std::vector<Way> SweptShape::ways() const {
    std::vector<Way> all;
    if (!via.empty()) {
        all.push_back(via);
    }
    all.push_back(straight());
    if (!isAxisAligned(move)) {
        all.push_back({{}, {move.x, 0}, move});
        all.push_back({{}, {0, move.y}, move});
    }
    return all;
}

std::string BodyStep::nameOf(const Thing& thing) const {
    const Scene& scene = now.level.scene();
    return thing.isCell() && thing.glyph == emptyGlyph ? std::string(idOf(scene, thing)) : core::nameOf(scene, thing);
}

bool BodyStep::hasFreeMotion() const {
    const MotionKind kind = kindOf(object().motion);
    return kind != MotionKind::Grid && kind != MotionKind::Pointer && kind != MotionKind::Orbit;
}

bool BodyStep::isNewborn() const {
    return before == nullptr || !before->find(Thing::object(state().object));
}

bool BodyStep::isLeftAlone() const {
    const auto acts = [](const Surroundings& own) { return own.shoved || own.inField || own.inside; };
    return start && hasFreeMotion() && !acts(around) && !acts(history.around) && history.thrownFor == 0;
}

std::optional<Vec2> BodyStep::moveBefore() const {
    return history.move ? std::optional(*history.move * stretchOf(*this)) : std::nullopt;
}

std::optional<Vec2> BodyStep::velocityBefore() const {
    return start ? givenVelocity(before->frame.bodies[start->body], stretchOf(*this)) : std::nullopt;
}

std::optional<Vec2> BodyStep::velocityAfter() const {
    return givenVelocity(state(), 1);
}

double BodyStep::speedAlong(Vec2 way) const {
    double most = 0;
    for (const std::optional<Vec2>& known : {moveBefore(), velocityBefore(), velocityAfter()}) {
        most = known ? std::max(most, way == Vec2{} ? length(*known) : dot(*known, way)) : most;
    }
    return most;
}

bool BodyStep::leaps() const {
    const Vec2 size = end().bounds().size();
    return start && hasFreeMotion() && state().via.empty() &&
           length(move) >= std::max({shortestLeap, 1.5 * (size.x + size.y), 4 * speedAlong({})});
}

bool BodyStep::hasEvent(EventType type) const {
    return std::ranges::any_of(now.frame.events,
                               [&](const Event& event) { return event.type == type && event.a == state().object; });
}

bool BodyStep::wasStoppedShort() const {
    return !state().recorded && hasBlock([this](const Contact& own) { return dot(own.normal, move) < 0; });
}

bool BodyStep::wasMovedByPath() const {
    return !state().recorded && hasBlock([this](const Contact& own) {
        return own.b.isObject() && isKinematic(kindOf(now.level.scene().objects[own.b.index].motion));
    });
}

Vec2 BodyStep::heldDirection() const {
    return isSteered ? directionOfKeys(now.frame.input) : Vec2{};
}

bool BodyStep::keptItsForm(int object) const {
    return hasSameForm(*before, now, object);
}

bool BodyStep::stoodStill(const Obstacle& other) const {
    if (before == nullptr || other.thing.isEdge() || (other.thing.isCell() && &before->level == &now.level)) {
        return before != nullptr;
    }
    const std::optional<Obstacle> was = before->find(other.thing);
    if (!was || was->shape.at != other.shape.at || *was->surface != *other.surface) {
        return false;
    }
    if (other.body >= 0 && (now.frame.bodies[other.body].teleported || !now.frame.bodies[other.body].via.empty())) {
        return false;
    }
    return other.thing.isCell() || hasSameForm(*before, now, other.thing.index);
}

bool BodyStep::startsInside() const {
    // A simulated body is pushed out of even the shallowest overlap, and that push may cross what it is in.
    const bool mayHaveEscaped = !state().via.empty() || before->frame.bodies[start->body].teleported;
    const double deepest = !state().recorded && mayHaveEscaped ? touchTolerance : tolerance;
    bool inside = false;
    before->forNear(start->body, start->shape.bounds(), [&](const Obstacle& other, Meeting meeting) {
        inside = inside || (meeting == Meeting::Block && isInside(start->shape, other, deepest));
    });
    return inside || (!state().recorded && wasIntrudedOn(*this));
}

SweptShape BodyStep::sweptShape() const {
    SweptShape own;
    if (hasSameForm(*before, now, state().object)) {
        start->shape.forPieces(start->shape.bounds(), [&](const Convex& piece) { own.pieces.push_back(piece); });
        own.move = state().at - start->shape.at;
    } else {
        const Convex from = discInside(start->shape);
        const Convex to = discInside(end());
        own.pieces = {Convex::circle(from.core.min, std::min(from.radius, to.radius))};
        own.move = to.core.min - from.core.min;
    }
    if (!state().via.empty()) {
        own.via.emplace_back();
        for (const Vec2 corner : state().via) {
            own.via.push_back(corner - state().at + own.move);
        }
        own.via.push_back(own.move);
    }
    return own;
}

double BodyStep::distanceOut(const Convex& shape, Vec2 way, double most) const {
    constexpr int mostSolids = 1000;
    double distance = 0;
    for (int passed = 0; passed < mostSolids && distance <= most; ++passed) {
        const Convex there = shape.movedBy(way * distance);
        double further = 0;
        now.forNear(body, there.bounds(), [&](const Obstacle& other, Meeting meeting) {
            if (meeting == Meeting::Block) {
                further = std::max(further, exitDistance(there, way, other.shape));
            }
        });
        if (further == 0) {
            return distance;
        }
        distance += further;
    }
    return infinity;
}

Vec2 directionOfKeys(const Input& input) {
    const auto axis = [&](Key back, Key forth) {
        return (input.holds(forth) ? 1.0 : 0) - (input.holds(back) ? 1.0 : 0);
    };
    return {axis(Key::Left, Key::Right), axis(Key::Up, Key::Down)};
}

std::string_view directionName(Vec2 way) {
    if (std::abs(way.x) > std::abs(way.y)) {
        return way.x < 0 ? "left" : "right";
    }
    return way.y < 0 ? "up" : "down";
}

bool isExcused(const Frame& frame, int body) {
    const BodyFrame& own = frame.bodies[body];
    return own.teleported || std::ranges::any_of(frame.events, [&](const Event& event) {
               return event.type == EventType::Death && (event.a == own.object || event.a < 0);
           });
}

} // namespace graze::core
