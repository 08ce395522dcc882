#include "analysis/audit/inquiry.h"

#include <fmt/format.h>

// A hazard or goal that was met without a word: `missed`.

namespace graze::core {
namespace {

bool isHazard(const Surface& surface) {
    return surface.deadly || surface.damage > 0;
}

/// The box with which `body` meets `surface` in place of its shape.
std::optional<Hull> hurtboxAgainst(const Body& body, const Surface& surface) {
    const std::optional<Rect>& hurtbox = body.source->hurtbox;
    const bool applies = hurtbox && isPlayer(body.motion) && !surface.solid && isHazard(surface);
    return applies ? std::optional(Hull(hurtbox->box())) : std::nullopt;
}

class MissedCheck {
public:
    explicit MissedCheck(const Inquiry& inquiry) : m_inquiry(inquiry), m_scene(inquiry.now.level.scene()) {}

    void run(std::vector<Sighting>& seen) const {
        const Vec2 from = m_inquiry.start->shape.at;
        Box reach =
            m_inquiry.start->shape.bounds().joined(m_inquiry.end().bounds().movedBy(from - m_inquiry.state().at));
        if (const std::optional<Rect>& hurtbox = m_inquiry.object().hurtbox) {
            reach = reach.joined(hurtbox->box().movedBy(from));
        }
        std::vector<Obstacle> found;
        forStretches(reach, m_inquiry.state().at - from, [&](const Box& region, double) {
            m_inquiry.now.forNear(m_inquiry.body, region, [&](const Obstacle& other, Meeting meeting) {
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
            check({found.begin(), rest}, seen);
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
        const Thing own = Thing::object(m_inquiry.state().object);
        const auto inContact = [&](const Contact& contact) {
            return !contact.derived && names(contact.b, contact.derivedCell, thing);
        };
        const auto inTheirs = [&](const Contact& contact) { return !contact.derived && contact.b == own; };
        return std::ranges::any_of(frame.contactsOf(own.index), inContact) ||
               (thing.isObject() && std::ranges::any_of(frame.contactsOf(thing.index), inTheirs)) ||
               std::ranges::any_of(frame.events, [&](const Event& event) {
                   return event.a == own.index && event.b && names(*event.b, event.b->isCell(), thing);
               });
    }

    [[nodiscard]] bool wasBlocked() const {
        const int own = m_inquiry.state().object;
        return std::ranges::any_of(m_inquiry.now.frame.contacts, [&](const Contact& contact) {
            return !contact.derived && contact.kind == ContactKind::Block &&
                   (contact.a == own || contact.b == Thing::object(own));
        });
    }

    /// `parts` are one object, or cells of one name.
    void check(std::span<const Obstacle> parts, std::vector<Sighting>& seen) const {
        const Obstacle& first = parts.front();
        if (isReported(m_inquiry.now.frame, first.thing) || isReported(m_inquiry.before->frame, first.thing) ||
            (first.body >= 0 &&
             (isExcused(m_inquiry.now.frame, first.body) ||
              hurtboxAgainst(m_inquiry.now.level.bodies()[first.body], m_inquiry.object().surface)))) {
            return;
        }
        const std::optional<Hull> hurtbox =
            hurtboxAgainst(m_inquiry.now.level.bodies()[m_inquiry.body], *first.surface);
        const Placed start = hurtbox ? Placed{&*hurtbox, m_inquiry.start->shape.at} : m_inquiry.start->shape;
        const Placed end = hurtbox ? Placed{&*hurtbox, m_inquiry.state().at} : m_inquiry.end();
        std::vector<Obstacle> earlier;
        for (const Obstacle& part : parts) {
            const std::optional<Obstacle> was = m_inquiry.before->find(part.thing);
            if (was && *was->surface == *part.surface) {
                earlier.push_back(*was);
            }
            if (apartOf(start, was.value_or(part).shape, 0).overlaps()) {
                return;
            }
        }
        const auto inside = std::ranges::find_if(parts, [&](const Obstacle& part) {
            return apartOf(end, part.shape, 0).distance < -m_inquiry.tolerance &&
                   std::ranges::count(earlier, part.thing, &Obstacle::thing) > 0;
        });
        if (inside != parts.end()) {
            report(*inside, fmt::format("ended {} px inside", roundedText(-apartOf(end, inside->shape, 0).distance)),
                   "check the size and place of the shape that the game tests", seen);
        } else if (const Obstacle* crossed = crossedOf(earlier, first, hurtbox);
                   crossed != nullptr && !m_inquiry.startsInside()) {
            report(*std::ranges::find(parts, crossed->thing, &Obstacle::thing),
                   fmt::format("moved {} px across", roundedText(length(end.at - start.at))),
                   "test the path, not the end point", seen);
        }
    }

    /// One of `earlier`, if every way that the body may have taken meets one. `now` is the first of them in this tick.
    [[nodiscard]] const Obstacle* crossedOf(std::span<const Obstacle> earlier, const Obstacle& now,
                                            const std::optional<Hull>& hurtbox) const {
        Traveller traveller = m_inquiry.traveller();
        if (hurtbox) {
            traveller.pieces = {hurtbox->firstPiece().movedBy(m_inquiry.start->shape.at)};
        }
        std::vector<Way> ways = traveller.ways();
        if (now.thing.isObject() && !earlier.empty() && !m_inquiry.stoodStill(now)) {
            // Only straight moves tell where each of two was when.
            if (now.body < 0 || !traveller.via.empty() || !m_inquiry.now.frame.bodies[now.body].via.empty() ||
                m_inquiry.before->turnOf(now.thing.index) != m_inquiry.now.turnOf(now.thing.index)) {
                return nullptr;
            }
            const Vec2 own = traveller.move;
            const Vec2 theirs = now.shape.at - earlier.front().shape.at;
            traveller.move = own - theirs;
            ways = traveller.ways();
            if (wasBlocked()) { // Then it may have made its move early or late in the tick.
                ways.push_back({{}, own, traveller.move});
                ways.push_back({{}, -theirs, traveller.move});
            }
        }
        const Obstacle* met = nullptr;
        for (const Way& way : ways) {
            const auto found =
                std::ranges::find_if(earlier, [&](const Obstacle& part) { return meets(traveller, way, part); });
            if (found == earlier.end()) {
                return nullptr;
            }
            met = met != nullptr ? met : &*found;
        }
        return met;
    }

    [[nodiscard]] bool meets(const Traveller& traveller, const Way& way, const Obstacle& other) const {
        bool met = false;
        for (std::size_t leg = 1; leg < way.size(); ++leg) {
            const Vec2 move = way[leg] - way[leg - 1];
            for (const Convex& own : traveller.pieces) {
                const Convex from = own.movedBy(way[leg - 1]);
                other.shape.forPieces(from.bounds().swept(move), [&](const Convex& piece) {
                    met = met || passesInto(shrunk(from, m_inquiry.tolerance), move, piece);
                });
            }
        }
        return met;
    }

    void report(const Obstacle& other, const std::string& deed, const char* cure, std::vector<Sighting>& seen) const {
        const std::string text =
            fmt::format("{} {} the {} {}, and no touch was reported; {}.", m_inquiry.object().id, deed,
                        isHazard(*other.surface) ? "hazard" : "goal", m_inquiry.nameOf(other.thing), cure);
        const Box passed = m_inquiry.end().bounds().joined(m_inquiry.start->shape.bounds());
        seen.push_back(m_inquiry.sighting(FindingKind::Missed, other, passed.clippedTo(other.shape.bounds()).centre(),
                                          [text] { return text; }));
    }

    const Inquiry& m_inquiry;
    const Scene& m_scene;
};

} // namespace

void checkMissed(const Inquiry& inquiry, std::vector<Sighting>& seen) {
    // A game's bullets and enemies are not expected to notice its lava.
    const Surface& own = inquiry.object().surface;
    if (inquiry.start && !(inquiry.state().recorded && (isHazard(own) || own.goal))) {
        MissedCheck(inquiry).run(seen);
    }
}

} // namespace graze::core
