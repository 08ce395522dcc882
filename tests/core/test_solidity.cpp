#include "motions/pointer/pointer.h"
#include "support/checks.h"
#include "support/margins.h"
#include "support/plain_level.h"
#include "support/play.h"
#include "support/random_scenes.h"
#include "support/suite.h"

// Promises 1 and 2 on random levels: blocked bodies end flush, and nothing gets through.

namespace solidity_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// One body in one tick.
struct Move {
    const PlainLevel& level;
    const Frame& before;
    const Frame& now;
    const BodyFrame& body;
    bool isStuck; ///< It has said so, and has not moved since.

    [[nodiscard]] const Object& object() const { return now.scene->objects[body.object]; }
    [[nodiscard]] const BodyFrame& start() const { return *before.body(body.object); }
    [[nodiscard]] Convex shapeAt(Vec2 at, double margin = 0) const { return moverAt(object().shape, at, margin); }

    /// Whether its shape, with a margin, overlaps `item` anywhere on its way.
    [[nodiscard]] bool meets(const PlainLevel::Item& item, double margin) const {
        const Convex shape = shapeAt({}, margin);
        Vec2 from = start().at;
        for (std::size_t i = 0; i <= body.via.size(); ++i) {
            const Vec2 to = i < body.via.size() ? body.via[i] : body.at;
            if (firstOverlap(shape.movedBy(from), to - from, item.placed())) {
                return true;
            }
            from = to;
        }
        return false;
    }

    [[nodiscard]] std::string nameOf(const Thing& thing) const {
        return fmt::format("{}[{}, {}]", idOf(*now.scene, thing), thing.cell.column, thing.cell.row);
    }
};

bool saysStuck(const Frame& frame, int object) {
    return std::ranges::any_of(frame.events,
                               [&](const Event& event) { return event.type == EventType::Stuck && event.a == object; });
}

/// The first fault that `check` finds in any move of a random run. A respawn is no move.
Fault faultInMoves(int seed, Fault (*check)(const Move&)) {
    Dice dice(seed);
    const Recipe recipe = randomRecipe(dice);
    const Trial trial = randomTrial(dice, recipe, recipe.topSpeed > 1000 ? 5 : 40); // 64 hits a tick take their time.
    const PlainLevel level(trial.scene);
    const std::vector<Frame> frames = framesOf(trial.scene, trial.inputs);
    std::map<int, bool> stuck;
    for (std::size_t tick = 1; tick < frames.size(); ++tick) {
        for (const BodyFrame& body : frames[tick].bodies) {
            stuck[body.object] = (stuck[body.object] || saysStuck(frames[tick], body.object)) &&
                                 body.at == frames[tick - 1].body(body.object)->at;
            const Move move{level, frames[tick - 1], frames[tick], body, stuck[body.object]};
            if (const Fault fault = body.teleported ? std::nullopt : check(move)) {
                return fmt::format("tick {}, {} at {}: {}", tick, move.object().id, textOf(body.at), *fault);
            }
        }
    }
    return std::nullopt;
}

bool anyRespawns(const Frame& frame) {
    return std::ranges::any_of(frame.bodies, &BodyFrame::teleported);
}

/// Never in a wall, and in another body only if it is stuck there.
Fault endsInside(const Move& move) {
    const Convex shape = move.shapeAt(move.body.at);
    for (const PlainLevel::Item& item : move.level.items()) {
        if (const double depth = item.isWall() ? -approach(shape, item.placed(), 0).apart.distance : 0;
            depth > deepest) {
            return fmt::format("{} px inside {}", depth, move.nameOf(item.thing));
        }
    }
    for (const BodyFrame& other : move.now.bodies) {
        const Object& theirs = move.now.scene->objects[other.object];
        if (&other != &move.body && move.object().surface.solid && theirs.surface.solid && !other.teleported &&
            !move.isStuck) {
            if (const double depth = -separation(shape, moverAt(theirs.shape, other.at)).distance; depth > deepest) {
                return fmt::format("{} px inside {}", depth, theirs.id);
            }
        }
    }
    return std::nullopt;
}

Fault passesThrough(const Move& move) {
    for (const PlainLevel::Item& item : move.level.items()) {
        if (item.isWall() && move.meets(item, -wayMargin)) {
            return "went through " + move.nameOf(item.thing);
        }
    }
    return std::nullopt;
}

Fault misreportsTouches(const Move& move) {
    const std::span<const Contact> contacts = move.now.contactsOf(move.body.object);
    for (const PlainLevel::Item& item : move.level.items()) {
        const auto isAlike = [&](const Contact& contact) {
            return contact.b.kind == item.thing.kind && contact.b.index == item.thing.index &&
                   contact.b.glyph == item.thing.glyph;
        };
        if (!item.surface.solid && move.meets(item, -wayMargin) && std::ranges::none_of(contacts, isAlike)) {
            return "skipped " + move.nameOf(item.thing);
        }
        if (std::ranges::count(contacts, item.thing, &Contact::b) > 0 && !move.meets(item, wayMargin)) {
            return "has a contact with, yet never came to, " + move.nameOf(item.thing);
        }
    }
    return std::nullopt;
}

/// Two bodies that nothing blocked went straight and steadily, so one sweep tells whether they met.
Fault misreportsPassingBodies(const Move& move) {
    const auto wentStraight = [&](const BodyFrame& body) {
        return !body.teleported && std::ranges::none_of(move.now.contacts, [&](const Contact& c) {
            return c.kind == ContactKind::Block && (c.a == body.object || c.b == Thing::object(body.object));
        });
    };
    for (const BodyFrame& other : move.now.bodies) {
        const Object& theirs = move.now.scene->objects[other.object];
        if (&other == &move.body || theirs.surface.solid || !wentStraight(other) || !wentStraight(move.body)) {
            continue;
        }
        const Vec2 theirStart = move.before.body(other.object)->at;
        const Hull hull(theirs.shape);
        const auto meet = [&](double margin) {
            const Vec2 relative = move.body.at - move.start().at - (other.at - theirStart);
            return firstOverlap(move.shapeAt(move.start().at, margin), relative, {&hull, theirStart}).has_value();
        };
        const bool reported = std::ranges::any_of(move.now.contacts, [&](const Contact& c) {
            return c.b.isObject() && std::minmax(c.a, c.b.index) == std::minmax(move.body.object, other.object);
        });
        if (reported ? !meet(wayMargin) : meet(-wayMargin)) {
            return (reported ? "never came to " : "skipped ") + theirs.id;
        }
    }
    return std::nullopt;
}

/// Where nothing blocks it a body gets its whole move, and upright faces leave it exactly flush and the rest exact.
Fault isInexact(const Move& move) {
    const auto* pointer = move.object().motion.ifIs<Pointer>();
    if (pointer == nullptr || move.now.bodies.size() > 1) {
        return std::nullopt;
    }
    Vec2 expected = *move.now.input.pointer;
    const Box own = Hull(move.object().shape).bounds();
    std::vector<Contact> blocks;
    std::ranges::copy_if(move.now.contacts, std::back_inserter(blocks),
                         [](const Contact& contact) { return contact.kind == ContactKind::Block; });
    for (const Contact& block : blocks) {
        const bool isBox = block.b.isEdge() || block.b.glyph == '#';
        if (!isBox || !isAxisAligned(block.normal) || move.body.via.size() > 1) {
            return std::nullopt;
        }
        switch (block.side()) {
        case Side::Left: expected.x = block.other.max.x - own.min.x; break;
        case Side::Right: expected.x = block.other.min.x - own.max.x; break;
        case Side::Top: expected.y = block.other.max.y - own.min.y; break;
        case Side::Bottom: expected.y = block.other.min.y - own.max.y; break;
        }
    }
    return move.body.at == expected ? Fault() : "should be at " + textOf(expected);
}

double energyOf(const Frame& frame) {
    double energy = 0;
    for (const BodyFrame& body : frame.bodies) {
        const bool bounces = kindOf(frame.scene->objects[body.object].motion) == MotionKind::Bounce;
        energy += bounces ? dot(body.velocity, body.velocity) : 0;
    }
    return energy;
}

Fault changesEnergy(const Move& move) {
    const double before = energyOf(move.before);
    const double now = energyOf(move.now);
    return std::abs(now - before) <= 1e-12 * before ? Fault() : fmt::format("energy {} became {}", before, now);
}

/// An escape or a `stuck` that no respawn explains means that the tick before ended inside something.
Fault getsStuck(const Move& move) {
    return saysStuck(move.now, move.body.object) && !anyRespawns(move.before) && !anyRespawns(move.now) ? Fault("stuck")
                                                                                                        : std::nullopt;
}

Fault hasOddContact(const Move& move) {
    for (const Contact& contact : move.now.contactsOf(move.body.object)) {
        const bool sound = std::abs(length(contact.normal) - 1) < 1e-9 && contact.depth >= 0 && contact.time >= 0 &&
                           contact.time <= 1 && std::isfinite(contact.depth + contact.point.x + contact.point.y);
        if (!sound) {
            return fmt::format("normal {}, depth {}, time {}", textOf(contact.normal), contact.depth, contact.time);
        }
        const auto item = std::ranges::find(move.level.items(), contact.b, &PlainLevel::Item::thing);
        if (item != move.level.items().end() &&
            approach(Convex::circle(contact.point, 0), item->placed(), 1).apart.distance > 1e-3) {
            return fmt::format("the point {} is not on {}", textOf(contact.point), move.nameOf(contact.b));
        }
    }
    return std::nullopt;
}

/// A player whose pointer lies where it could go straight must get there: nothing may snag it.
Fault stopsForNothing(const Move& move) {
    if (kindOf(move.object().motion) != MotionKind::Pointer || move.now.bodies.size() > 1) {
        return std::nullopt;
    }
    const Vec2 target = *move.now.input.pointer;
    const bool clear = std::ranges::none_of(move.level.items(), [&](const PlainLevel::Item& item) {
        return item.surface.solid &&
               firstOverlap(move.shapeAt(move.start().at), target - move.start().at, item.placed());
    });
    return !clear || move.body.at == target ? Fault() : "stopped short of " + textOf(target);
}

void forAllMoves(int seeds, Fault (*check)(const Move&)) {
    forSeeds(seeds, [check](int seed) { return faultInMoves(seed, check); });
}

} // namespace

class TestSolidity : public QObject {
    Q_OBJECT

private slots:
    void noBodyEndsInside() { forAllMoves(600, endsInside); }
    void noBodyPassesThrough() { forAllMoves(300, passesThrough); }
    void noBodyGetsStuck() { forAllMoves(200, getsStuck); }
    void touchesAreThoseOfTheWay() { forAllMoves(300, misreportsTouches); }
    void passingBodiesTouchByRelativeMotion() { forAllMoves(400, misreportsPassingBodies); }
    void uprightFacesLeaveExactPlaces() { forAllMoves(400, isInexact); }
    void aClearWayIsGoneWhole() { forAllMoves(300, stopsForNothing); }
    void bouncersKeepTheirEnergy() { forAllMoves(200, changesEnergy); }
    void contactsAreWellFormed() { forAllMoves(200, hasOddContact); }
};

GRAZE_SUITE(solidity, TestSolidity)

} // namespace solidity_suite

#include "test_solidity.moc"
