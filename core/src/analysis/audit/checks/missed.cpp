#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A hazard or goal that was overlapped with no touch reported: `missed`.

namespace graze::core {
namespace {

/// The box with which `body` meets `surface` in place of its shape.
std::optional<Hull> hurtboxAgainst(const Body& body, const Surface& surface) {
    const std::optional<Rect>& hurtbox = body.source->hurtbox;
    const bool applies = hurtbox && isPlayer(body.motion) && !surface.solid && isHazard(surface);
    return applies ? std::optional(Hull(hurtbox->box())) : std::nullopt;
}

class MissedCheck {
public:
    explicit MissedCheck(const BodyStep& step) : m_step(step), m_scene(step.now.level.scene()) {}

    void run(std::vector<Violation>& violations) const {
        const Vec2 from = m_step.start->shape.at;
        Box reach = m_step.start->shape.bounds().joined(m_step.end().bounds().movedBy(from - m_step.state().at));
        if (const std::optional<Rect>& hurtbox = m_step.object().hurtbox) {
            reach = reach.joined(hurtbox->box().movedBy(from));
        }
        std::vector<Obstacle> found;
        forStretches(reach, m_step.state().at - from, [&](const Box& region, double) {
            m_step.now.forNear(m_step.body, region, [&](const Obstacle& other, Meeting meeting) {
                if (meeting == Meeting::Touch && (isHazard(*other.surface) || other.surface->goal)) {
                    found.push_back(other);
                }
            });
            return true;
        });
        std::ranges::sort(found, {}, &Obstacle::thing);
        while (!found.empty()) {
            const Thing first = found.front().thing;
            const auto rest = std::stable_partition(found.begin(), found.end(), [&](const Obstacle& other) {
                return isSameThing(m_scene, first, other.thing);
            });
            check({found.begin(), rest}, violations);
            found.erase(found.begin(), rest);
        }
    }

private:
    /// A game may call a thing by its tile's name or one of its tags, or name only its layer.
    [[nodiscard]] bool names(const Thing& said, bool onlyLayer, const Thing& thing) const {
        if (isSameThing(m_scene, said, thing) || (onlyLayer && thing.isCell() && said.index == thing.index)) {
            return true;
        }
        if (!said.isObject() || !m_scene.objects[said.index].isMarker()) {
            return false;
        }
        const std::string& label = m_scene.objects[said.index].id;
        const auto& tags = thing.isCell() ? m_scene.layers[thing.index].tags : m_scene.objects[thing.index].tags;
        return std::ranges::count(tags, label) > 0 || (thing.isCell() && tileNameOf(m_scene, thing.glyph) == label);
    }

    [[nodiscard]] bool isReported(const Frame& frame, const Thing& thing) const {
        const Thing own = Thing::object(m_step.state().object);
        const auto inContact = [&](const Contact& contact) {
            return !contact.derived && names(contact.b, contact.derivedCell, thing);
        };
        const auto inTheirs = [&](const Contact& contact) { return !contact.derived && contact.b == own; };
        return std::ranges::any_of(frame.contactsOf(own.index), inContact) ||
               (thing.isObject() && std::ranges::any_of(frame.contactsOf(thing.index), inTheirs)) ||
               std::ranges::any_of(frame.events, [&](const Event& event) {
                   const bool hurts = event.type == EventType::Death || event.type == EventType::Damage;
                   return event.b ? event.a == own.index && names(*event.b, event.b->isCell(), thing)
                                  : hurts && &frame == &m_step.now.frame && (event.a == own.index || event.a < 0);
               });
    }

    [[nodiscard]] bool wasBlocked() const {
        const int own = m_step.state().object;
        return std::ranges::any_of(m_step.now.frame.contacts, [&](const Contact& contact) {
            return !contact.derived && contact.kind == ContactKind::Block &&
                   (contact.a == own || contact.b == Thing::object(own));
        });
    }

    /// `parts` are one object, or cells of one name.
    void check(std::span<const Obstacle> parts, std::vector<Violation>& violations) const {
        const Obstacle& first = parts.front();
        if (isReported(m_step.now.frame, first.thing) || isReported(m_step.before->frame, first.thing) ||
            (first.body >= 0 && (isExcused(m_step.now.frame, first.body) ||
                                 hurtboxAgainst(m_step.now.level.bodies()[first.body], m_step.object().surface)))) {
            return;
        }
        const std::optional<Hull> hurtbox = hurtboxAgainst(m_step.now.level.bodies()[m_step.body], *first.surface);
        const Placed start = hurtbox ? Placed{&*hurtbox, m_step.start->shape.at} : m_step.start->shape;
        const Placed end = hurtbox ? Placed{&*hurtbox, m_step.state().at} : m_step.end();
        std::vector<Obstacle> earlier;
        for (const Obstacle& part : parts) {
            const std::optional<Obstacle> was = m_step.before->find(part.thing);
            if (was && *was->surface == *part.surface) {
                earlier.push_back(*was);
            }
            if (apartOf(start, was.value_or(part).shape, 0).overlaps()) {
                return;
            }
        }
        const auto inside = std::ranges::find_if(parts, [&](const Obstacle& part) {
            return apartOf(end, part.shape, 0).distance < -m_step.tolerance &&
                   std::ranges::count(earlier, part.thing, &Obstacle::thing) > 0;
        });
        if (inside != parts.end()) {
            report(*inside, fmt::format("ended {} px inside", roundedText(-apartOf(end, inside->shape, 0).distance)),
                   includes(m_step.evidence, Evidence::Touches)
                       ? "check the size and place of the shape that the game tests"
                       : "the game has reported no touch so far, so check that it tests this one and records it",
                   violations);
        } else if (const Obstacle* crossed = crossedOf(earlier, first, hurtbox);
                   crossed != nullptr && !m_step.startsInside()) {
            report(*std::ranges::find(parts, crossed->thing, &Obstacle::thing),
                   fmt::format("moved {} px across", roundedText(length(end.at - start.at))),
                   "test the path, not the end point", violations);
        }
    }

    /// One of `earlier`, if every way that the body may have taken meets one. `now` is the first of them in this tick.
    [[nodiscard]] const Obstacle* crossedOf(std::span<const Obstacle> earlier, const Obstacle& now,
                                            const std::optional<Hull>& hurtbox) const {
        SweptShape swept = m_step.sweptShape();
        if (hurtbox) {
            swept.pieces = {hurtbox->firstPiece().movedBy(m_step.start->shape.at)};
        }
        std::vector<Way> ways = swept.ways();
        if (now.thing.isObject() && !earlier.empty() && !m_step.stoodStill(now)) {
            // Relative motion is known only if both moved straight and the other did not turn.
            if (now.body < 0 || !swept.via.empty() || !m_step.now.frame.bodies[now.body].via.empty() ||
                m_step.before->turnOf(now.thing.index) != m_step.now.turnOf(now.thing.index)) {
                return nullptr;
            }
            const Vec2 own = swept.move;
            const Vec2 theirs = now.shape.at - earlier.front().shape.at;
            swept.move = own - theirs;
            ways = swept.ways();
            if (wasBlocked()) { // Then it may have made its move early or late in the tick.
                ways.push_back({{}, own, swept.move});
                ways.push_back({{}, -theirs, swept.move});
            }
        }
        const Obstacle* met = nullptr;
        for (const Way& way : ways) {
            const auto found =
                std::ranges::find_if(earlier, [&](const Obstacle& part) { return meets(swept, way, part); });
            if (found == earlier.end()) {
                return nullptr;
            }
            met = met != nullptr ? met : &*found;
        }
        return met;
    }

    [[nodiscard]] bool meets(const SweptShape& swept, const Way& way, const Obstacle& other) const {
        bool met = false;
        for (std::size_t leg = 1; leg < way.size(); ++leg) {
            const Vec2 move = way[leg] - way[leg - 1];
            for (const Convex& own : swept.pieces) {
                const Convex from = own.movedBy(way[leg - 1]);
                other.shape.forPieces(from.bounds().swept(move), [&](const Convex& piece) {
                    met = met || passesInto(shrunk(from, m_step.tolerance), move, piece);
                });
            }
        }
        return met;
    }

    void report(const Obstacle& other, const std::string& happened, const char* cure,
                std::vector<Violation>& violations) const {
        const std::string text =
            fmt::format("{} {} the {} {}, and no touch was reported; {}.", m_step.object().id, happened,
                        isHazard(*other.surface) ? "hazard" : "goal", m_step.nameOf(other.thing), cure);
        const Box passed = m_step.end().bounds().joined(m_step.start->shape.bounds());
        violations.push_back(m_step.violation(
            FindingKind::Missed, other, passed.clippedTo(other.shape.bounds()).centre(), [text] { return text; }));
    }

    const BodyStep& m_step;
    const Scene& m_scene;
};

} // namespace

void checkMissed(const BodyStep& step, std::vector<Violation>& violations) {
    if (!includes(step.evidence, Evidence::Contacts)) { // The game may not record them at all.
        return;
    }
    // A game's bullets and enemies are not expected to notice its lava.
    const Surface& own = step.object().surface;
    if (step.start && !(step.state().recorded && (isHazard(own) || own.goal))) {
        MissedCheck(step).run(violations);
    }
}

} // namespace graze::core
