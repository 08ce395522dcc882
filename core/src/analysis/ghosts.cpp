#include "analysis/ghosts.h"

#include "analysis/placing.h"
#include "model/method_override.h"

#include <deque>

namespace graze::core {
namespace {

constexpr std::size_t mostPoints = 1 << 16;
constexpr std::size_t mostPlayers = 3;

/// The `pixel` method rounds by up to half a pixel, which is no other way.
constexpr double partingDistance = 0.5 + touchTolerance; // px

Ghost::Parting partingOf(const Frame& frame, int object) {
    return {frame.tick, frame.scene->objects[object].id, boundsOf(collidingShape(frame, object)).centre()};
}

/// Compares the frames of two scenes.
class Twins {
public:
    using Pair = std::pair<int, int>; ///< One body's object in the old scene and in the new.

    [[nodiscard]] std::span<const Pair> pairs() const { return m_pairs; }

    Twins(const Frame& old, const Frame& now) {
        std::map<std::string_view, int> byId;
        for (const BodyFrame& body : now.bodies) {
            byId.emplace(now.scene->objects[body.object].id, body.object);
        }
        for (const BodyFrame& body : old.bodies) {
            const Object& object = old.scene->objects[body.object];
            if (const auto twin = byId.find(object.id); twin != byId.end() && isMover(kindOf(object.motion))) {
                m_pairs.emplace_back(body.object, twin->second);
            } else if (isMover(kindOf(object.motion)) && old.bodies.size() == now.bodies.size()) { // It was renamed.
                m_pairs.emplace_back(body.object, now.bodies[&body - old.bodies.data()].object);
            } else if (isMover(kindOf(object.motion)) && !m_lost) {
                m_lost = body.object;
            }
        }
    }

    /// The first player or bouncer of the old scene that the new one lacks.
    [[nodiscard]] std::optional<int> lost() const { return m_lost; }

    /// The first body that fares otherwise in `now`, or null.
    [[nodiscard]] const Pair* differing(const Frame& old, const Frame& now) const {
        const auto found = std::ranges::find_if(m_pairs, [&](const Pair& pair) {
            const BodyFrame& a = *old.body(pair.first);
            const BodyFrame& b = *now.body(pair.second);
            return a.at != b.at || a.velocity != b.velocity || a.health != b.health ||
                   newsOf(old, a.object) != newsOf(now, b.object);
        });
        return found != m_pairs.end() ? &*found : nullptr;
    }

private:
    /// A body's contacts and events, without the names of other things, which an edit may have changed.
    static std::vector<int> newsOf(const Frame& frame, int object) {
        std::vector<int> news;
        for (const Contact& contact : frame.contactsOf(object)) {
            news.push_back(-1 - (static_cast<int>(contact.kind) * 4 + static_cast<int>(contact.side())));
        }
        for (const Event& event : frame.events) {
            news.insert(news.end(), event.a == object ? 1 : 0, static_cast<int>(event.type));
        }
        std::ranges::sort(news);
        return news;
    }

    std::vector<Pair> m_pairs;
    std::optional<int> m_lost;
};

/// Marks those of `together` that have left most of the others in `frames`, and takes them out of it.
void partStrays(std::vector<Ghost>& ghosts, std::vector<std::size_t>& together, std::span<const Frame> frames,
                int object) {
    const auto areClose = [&](std::size_t a, std::size_t b) {
        const Vec2 apart = frames[a].body(object)->at - frames[b].body(object)->at;
        return std::max(std::abs(apart.x), std::abs(apart.y)) <= partingDistance;
    };
    const std::size_t leader = std::ranges::max(together, {}, [&](std::size_t own) {
        return std::ranges::count_if(together, [&](std::size_t other) { return areClose(own, other); });
    });
    for (const std::size_t own : together) {
        if (!areClose(own, leader)) {
            ghosts[own].parting = partingOf(frames[own], object);
        }
    }
    std::erase_if(together, [&](std::size_t own) { return ghosts[own].parting.has_value(); });
}

} // namespace

Way::Way(const Frame& frame, int object) : m_object(object), m_shape(collidingShape(frame, object)) {
    m_shape.at = {};
}

std::span<const Way::Point> Way::points(Tick first, Tick last) const {
    const auto begin = std::ranges::lower_bound(m_points, first, {}, &Point::tick);
    return {begin, std::ranges::upper_bound(begin, m_points.end(), last, {}, &Point::tick)};
}

const Way::Point* Way::pointAt(Tick tick) const {
    const std::span<const Point> near = points(tick - m_stride + 1, tick);
    return near.empty() ? nullptr : &near.back();
}

void Way::add(const Frame& frame) {
    const BodyFrame& body = *frame.body(m_object);
    m_jumped = m_jumped || body.teleported;
    if (frame.tick % m_stride == 0) {
        m_points.push_back({frame.tick, body.at, m_jumped});
        m_jumped = false;
    }
    if (m_points.size() > mostPoints) {
        thin();
    }
}

void Way::thin() {
    m_stride *= 2;
    for (Point& point : m_points) {
        m_jumped = m_jumped || point.jumped;
        point.jumped = m_jumped;
        m_jumped = m_jumped && point.tick % m_stride != 0;
    }
    std::erase_if(m_points, [&](const Point& point) { return point.tick % m_stride != 0; });
}

Ghost ghostOf(Recording& old, Recording& now, const Progress& progress) {
    Ghost ghost;
    const Twins twins(old.frame(0), now.frame(0));
    const auto follow = [&](const Frame& then, const Frame& frame, const Twins::Pair& pair) {
        if (std::ranges::count(ghost.ways, pair.first, &Way::object) == 0) {
            ghost.ways.emplace_back(then, pair.first);
            ghost.newWays.emplace_back(frame, pair.second);
        }
    };
    std::optional<Way> lost;
    if (twins.lost()) {
        lost.emplace(old.frame(0), *twins.lost());
        ghost.parting = partingOf(old.frame(0), *twins.lost());
    }
    const auto compare = [&](const Frame& then) {
        if (lost) {
            lost->add(then);
        }
        const Frame frame = now.frame(then.tick);
        for (const Twins::Pair& pair : then.tick == 0 ? twins.pairs() : std::span<const Twins::Pair>()) {
            if (then.body(pair.first)->health && ghost.ways.size() < mostPlayers) {
                follow(then, frame, pair);
            }
        }
        if (const Twins::Pair* pair = ghost.parting ? nullptr : twins.differing(then, frame)) {
            ghost.parting = partingOf(then, pair->first);
            follow(then, frame, *pair);
        }
        for (std::size_t i = 0; i < ghost.ways.size(); ++i) {
            ghost.ways[i].add(then);
            ghost.newWays[i].add(frame);
        }
        return true;
    };
    old.scan(0, now.lastTick(), compare, progress);
    if (lost) {
        ghost.ways.push_back(std::move(*lost));
    }
    return ghost;
}

std::vector<Ghost> compareMethods(const Run& run, int object, const Progress& progress) {
    std::vector<Ghost> ghosts;
    std::deque<Run> runs;
    std::vector<std::size_t> together;
    for (std::size_t i = 0; i < Keywords<Method>::words.size(); ++i) {
        const auto method = static_cast<Method>(i);
        runs.emplace_back(std::make_shared<Level>(withMethod(run.level()->scene(), method), run.level().get()),
                          run.inputs(), 0);
        ghosts.push_back({method, {Way(runs.back().frame(0), object)}, {}});
        together.push_back(i);
    }
    std::vector<Frame> frames(runs.size());
    for (Tick tick = 0; tick <= run.lastTick() && progress.reach(shareOf(tick, run.lastTick())); ++tick) {
        for (std::size_t i = 0; i < runs.size(); ++i) {
            frames[i] = runs[i].frame(tick);
            ghosts[i].ways.front().add(frames[i]);
        }
        partStrays(ghosts, together, frames, object);
    }
    return ghosts;
}

} // namespace graze::core
