#pragma once

#include "sim/body_grid.h"
#include "sim/state.h"

namespace graze::core {

struct Waypoint {
    double time = 0; ///< Share of the tick.
    Vec2 at;
};

/// Where a body went in this tick.
struct Track {
    Vec2 start;
    Vec2 wanted;          ///< Where it would have ended with nothing in its way.
    int lastBend = -1;    ///< Into `Scratch::bends`.
    bool resting = false; ///< It went back to its start or was crushed, and does nothing more in this tick.
    bool teleported = false;
    bool hasArrived = false; ///< It was put at a checkpoint or a portal's end, and not at its start.
    bool isPorted = false;   ///< It has come through a portal.
    bool metCheckpoint = false;
    bool falls = false;  ///< A platformer whose `vy` was above 0 before its move.
    bool shoved = false; ///< A path object or a conveyor moved it. The bends of that have time 0.

    /// In place: GCC builds a whole new one on the stack and stalls on copying it, for a twentieth of a crowd's tick.
    void begin(Vec2 at, bool returns) {
        start = wanted = at;
        lastBend = -1;
        resting = teleported = returns;
        hasArrived = isPorted = metCheckpoint = falls = shoved = false;
    }
};

/// What a bouncer is known to be clear of. It is apart from its `Track`, since a tick looks through all of these
/// thrice.
struct Freedom {
    /// It has come near nothing but other bouncers, as most of a crowd. It is spared the tests against all else.
    bool inTheOpen = false;
    bool startsFree = false; ///< It overlaps nothing at the start.
};

struct Bend {
    Waypoint point;
    int before = -1; ///< The same body's bend before this one.
};

/// A piece of something that stops a move.
struct Blocker {
    Obstacle obstacle;
    Convex piece;
    Hit hit;
};

/// The straight stretch that a bouncer is on.
struct Flight {
    Vec2 from;
    Vec2 end;         ///< Where it will be at the end of the tick, if it hits nothing more.
    Vec2 move;        ///< px a tick: its velocity, unless too many hits have held it back.
    double since = 0; ///< Share of the tick.
    int hits = 0;     ///< Also tells which foreseen impacts still hold.

    /// In place, as `Track::begin`.
    void begin(Vec2 start, Vec2 velocity) {
        from = start;
        end = start + velocity;
        move = velocity;
        since = 0;
        hits = 0;
    }

    [[nodiscard]] Vec2 at(double time) const { return from + move * (time - since); }
};

/// A foreseen hit of bouncer `a`, on bouncer `b` or, if that is -1, on something that stands still.
struct Impact {
    double time = 0;
    int a = 0;
    int b = -1;
    int versionOfA = 0;
    int versionOfB = 0;
    Vec2 normal;
};

/// A thing that a body overlapped on its way.
struct SweptTouch {
    ContactKey key;
    Obstacle obstacle; ///< Where it was at the end of the tick.
    double time = 0;
    Vec2 normal;
    Vec2 point;
    std::size_t leg = 0; ///< Of the body's way. It orders brushes of one time, since a push takes none.
};

/// One thread's working memory, kept from tick to tick so that a tick need not allocate. No result depends on what it
/// held before. After a step it holds that tick's contacts, events and tracks.
struct Scratch {
    std::vector<Contact> contacts;
    std::vector<Event> events;
    std::vector<Thing> changedCells; ///< Those that went or came back.
    std::vector<Track> tracks;       ///< As `Level::bodies`.
    std::vector<Freedom> freedoms;   ///< Likewise.
    std::vector<Bend> bends;

    double pathTime = 1; ///< The share of their move at which path objects are taken to be.
    BodyGrid grid;
    std::vector<Blocker> blockers;
    std::vector<Blocker> floors;
    std::vector<Obstacle> overlapped;
    std::vector<Vec2> normals;
    std::vector<Flight> flights;
    std::vector<std::pair<int, int>> pairs;
    std::vector<int> neighbours;
    std::vector<Impact> firstImpacts; ///< Foreseen at the start, with the earliest last.
    std::vector<Impact> impacts;      ///< Foreseen since: a heap.
    std::vector<Impact> tiedImpacts;  ///< Due at the same time: a heap by body.
    std::vector<SweptTouch> brushes;
    std::array<std::vector<Waypoint>, 2> ways;
    std::vector<std::pair<ContactKey, int>> keyed;
    std::vector<std::pair<ContactKey, int>> unsorted;
    std::vector<std::uint32_t> bucketStarts;
    std::vector<Contact> settled;
    std::map<int, std::pair<Shape, Hull>> turnedProps; ///< By body.

    /// The last scene that a frame was given with cells taken out. Frames that lack the same ones share it.
    struct ChangedScene {
        std::shared_ptr<const Scene> whole;
        std::vector<Thing> goneCells;
        std::shared_ptr<const Scene> scene;
    };
    mutable ChangedScene changedScene;

    /// Fills `way` with the start of `body`, its bends, and `end`.
    void wayOf(int body, Vec2 end, std::vector<Waypoint>& way) const {
        way.assign(1, {1, end});
        for (int bend = tracks[body].lastBend; bend >= 0; bend = bends[bend].before) {
            way.push_back(bends[bend].point);
        }
        way.push_back({0, tracks[body].start});
        std::ranges::reverse(way);
    }
};

} // namespace graze::core
