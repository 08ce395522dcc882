#pragma once

#include "analysis/audit/surroundings.h"

namespace graze::core {

/// What a body has shown of itself. A death or a teleport does not change that.
struct BodyTraits {
    /// A jump from a floor to its top.
    struct Jump {
        double speed = 0;   ///< px a second, in its first tick.
        double height = 0;  ///< px
        double seconds = 0; ///< To the top.
        int ticks = 0;

        [[nodiscard]] double timeStep() const { return seconds / ticks; }
    };

    bool falls = false;               ///< It has gathered speed downward, with no key to say so.
    bool wasGrounded = false;         ///< It has reported so.
    int withKeys = 0;                 ///< Ticks in which it went or sped up the way of the keys,
    int againstKeys = 0;              ///< and in which it moved otherwise.
    double fastest = 0;               ///< px in a tick
    std::optional<Jump> finestJump;   ///< The one at the shortest time step,
    std::optional<Jump> coarsestJump; ///< and at the longest.
};

/// What the audit remembers of a body from tick to tick. Each check has a part, which it alone updates.
struct BodyHistory {
    BodyTraits traits;
    std::optional<Vec2> move; ///< px, in the last tick.
    double seconds = 0;       ///< That the last tick took; 0 if the game does not say.
    Surroundings around;      ///< After the last tick.
    bool dropping = false;    ///< `down` was held since it last stood.
    bool settled = false;     ///< It came from above into a floor, by no more than the tolerance.
    int gathering = 0;        ///< How often its fall has sped up since it last slowed.
    Tick thrownFor = 0;       ///< Ticks of a dash that are still to come.
    int bornInsideFor = 0;    ///< Ticks since it was born inside a solid, if it has been in one ever since.

    struct Tremble {
        double swing = 0; ///< px since it last turned, with their sign.
        double first = 0; ///< px of the first swing that counted.
        double sum = 0;   ///< px of all that counted.
        int turns = 0;
        int sinceTurn = 0;
        int ticks = 0; ///< Since the first turn.
        int sinceSolid = 0;
        std::optional<Thing> solid;
    };
    std::array<Tremble, 2> trembles; ///< On x and on y.

    struct Footing {
        int ticks = 0;  ///< On a floor, since `grounded` first failed there.
        int losses = 0; ///< How often it came back.
        int lost = 0;   ///< In how many of those ticks it was false.
        int falseFor = 0;
        int farFor = 0;
        std::string landing = {}; ///< The game's line that last put it on the floor.
    } footing;

    struct BuildUp {
        Vec2 normal;
        int ticks = 0;
        double from = 0; ///< px a tick
    } buildUp;

    struct Ride {
        std::optional<Thing> lift;
        int ticks = 0;
        double carried = 0;   ///< px that the lift went sideways in those ticks,
        double slid = 0;      ///< and that the body went on it.
        double lastShare = 0; ///< `slid / carried` of the stretch before.
        int hangs = 0;        ///< Ticks above it.
    } ride;

    struct Drift {
        int ticks = 0;
        double moved = 0;  ///< px
        double excess = 0; ///< px of them that its velocity does not explain.
        int unlike = 0;    ///< Ticks that added to that.
        int atWall = 0;    ///< Ticks
        int whole = 0;     ///< Ticks in which it moved by whole px, though its velocity had a fraction.
    };
    std::array<Drift, 2> drifts; ///< On x and on y.
    Drift creep;                 ///< Down a slope, with no velocity.

    struct Hops {
        double way = 0; ///< Downhill on x; 0 unless it has run down a slope.
        int count = 0;
        int ticks = 0; ///< Since the first.
        bool inAir = false;
    } hops;

    struct Stall {
        Vec2 move; ///< Its last along the keys; zero if there was none.
        int ticks = 0;
    } stall;

    std::optional<BodyTraits::Jump> jump; ///< The one that it is rising in.
    int clingsFor = 0;
};

} // namespace graze::core
