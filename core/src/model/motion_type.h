#pragma once

#include "model/fields.h"
#include "model/keys.h"
#include "model/random.h"

// How a motion describes itself. The reader, the writer, the schema, the inspector, the timeline, the simulation and
// the solver all work from this, and name no motion.

namespace graze::core {

class Level;
struct SolverHints;
struct State;
struct TickContext;

/// A setting that holds the id of another object.
struct MotionLink {
    std::string_view key;
    std::string& (*id)(Motion& motion);
    bool (*accepts)(const Object& target);
    std::string_view verb;   ///< Between the two ids, such as "runs round".
    std::string_view demand; ///< What `accepts` asks, after "which must".
    const char* lack;        ///< Why an object cannot have the motion while the scene has no such target.
};

/// How a body stands on floors and walks along them.
struct Gait {
    double maxSlope = 0;   ///< degrees
    double corner = 0;     ///< px that it may be shifted past a ceiling's corner.
    double floorReach = 1; ///< px above its floor at which a method that stops short may leave it.
};

/// The way that a kinematic body keeps to.
struct Waypoints {
    std::span<const Vec2> points; ///< From where the object is placed, after an implied [0, 0].
    bool loop = false;
    double speed = 0; ///< The most, in px a tick.
};

struct Launch {
    bool refills = false;  ///< Jumps in the air and dashes come back.
    bool sideways = false; ///< It has set `vx`.
};

/// All but `defaults` may be left out.
struct MotionType {
    std::string_view summary; ///< One sentence, for the schema.
    Motion (&defaults)();
    Fields (*fields)(Motion& motion) = nullptr;

    /// The only shape that it can have. Without one, a mover is a rect, a circle or a capsule, and others are anything.
    std::optional<ShapeKind> shape = std::nullopt;
    const MotionLink* link = nullptr;

    /// The keys that a player with these settings reads. Without this, it is all of them.
    Keys (*keys)(const Motion& motion) = nullptr;
    bool readsPointer = false;

    Method method = Method::Swept; ///< Unless its settings have a `method`.

    /// Its place follows from its link alone: it never meets that, and nothing blocks, carries or pushes it.
    bool onRails = false;

    /// With one, it stands on floors and on the tops of ladders, and platforms carry it.
    Gait (*gait)(const Motion& motion) = nullptr;

    /// A kinematic body must have them.
    Waypoints (*waypoints)(const Motion& motion) = nullptr;

    /// Called once for a level, in scene order.
    Vec2 (*startVelocity)(const Motion& motion, Random& random) = nullptr;

    /// Finishes a body that has been put at its start. Props come after all others.
    void (*start)(const Level& level, int body, State& state) = nullptr;

    /// The same, once all that is round it can be asked.
    void (*settle)(const TickContext& tick, int body) = nullptr;

    /// One tick of one body. It changes no other, keeps its timers in `BodyState::own`, and never reads the count of
    /// ticks.
    void (*move)(const TickContext& tick, int body) = nullptr;

    /// A spring or a stomp has set its velocity.
    void (*launched)(const TickContext& tick, int body, Launch launch) = nullptr;

    /// In place of `move`, for bouncers: one tick of all bodies of the kind.
    void (*moveAll)(const TickContext& tick) = nullptr;

    /// Without them the solver is slow, but sound.
    const SolverHints* hints = nullptr;
};

template <MotionSettings Settings>
Motion defaultsOf() {
    return Settings{};
}

#define GRAZE_ROW(Name, word, Role) extern const MotionType word##Motion;
GRAZE_MOTIONS(GRAZE_ROW)
GRAZE_TRACED_MOTIONS(GRAZE_ROW)
#undef GRAZE_ROW

inline constexpr std::array motionTypes{
#define GRAZE_ROW(Name, word, Role) &word##Motion,
    GRAZE_MOTIONS(GRAZE_ROW) GRAZE_TRACED_MOTIONS(GRAZE_ROW)
#undef GRAZE_ROW
};

inline const MotionType& typeOf(MotionKind kind) {
    return *motionTypes[static_cast<std::size_t>(kind)];
}

/// The keys that a motion reads: none, unless it is a player's.
[[nodiscard]] Keys keysOf(const Motion& motion);

/// The fields that several motions have.
[[nodiscard]] Field methodField(Method& method);
[[nodiscard]] Field speedField(double& speed, Quantity quantity = Quantity::Speed);
[[nodiscard]] Field accelField(std::optional<double>& accel);
[[nodiscard]] Field gravityField(double& gravity);
[[nodiscard]] Field jumpsField(std::vector<double>& jumps);

/// None for a motion that does not stand on floors.
inline std::optional<Gait> gaitOf(const Motion& motion) {
    const auto gait = typeOf(kindOf(motion)).gait;
    return gait != nullptr ? std::optional(gait(motion)) : std::nullopt;
}

inline bool standsOnFloors(MotionKind kind) {
    return typeOf(kind).gait != nullptr;
}

inline bool readsPointer(MotionKind kind) {
    return typeOf(kind).readsPointer;
}

inline bool isOnRails(MotionKind kind) {
    return typeOf(kind).onRails;
}

/// Whether its frames say if it is on the ground.
inline bool hasGround(MotionKind kind) {
    return standsOnFloors(kind) || isOnRails(kind);
}

} // namespace graze::core
