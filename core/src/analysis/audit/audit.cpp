#include "analysis/audit/audit.h"

#include "analysis/audit/inquiry.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// A fault that goes on. Solids that abut act as one, so it follows the body from one to the next.
struct Lasting {
    FindingKind kind = FindingKind::Tunnel;
    int object = 0;
    std::optional<Thing> thing;
    Box area;                ///< Round `thing`.
    std::size_t finding = 0; ///< Its number among all that were found.

    [[nodiscard]] bool goesOnAs(const Sighting& sighting) const {
        if (kind != sighting.kind) {
            return false;
        }
        if (!thing || !sighting.other || kind == FindingKind::Jitter) {
            return true;
        }
        const Obstacle& other = *sighting.other;
        return (thing->kind == other.thing.kind && thing->index == other.thing.index) ||
               (kind != FindingKind::Missed && area.grown(touchTolerance).meets(other.shape.bounds()));
    }
};

/// Among faults that are in the order of their bodies.
std::optional<std::size_t> findingOf(const Sighting& sighting, std::span<const Lasting> faults) {
    for (const Lasting& fault : std::ranges::equal_range(faults, sighting.object, {}, &Lasting::object)) {
        if (fault.goesOnAs(sighting)) {
            return fault.finding;
        }
    }
    return std::nullopt;
}

Lasting lastingOf(const Sighting& sighting, std::size_t finding) {
    const std::optional<Obstacle>& other = sighting.other;
    return {sighting.kind, sighting.object, other ? std::optional(other->thing) : std::nullopt,
            other ? other->shape.bounds() : Box{}, finding};
}

Finding findingOf(const Sighting& sighting, const Frame& frame) {
    const Scene& scene = *frame.scene;
    return {sighting.kind,
            frame.tick - sighting.ticksAgo,
            frame.tick,
            scene.objects[sighting.object].id,
            sighting.other ? std::string(idOf(scene, sighting.other->thing)) : std::string(),
            sighting.at,
            sighting.text()};
}

bool isFinite(Vec2 value) {
    return std::isfinite(value.x) && std::isfinite(value.y);
}

void checkFinite(const Inquiry& inquiry, std::vector<Sighting>& seen) {
    const BodyFrame& body = inquiry.state();
    const bool placed = isFinite(body.at) && std::isfinite(body.angle);
    if (placed && isFinite(body.velocity)) {
        return;
    }
    const Vec2 lastSeen = inquiry.start ? inquiry.start->shape.bounds().centre() : Vec2{};
    seen.push_back({FindingKind::NotFinite, body.object, std::nullopt, isWithinReach(body.at) ? body.at : lastSeen,
                    [&body, &id = inquiry.object().id, placed] {
                        const Vec2 value = placed ? body.velocity : body.at;
                        const auto word = [](double part) -> std::string {
                            return std::isfinite(part) ? roundedText(part)
                                   : std::isnan(part)  ? "NaN"
                                   : part > 0          ? "Infinity"
                                                       : "-Infinity";
                        };
                        return fmt::format("{} has {}; look for a division by zero, such as the direction of a "
                                           "vector with no length.",
                                           id,
                                           isFinite(value)
                                               ? "an angle that is not finite"
                                               : fmt::format("the {} ({}, {})", placed ? "velocity" : "place",
                                                             word(value.x), word(value.y)));
                    }});
}

Inquiry inquiryOf(const Stage* before, const Stage& now, int body, double tolerance) {
    Inquiry inquiry{before, now, body, tolerance + 10 * touchTolerance, std::nullopt};
    if (before != nullptr && before->frame.tick + 1 == now.frame.tick) {
        inquiry.start = before->find(Thing::object(now.frame.bodies[body].object));
        if (inquiry.start && inquiry.start->body < 0) {
            inquiry.start.reset();
        }
    }
    return inquiry;
}

/// The checks that need no more than the tick. Says whether the body can be checked further.
bool checkStep(const Inquiry& inquiry, const BodyHistory& history, std::vector<Sighting>& seen) {
    if (!inquiry.now.isRunning(inquiry.body) || isExcused(inquiry.now.frame, inquiry.body)) {
        return false;
    }
    checkFinite(inquiry, seen);
    if (!inquiry.now.isPlaced(inquiry.body)) {
        return false;
    }
    checkTunnel(inquiry, history, seen);
    checkSunk(inquiry, seen);
    checkBlocks(inquiry, seen);
    return true;
}

bool hasSolids(const Level& level) {
    const Scene& scene = level.scene();
    bool found = std::ranges::any_of(allSides, [&](Side side) { return scene.world.hasEdge(side, EdgeKind::Solid); }) ||
                 std::ranges::any_of(scene.layers, [](const Layer& layer) { return layer.cells.filled() > 0; });
    scene.objects.forEach([&](int, const Object& object) {
        found = found || (object.surface.solid && !object.isMarker() &&
                          (!isMover(kindOf(object.motion)) || level.bodies().size() > 1));
    });
    return found;
}

} // namespace

struct Auditor::Latest {
    Latest(std::shared_ptr<const Level> ownLevel, Frame ownFrame, const Stage* before)
        : level(std::move(ownLevel)),
          frame(std::move(ownFrame)),
          stage(*level, frame, before),
          histories(frame.bodies.size()) {}

    std::shared_ptr<const Level> level;
    Frame frame;
    Stage stage;
    std::vector<BodyHistory> histories; ///< By body.
    std::vector<Lasting> faults;        ///< By body.
};

std::span<const Finding> Auditor::add(const Frame& frame, std::shared_ptr<const Level> level) {
    const Latest* before = m_latest.get();
    if (!level) {
        level = before != nullptr && before->frame.scene == frame.scene
                    ? before->level
                    : std::make_shared<const Level>(*frame.scene, before != nullptr ? before->level.get() : nullptr);
    }
    const Stage* earlier = before != nullptr ? &before->stage : nullptr;
    const auto now = std::make_shared<Latest>(std::move(level), frame, earlier);
    std::vector<Sighting> seen;
    for (int body = 0; body < now->stage.bodyCount(); ++body) {
        const Inquiry inquiry = inquiryOf(earlier, now->stage, body, m_options.tolerance);
        const int was = before != nullptr ? before->level->bodyOf(frame.bodies[body].object) : -1;
        BodyHistory history = was >= 0 ? before->histories[was] : BodyHistory{};
        if (checkStep(inquiry, history, seen)) {
            checkJitter(inquiry, history, seen);
            if (m_evidence.touches) {
                checkMissed(inquiry, seen);
            }
            noteFooting(inquiry, history);
            now->histories[body] = history;
        }
    }

    m_fresh.clear();
    for (const Sighting& sighting : seen) {
        std::optional<std::size_t> number = before != nullptr ? findingOf(sighting, before->faults) : std::nullopt;
        number = number ? number : findingOf(sighting, now->faults);
        if (!number) {
            number = m_findings.size() + m_omitted;
            m_fresh.push_back(findingOf(sighting, frame));
            m_fresh.back().run = m_run;
            if (*number < m_options.mostKept) {
                m_findings.push_back(m_fresh.back());
            } else {
                ++m_omitted;
            }
        } else if (*number < m_findings.size()) {
            m_findings[*number].until = frame.tick;
        }
        now->faults.push_back(lastingOf(sighting, *number));
    }
    noteEvidence(*now);
    m_latest = now;
    return m_fresh;
}

void Auditor::noteEvidence(const Latest& now) {
    Evidence& has = m_evidence;
    for (int body = 0; body < now.stage.bodyCount() && !has.bodies; ++body) {
        has.bodies = now.stage.isRunning(body);
    }
    has.solids = has.solids || ((!m_latest || m_latest->level != now.level) && hasSolids(*now.level));
    has.steps = has.steps || (m_latest && m_latest->frame.tick + 1 == now.frame.tick);
    for (const Contact& contact : now.frame.contacts) {
        if (contact.derived) {
            continue;
        }
        if (contact.kind == ContactKind::Touch) {
            has.touches = true;
        } else if (!has.normals && (!contact.b.isObject() || now.stage.find(contact.b))) {
            has.blocks = true;
            has.normals = contact.hasNormal() && !contact.derivedNormal;
        }
    }
}

void Auditor::startRun(double tolerance) {
    m_options.tolerance = tolerance;
    m_latest.reset();
    ++m_run;
}

std::vector<Skipped> Auditor::skipped() const {
    using enum FindingKind;
    const Evidence& has = m_evidence;
    std::vector<Skipped> list;
    for (const FindingKind kind : {Tunnel, Sunk, Jitter, NotFinite, Snag, Gap, Missed}) {
        const char* lack = nullptr;
        if (!has.bodies) {
            lack =
                R"(No body was recorded. List what moves in "bodies", with a shape and an id that is not the level's.)";
        } else if (!has.solids && kind != NotFinite && kind != Missed) {
            lack = R"(Nothing is solid. Name the level in the header's "scene", or record walls with "static": true.)";
        } else if (!has.steps && kind != NotFinite && kind != Sunk && kind != Snag) {
            lack = "No two ticks in a row were recorded. Write a frame for every tick, and count them up by 1.";
        } else if (!has.normals && kind == Snag) {
            lack = R"(No block had a normal. Record "contacts" with "a", "normal", and the solid's id as "b".)";
        } else if (!has.blocks && kind == Gap) {
            lack = R"(No block was reported. Record "contacts" with "a", "kind": "block", and the solid's id as "b".)";
        } else if (!has.touches && kind == Missed) {
            lack =
                R"(No touch was reported. Record "contacts" with "a", "kind": "touch", and the hazard or goal as "b".)";
        }
        if (lack != nullptr) {
            list.push_back({kind, lack});
        }
    }
    return list;
}

std::vector<Finding> auditStep(const Level& level, const Frame& before, const Frame& now, double tolerance) {
    const Stage earlier(level, before);
    const Stage stage(level, now);
    BodyHistory history;
    history.dropping = before.input.holds(Key::Down);
    std::vector<Sighting> seen;
    for (int body = 0; body < stage.bodyCount(); ++body) {
        checkStep(inquiryOf(&earlier, stage, body, tolerance), history, seen);
    }
    std::vector<Finding> findings;
    std::vector<Lasting> faults;
    for (const Sighting& sighting : seen) {
        if (!findingOf(sighting, faults)) {
            findings.push_back(findingOf(sighting, now));
        }
        faults.push_back(lastingOf(sighting, 0));
    }
    return findings;
}

} // namespace graze::core
