#pragma once

#include "sim/cast.h"

namespace graze::core {

/// The impacts that lie ahead of the bouncers in a tick, earliest first, and by body in a tie. An entry is stale once
/// either body has bounced since it was queued, and is then dropped when it comes up.
///
/// A tick with detail makes every test for every bouncer, so as to record them. One without leaves out those that the
/// boxes show to be pointless, and comes to the same bits.
class ImpactQueue {
public:
    /// Gets each bouncer out of what it is in, and gives it its first flight.
    explicit ImpactQueue(const TickContext& tick);

    /// Takes the earliest impact that still holds.
    [[nodiscard]] std::optional<Impact> next();

    /// For a bouncer that has just turned.
    void queueImpactsOf(int body) { findImpacts(body, false, -1); }

    /// For two that have just bounced off each other along `normal`.
    void queueImpactsOf(int a, int b, Vec2 normal);

    /// What it hits first on its flight, of all but bouncers. With `noted`, the tests are recorded.
    [[nodiscard]] std::span<const Blocker> stillBlockers(int body, bool noted = false) const;

private:
    [[nodiscard]] bool bounces(int body) const;

    /// The box that the body sweeps in the rest of this tick.
    [[nodiscard]] Box reachOf(int body) const;

    void noteSpeed(Vec2 velocity) { m_topSpeed = std::max({m_topSpeed, std::abs(velocity.x), std::abs(velocity.y)}); }
    void launch(int body, bool flies);
    void startOneByOne();
    void startTogether();
    void launchFromStart();

    /// Calls `visit(a, b)` for the bodies whose boxes meet.
    template <class Visit>
    void forPairs(Visit visit);

    /// Two bodies' boxes meet, so neither can skip the tests that the other calls for.
    void markAsNear(int a, int b);

    /// Moves a body out of the solids that it starts in, and looks again for the bodies near its new place.
    void depenetrate(int body);

    [[nodiscard]] bool isGone(int body) const;
    [[nodiscard]] bool blockEachOther(int a, int b) const;
    void push(const Impact& impact);
    void prefetchBody(int body) const;

    /// Sorts those that are queued into `m_firstImpacts`.
    void lineUp();
    [[nodiscard]] Impact takeFirstImpact();

    /// Infinite if none is queued.
    [[nodiscard]] double earliestTime() const;
    [[nodiscard]] Impact takeEarliest();
    [[nodiscard]] bool holds(const Impact& impact) const;
    void queueStillImpact(int body);

    /// Queues the body's next impacts. `atStart`, all bouncers do this, so only the earlier of two tests their pair. It
    /// is known to miss `passed`, unless that is -1.
    void findImpacts(int body, bool atStart, int passed);

    /// Returns when they hit, if they do.
    std::optional<double> queuePairImpact(int a, int b, double now);

    void notePair(int own, int other, std::optional<double> hit) const;

    const TickContext& m_tick;
    std::span<const int> m_bouncers;
    std::span<Track> m_tracks;
    std::span<Freedom> m_freedoms;
    std::span<Flight> m_flights;
    std::vector<Impact>& m_impacts;
    std::vector<Impact>& m_firstImpacts;
    std::vector<Impact>& m_tied;
    bool m_isLinedUp = false;
    double m_topSpeed = 1; ///< px a tick, along an axis.
    double m_tieEnds = -1; ///< The last time that ties with the impact that was taken last.
};

} // namespace graze::core
