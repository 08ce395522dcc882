#include "analysis/why.h"

#include "analysis/explain.h"
#include "analysis/placing.h"
#include "model/limits.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// A thing's shape, with where it began and ended the tick.
struct Figure {
    Thing thing;
    Hull hull;
    Vec2 start;
    Vec2 end;

    [[nodiscard]] Placed at(Vec2 place) const { return {&hull, place}; }
};

Approach nearestOf(const Placed& own, const Placed& other) {
    const Box both = own.bounds().joined(other.bounds());
    Approach nearest;
    own.forPieces(both, [&](const Convex& piece) {
        const Approach found = approach(piece, other, length(both.size()) + 1);
        nearest = found.apart.distance < nearest.apart.distance ? found : nearest;
    });
    return nearest;
}

/// One tick, with the queries that explain why two things did or did not meet in it.
class PairExplainer {
public:
    PairExplainer(const Level& level, const Frame& before, const Frame& now, const Detail* detail)
        : m_level(level), m_scene(level.scene()), m_before(before), m_now(now), m_detail(detail) {}

    [[nodiscard]] bool runsIntoThings(const Party& party) const {
        return party.thing.isObject() && isMover(kindOf(m_scene.objects[party.thing.index].motion));
    }

    [[nodiscard]] Result<Why> answer(const Thing& a, const Party& b) const {
        const Figure own = figureOf(a);
        std::optional<Why> best;
        for (const Thing& thing : b.any ? candidates(own, b.thing) : std::vector{b.thing}) {
            const Why why = judge(own, figureOf(thing));
            best = !best || std::tie(why.reason, why.gap) < std::tie(best->reason, best->gap) ? why : best;
        }
        if (!best) {
            return failure({}, b.thing.isEdge() ? "the world has no solid edge to meet."
                                                : inQuotes(idOf(m_scene, b.thing)) + " has no cells to meet.");
        }
        return *best;
    }

private:
    [[nodiscard]] std::string name(const Figure& figure) const { return nameOf(m_scene, figure.thing); }

    [[nodiscard]] const Object* objectOf(const Figure& figure) const {
        return figure.thing.isObject() ? &m_scene.objects[figure.thing.index] : nullptr;
    }

    [[nodiscard]] const BodyFrame* bodyOf(const Figure& figure) const {
        return figure.thing.isObject() ? m_now.body(figure.thing.index) : nullptr;
    }

    /// A solid edge is a box beyond the bounds, which reaches to two of their corners.
    [[nodiscard]] Figure figureOfEdge(const Thing& edge) const {
        Figure figure{edge, {}, {}, {}};
        for (const Vec2 corner : m_scene.world.bounds.value_or(Rect{}).box().corners()) {
            m_level.forStill(Box::at(corner), [&](const Obstacle& found) {
                figure.hull = found.thing == edge ? *found.shape.hull : figure.hull;
            });
        }
        return figure;
    }

    [[nodiscard]] Figure figureOf(const Thing& thing) const {
        if (thing.isEdge()) {
            return figureOfEdge(thing);
        }
        if (thing.isCell()) {
            const Vec2 at = m_scene.layers[thing.index].placeOf(thing.cell);
            return {thing, m_level.tilesOf(thing.index)[thing.glyph].hull, at, at};
        }
        const Shape shape = collidingShape(m_now, thing.index);
        const BodyFrame* then = m_before.body(thing.index);
        const BodyFrame* now = m_now.body(thing.index);
        const bool travelled = then != nullptr && now != nullptr && !now->teleported;
        return {thing, Hull(shape), travelled ? then->at : shape.at, shape.at};
    }

    /// The solid edges, or the cells of a layer that lie along the way of `own`, or else the nearest one.
    [[nodiscard]] std::vector<Thing> candidates(const Figure& own, const Thing& kind) const {
        std::vector<Thing> found;
        if (kind.isEdge()) {
            for (const Side side : allSides) {
                found.insert(found.end(), m_scene.world.hasEdge(side, EdgeKind::Solid) ? 1 : 0, Thing::edge(side));
            }
            return found;
        }
        for (const Contact& contact :
             own.thing.isObject() ? m_now.contactsOf(own.thing.index) : std::span<const Contact>()) {
            if (contact.b.isCell() && contact.b.index == kind.index && contact.b.glyph != emptyGlyph) {
                found.push_back(contact.b);
            }
        }
        const Box way = own.at(own.start).bounds().joined(own.at(own.end).bounds());
        for (const Thing& cell : cellsNear(kind.index, way)) {
            if (const Figure other = figureOf(cell);
                crossing(own, other) || nearestOf(own.at(own.end), other.at(other.end)).apart.overlaps()) {
                found.push_back(cell);
            }
        }
        if (found.empty() && m_scene.layers[kind.index].cells.filled() > 0) {
            found.push_back(nearestCell(own, kind.index));
        }
        return found;
    }

    [[nodiscard]] std::vector<Thing> cellsNear(int index, const Box& region) const {
        const Layer& layer = m_scene.layers[index];
        std::vector<Thing> found;
        layer.cells.forCells(m_level.tilesOf(index).cellsNear(layer, region),
                             [&](Cell cell, Glyph glyph) { found.push_back(Thing::tile(index, cell, glyph)); });
        return found;
    }

    [[nodiscard]] Thing nearestCell(const Figure& own, int layer) const {
        const Placed placed = own.at(own.end);
        for (double reach = 1;; reach *= 2) {
            std::optional<std::pair<double, Thing>> nearest;
            for (const Thing& cell : cellsNear(layer, placed.bounds().grown(reach))) {
                const Figure other = figureOf(cell);
                const std::pair found(nearestOf(placed, other.at(other.end)).apart.distance, cell);
                nearest = std::min(nearest.value_or(found), found);
            }
            if (nearest && (nearest->first <= reach || reach > 8 * limits::coordinate)) {
                return nearest->second;
            }
        }
    }

    /// Where the way of `own`, as `other` sees it, first leads into that.
    [[nodiscard]] static std::optional<Hit> crossingBy(const Figure& own, const Figure& other, std::vector<Vec2> way) {
        way.insert(way.begin(), own.start + (other.end - other.start));
        way.push_back(own.end);
        std::optional<Hit> first;
        for (std::size_t leg = 1; leg < way.size() && !first; ++leg) {
            own.at(way[leg - 1]).forPieces(own.at(way[leg - 1]).bounds(), [&](const Convex& piece) {
                first = first ? first : firstOverlap(piece, way[leg] - way[leg - 1], other.at(other.end));
            });
        }
        return first;
    }

    [[nodiscard]] std::optional<Hit> crossing(const Figure& own, const Figure& other) const {
        const BodyFrame* body = bodyOf(own);
        return crossingBy(own, other, body != nullptr ? body->via : std::vector<Vec2>());
    }

    /// A hurtbox takes the place of its player against a hazard.
    [[nodiscard]] std::optional<Figure> hurtboxOf(const Figure& own, const Figure& other) const {
        const Object* object = objectOf(own);
        const Surface& surface = m_level.surfaceOf(other.thing);
        if (object == nullptr || !object->hurtbox || surface.solid || !(surface.deadly || surface.damage > 0)) {
            return std::nullopt;
        }
        return Figure{own.thing, Hull(object->hurtbox->box()), own.start, own.end};
    }

    /// A tick keeps one contact for all like cells of a layer, so a cell that lies just the same way shares it.
    [[nodiscard]] const Contact* contactOf(const Figure& own, const Figure& other, const Separation& apart) const {
        const Contact* found = nullptr;
        for (const Contact& contact : m_now.contacts) {
            const Thing a = Thing::object(contact.a);
            const bool isBlock = contact.kind == ContactKind::Block;
            const bool shared =
                other.thing.isCell() && isSameThing(m_scene, contact.b, other.thing) &&
                (isBlock ? apart.distance <= touchTolerance && sideOf(apart.normal) == contact.side() &&
                               crossingBy({own.thing, own.hull, own.end, own.end - contact.normal * 1e-3}, other, {})
                         : apart.overlaps());
            const bool theirs = (a == own.thing && (contact.b == other.thing || shared)) ||
                                (a == other.thing && contact.b == own.thing);
            found = theirs && (found == nullptr || contact.kind < found->kind) ? &contact : found;
        }
        return found;
    }

    /// The solver's own words for what the body did about that thing.
    [[nodiscard]] std::string storyOf(const Contact& contact) const {
        using enum SolverStep::Kind;
        std::string story;
        for (const SolverStep& step :
             m_detail != nullptr ? m_detail->stepsOf(contact.a) : std::span<const SolverStep>()) {
            const bool aboutIt = step.hasThing() && !step.isTest() && step.thing == contact.b;
            if (step.kind == Want || step.kind == End || aboutIt) {
                story.append(" ").append(describe(m_scene, {&step, 1}, 0));
            }
        }
        return story;
    }

    [[nodiscard]] std::string describeContact(const Contact& contact) const {
        const std::string side = contact.hasNormal() ? fmt::format(" on its {} side", keyword(contact.side())) : "";
        const std::string story = storyOf(contact);
        return fmt::format("{} {} {}{}{}.{}", m_scene.objects[contact.a].id,
                           contact.kind == ContactKind::Block ? "was blocked by" : "touched",
                           nameOf(m_scene, contact.b), side,
                           story.empty() ? fmt::format(", {} px deep", roundedText(contact.depth)) : "", story);
    }

    /// Why the two can never meet, if that is so.
    [[nodiscard]] std::optional<std::string> whyIgnored(const Figure& own, const Figure& other) const {
        for (const auto& [first, second] : {std::pair(&own, &other), std::pair(&other, &own)}) {
            const Object* object = objectOf(*first);
            if (object != nullptr && object->isMarker()) {
                return name(*first) + " is a marker, and a marker meets nothing.";
            }
            if (object != nullptr && isOnRails(kindOf(object->motion)) &&
                *linkOf(object->motion) == idOf(m_scene, second->thing)) {
                return fmt::format("{} ignores {}, the circle that it runs round.", name(*first), name(*second));
            }
        }
        if (!own.thing.isObject() || !m_level.tags().keepsApart(own.thing.index, other.thing)) {
            return std::nullopt;
        }
        const auto names = [&](const std::string& tag) {
            const std::vector<std::string>& tags = objectOf(own)->tags;
            return tag == objectOf(own)->id || std::ranges::count(tags, tag) > 0;
        };
        const bool theirs = objectOf(other) != nullptr && std::ranges::any_of(objectOf(other)->ignores, names);
        return fmt::format(R"({} ignores {}: its "ignores" has a tag or the name of the other. So they never meet.)",
                           name(theirs ? other : own), name(theirs ? own : other));
    }

    [[nodiscard]] bool testsItsWay(const Figure& own) const {
        const BodyFrame* body = bodyOf(own);
        return body == nullptr ||
               (!body->recorded && m_level.bodies()[m_level.bodyOf(body->object)].method == Method::Swept);
    }

    [[nodiscard]] std::string describeTunnel(const Figure& own, const Figure& other) const {
        const Body& body = m_level.bodies()[m_level.bodyOf(own.thing.index)];
        const std::string how = bodyOf(own)->recorded || body.motion == MotionKind::Grid
                                    ? "Only the end of its move was tested"
                                    : fmt::format("Its method, {}, tests only where a move ends", keyword(body.method));
        return fmt::format(
            "{} moved {} px in one tick, and passed through {} between tick {} and tick {}. {}; test the "
            "whole path, as swept does.",
            name(own), roundedText(length(own.end - own.start)), name(other), m_before.tick, m_now.tick, how);
    }

    /// For two things that have no contact and do not ignore each other.
    [[nodiscard]] std::pair<Reason, std::string> judgeMiss(const Figure& own, const Figure& other, double gap,
                                                           const std::string& subject) const {
        const bool inside = gap < -touchTolerance;
        const bool wasInside = nearestOf(own.at(own.start), other.at(other.start)).apart.overlaps();
        const bool moves = runsIntoThings({own.thing});
        const std::optional<Hit> crossed = moves ? crossing(own, other) : std::nullopt;
        const bool passed = crossed && !inside && !wasInside && !testsItsWay(own);
        const Surface& surface = m_level.surfaceOf(other.thing);
        if (moves && surface.solid && surface.oneWay && (crossed || inside) && !(passed && crossed->normal.y < 0)) {
            const std::string_view from = wasInside || !crossed     ? "was in it already"
                                          : crossed->normal.y > 0   ? "came from below"
                                          : crossed->normal.y == 0  ? "came from the side"
                                          : own.end.y < own.start.y ? "was rising"
                                                                    : "dropped through it";
            return {Reason::OneWay,
                    fmt::format("{} is one-way: it blocks only what comes onto its top from outside. {} {}.",
                                name(other), name(own), from)};
        }
        if (passed) {
            return {Reason::Tunnelled, describeTunnel(own, other)};
        }
        const std::string both = fmt::format("{} and {}", subject, name(other));
        if (inside) {
            const std::string overlap = fmt::format("{} overlap by {} px, but ", both, roundedText(-gap));
            return moves ? std::pair(Reason::Touched, overlap + "this tick reports no contact for it.")
                         : std::pair(Reason::Ignored, overlap + "only players and bouncers meet things.");
        }
        if (gap <= touchTolerance) {
            return {Reason::Flush,
                    both + " are only flush. Touching is not overlapping, and nothing moved into the other."};
        }
        return {Reason::Apart, fmt::format("{} are {} px apart at the end of the tick.", both, roundedText(gap))};
    }

    [[nodiscard]] Why judge(const Figure& whole, const Figure& other) const {
        const std::optional<Figure> hurtbox = hurtboxOf(whole, other);
        const Figure& own = hurtbox ? *hurtbox : whole;
        const auto [apart, point] = nearestOf(own.at(own.end), other.at(other.end));
        const double gap = apart.distance > touchTolerance ? apart.distance : 0;
        const auto why = [&, from = point, to = point + apart.normal * gap](Reason reason, std::string text) {
            return Why{reason, gap, std::move(text), from, to};
        };
        for (const Figure* figure : {&own, &other}) {
            if (figure->thing.isObject() && m_now.isGone(figure->thing.index)) {
                return why(Reason::Gone,
                           name(*figure) +
                               " is out of the scene in this tick, as a door is once its switch has been touched.");
            }
        }
        if (const Contact* contact = contactOf(own, other, apart)) {
            const Reason reason = contact->kind == ContactKind::Block ? Reason::Blocked : Reason::Touched;
            return {reason, gap, describeContact(*contact), contact->point, contact->point};
        }
        if (const std::optional<std::string> text = whyIgnored(own, other)) {
            return why(Reason::Ignored, *text);
        }
        auto [reason, text] =
            judgeMiss(own, other, apart.distance, hurtbox ? "The hurtbox of " + name(own) : name(own));
        return why(reason, std::move(text));
    }

    const Level& m_level;
    const Scene& m_scene;
    const Frame& m_before;
    const Frame& m_now;
    const Detail* m_detail;
};

} // namespace

Result<Why> whyOf(const Level& level, const Frame& before, const Frame& now, const Detail* detail, Party a, Party b) {
    if (a == b) {
        return failure({}, "both are the same thing. Name two different ones.");
    }
    const PairExplainer explainer(level, before, now, detail);
    // The one that moves into the other comes first: a player before a bouncer, and any object before a cell.
    const auto rank = [&](const Party& party) {
        const bool player = party.thing.isObject() && isPlayer(kindOf(level.scene().objects[party.thing.index].motion));
        return std::tuple(player, explainer.runsIntoThings(party), party.thing.isObject(), !party.any);
    };
    if (rank(b) > rank(a)) {
        std::swap(a, b);
    }
    if (a.any) {
        return failure({}, "two whole layers never meet. Name an object, or one cell such as ground[2,0].");
    }
    if (a.thing.isObject() && now.body(a.thing.index) != nullptr &&
        !std::isfinite(length(now.body(a.thing.index)->at))) {
        return failure({}, nameOf(level.scene(), a) + " has no finite place in this tick.");
    }
    return explainer.answer(a.thing, b);
}

} // namespace graze::core
