#pragma once

#include "sim/cast.h"

namespace graze::core {

/// The impacts that lie ahead of the bouncers in a tick. One that a later turn of either body has overtaken is dropped
/// when its time comes.
///
/// A tick with detail makes every test for every bouncer, so as to record them. One without leaves out those that the
/// boxes show to be pointless, and comes to the same bits.
class Forecast {
public:
    /// Gets each bouncer out of what it is in, and gives it its first flight.
    explicit Forecast(const TickContext& tick);

    /// Takes the earliest impact that still holds.
    [[nodiscard]] std::optional<Impact> next();

    /// For a bouncer that has just turned.
    void foresee(int body) { look(body, false); }

    /// What it hits first on its flight, of all but bouncers. With `noted`, the tests are recorded.
    [[nodiscard]] std::span<const Blocker> stillBlockers(int body, bool noted = false) const;

private:
    [[nodiscard]] bool bounces(int body) const;

    /// Round what is left of its flight.
    [[nodiscard]] Box reachOf(int body) const;

    [[nodiscard]] bool isClearOfStill(const Box& region) const;
    void launch(int body, bool flies);
    void startOneByOne();
    void startTogether();

    /// Takes back what was assumed of two bodies whose boxes meet.
    void heed(int a, int b);

    /// One that has to get out of something first has new neighbours.
    void takeOffWithCare(int body);

    [[nodiscard]] bool isGone(int body) const;
    [[nodiscard]] bool blockEachOther(int a, int b) const;
    void push(const Impact& impact);
    void foreseeStill(int body);

    /// At the start every bouncer looks, so each pair is left to the earlier of the two.
    void look(int body, bool atStart);

    /// Returns when they hit, if they do.
    std::optional<double> foreseePair(int a, int b, double now);

    void notePair(int own, int other, std::optional<double> hit) const;

    const TickContext& m_tick;
    std::span<const int> m_bouncers;
    std::vector<Track>& m_tracks;
    std::vector<Flight>& m_flights;
    std::vector<Impact>& m_impacts;
};

} // namespace graze::core
