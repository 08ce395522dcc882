#include "debugger/run_memory.h"

#include "analysis/contact_changes.h"
#include "analysis/placing.h"
#include "analysis/sentences.h"

namespace graze::ui {
namespace {

constexpr Tick flinchTicks = 8;
constexpr Tick eventTicks = 90;
constexpr std::size_t mostTrails = 32;
constexpr std::size_t mostBodiesWithTrails = 4; // of a game; with more, only the chosen ones leave a trail

/// The players that are blocked or hurt in `frame`. Resting on a floor is neither.
std::vector<int> hitPlayers(const Frame& frame) {
    std::vector<int> hit;
    for (const Contact& contact : frame.contacts) {
        const BodyFrame* body = frame.body(contact.a);

        if (contact.kind == ContactKind::Block && body != nullptr && (body->health || body->recorded) &&
            !isResting(frame, contact)) {
            hit.push_back(contact.a);
        }
    }
    for (const Event& event : frame.events) {
        if (event.a >= 0 && (event.type == EventType::Damage || event.type == EventType::Death)) {
            hit.push_back(event.a);
        }
    }
    return hit;
}

} // namespace

void RunMemory::add(const TickNews& news, const Selection& selection) {
    const Frame& frame = news.now;
    forgetAfter(news.before.tick);
    for (const BodyFrame& body : frame.bodies) {
        const bool wanted = body.health || (body.recorded && frame.bodies.size() <= mostBodiesWithTrails) ||
                            selection.contains(body.object);
        if (wanted && (m_trails.size() < mostTrails || m_trails.contains(body.object))) {
            Trail& trail = m_trails[body.object];
            trail.erase(trail.begin(), body.teleported ? trail.end() : trail.begin());
            trail.emplace_back(frame.tick, boundsOf(collidingShape(frame, body.object)).centre());
        }
    }
    for (auto& [object, trail] : m_trails) {
        std::erase_if(trail, [&](const auto& dot) { return dot.first <= frame.tick - trailTicks; });
    }
    std::erase_if(m_trails, [](const auto& entry) { return entry.second.empty(); });
    for (const int object : hitPlayers(frame)) {
        m_lastHits[object] = frame.tick;
    }
    for (const Event& event : frame.events) {
        if (event.type != EventType::Jump && event.type != EventType::Damage) {
            m_event = toQt(sentenceOf(*frame.scene, event));
            m_eventTick = frame.tick;
        }
    }
}

void RunMemory::forgetAfter(Tick tick) {
    for (auto& [object, trail] : m_trails) {
        std::erase_if(trail, [tick](const auto& dot) { return dot.first > tick; });
    }
    std::erase_if(m_trails, [](const auto& entry) { return entry.second.empty(); });
    std::erase_if(m_lastHits, [tick](const auto& hit) { return hit.second > tick; });
    if (m_eventTick > tick) {
        m_event.clear();
    }
}

std::vector<Flinch> RunMemory::flinches(const Frame& frame, bool playing, double zoom) const {
    std::vector<Flinch> result;
    if (!playing) {
        for (const int object : hitPlayers(frame)) {
            result.push_back({object, {}});
        }
        return result;
    }
    constexpr std::array<Vec2, 4> shakes{{{1, -1}, {-1, 1}, {1, 1}, {-1, -1}}};
    constexpr double widestShake = 4; // screen px
    for (const auto& [object, tick] : m_lastHits) {
        if (tick <= frame.tick && frame.tick - tick < flinchTicks) {
            result.push_back({object, shakes[frame.tick % shakes.size()] * std::min(1.0, widestShake / zoom)});
        }
    }
    return result;
}

QString RunMemory::recentEvent(Tick now, bool playing) const {
    return now >= m_eventTick && now - m_eventTick < (playing ? eventTicks : 1) ? m_event : QString();
}

} // namespace graze::ui
