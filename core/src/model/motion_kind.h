#pragma once

#include <array>
#include <cstdint>

// The table of motions. A row is X(Name, word, Role): its folder of motions/ defines the settings `Name` and the
// `MotionType` `wordMotion`, and files spell it `word`.
// clang-format off
#define GRAZE_MOTIONS(X) \
    X(Still, none, None) \
    X(Bounce, bounce, Bouncer) \
    X(Pointer, pointer, Player) \
    X(Grid, grid, Player) \
    X(Walk, walk, Player) \
    X(Platformer, platformer, Player) \
    X(Orbit, orbit, Player) \
    X(Recycle, recycle, Prop) \
    X(Path, path, Kinematic) \
    X(Patrol, patrol, Npc)

// What a game's own code moves. Only a trace has these, and no file can name them.
#define GRAZE_TRACED_MOTIONS(X) \
    X(Recorded, recorded, Player) \
    X(Scenery, scenery, Kinematic)
// clang-format on

namespace graze::core {

/// What the simulation does with a body. Bodies move in this order.
enum class MotionRole : std::uint8_t {
    None,      ///< It is no body.
    Kinematic, ///< Nothing stops it. If solid, it carries and pushes what it meets.
    Npc,       ///< It moves itself, and the level blocks it. It only touches other movers, and stays dead.
    Player,    ///< The same, driven by input. Hazards, goals and switches act on it.
    Bouncer,   ///< It flies straight, and meets the others of its kind in time order.
    Prop,      ///< It is put somewhere at the end of a tick, at an angle that counts, and is only ever touched.
};

enum class MotionKind : std::uint8_t {
#define GRAZE_ROW(Name, word, Role) Name,
    GRAZE_MOTIONS(GRAZE_ROW) GRAZE_TRACED_MOTIONS(GRAZE_ROW)
#undef GRAZE_ROW
};

inline constexpr std::array motionRoles{
#define GRAZE_ROW(Name, word, Role) MotionRole::Role,
    GRAZE_MOTIONS(GRAZE_ROW) GRAZE_TRACED_MOTIONS(GRAZE_ROW)
#undef GRAZE_ROW
};

constexpr MotionRole roleOf(MotionKind kind) {
    return motionRoles[static_cast<std::size_t>(kind)];
}

constexpr bool isPlayer(MotionKind kind) {
    return roleOf(kind) == MotionRole::Player;
}

constexpr bool isBouncer(MotionKind kind) {
    return roleOf(kind) == MotionRole::Bouncer;
}

constexpr bool isNpc(MotionKind kind) {
    return roleOf(kind) == MotionRole::Npc;
}

constexpr bool isKinematic(MotionKind kind) {
    return roleOf(kind) == MotionRole::Kinematic;
}

constexpr bool isProp(MotionKind kind) {
    return roleOf(kind) == MotionRole::Prop;
}

/// The bodies that run into things. Each is one convex piece, and collides upright.
constexpr bool isMover(MotionKind kind) {
    return roleOf(kind) >= MotionRole::Npc && roleOf(kind) <= MotionRole::Bouncer;
}

} // namespace graze::core
