#pragma once

#include "level/level.h"

#include <cstddef>
#include <new>

namespace graze::core {

/// What a motion remembers of one body from tick to tick: a struct of numbers and flags, which all start as zero.
template <class T>
concept MotionState = std::is_trivially_copyable_v<T> && std::is_standard_layout_v<T> && alignof(T) <= 8;

struct BodyState {
    Vec2 at;
    Vec2 velocity;
    Vec2 remainder;   ///< px that the `pixel` method has not moved yet.
    double angle = 0; ///< As drawn. Only on a prop does it turn what collides.
    double health = 0;

    /// Holds the motion's own state. It is inside the body so that a snapshot is one block of memory, and the solver
    /// can tell states apart without knowing what they mean.
    alignas(8) std::array<std::byte, 48> ownBytes{};

    bool dead = false;
    bool stuck = false;
    bool grounded = false;
    bool climbing = false;
    bool armed = false; ///< A prop whose segments are all active.

    template <MotionState T>
    [[nodiscard]] T& own() {
        static_assert(sizeof(T) <= sizeof(ownBytes), "Enlarge ownBytes.");
        return *std::launder(reinterpret_cast<T*>(ownBytes.data()));
    }
    template <MotionState T>
    [[nodiscard]] const T& own() const {
        return const_cast<BodyState&>(*this).own<T>();
    }

    friend bool operator==(const BodyState&, const BodyState&) = default;
};

enum class Door : std::uint8_t {
    Shut,
    Opening, ///< It was opened or taken in this tick, and is gone from the next.
    Open,
    Returned, ///< It came back in this tick.
};

constexpr bool isOpenOrOpening(Door door) {
    return door == Door::Opening || door == Door::Open;
}

/// What makes two contacts the same one, in a tick and from one tick to the next.
struct ContactKey {
    int a = 0;
    Thing::Kind bKind = Thing::Kind::Object;
    int b = 0;    ///< An object or a layer.
    int tile = 0; ///< See `TileSet::Tile::name`.
    ContactKind kind = ContactKind::Block;
    Side side = Side::Left; ///< Only blocks differ by it.
    Cell cell = {};         ///< Only cells with mechanics differ by it.

    friend auto operator<=>(const ContactKey&, const ContactKey&) = default;
};

/// A cell that was taken, or anything that crumbles.
struct Vanishing {
    static constexpr int never = -1;

    Thing thing;
    int goneIn = 1;     ///< Ticks; 0 once it is gone.
    int backIn = never; ///< Ticks from when it is gone; at 0 it waits for room.

    friend bool operator==(const Vanishing&, const Vanishing&) = default;
};

/// Where a player will be put.
struct Destinations {
    std::optional<Thing> checkpoint;
    int portalEnd = -1; ///< The object that it arrives at in the next tick.

    friend bool operator==(const Destinations&, const Destinations&) = default;
};

/// All that changes as a scene runs. A copy is a snapshot, and costs what the bodies cost.
struct State {
    Tick tick = 0;
    std::vector<BodyState> bodies;    ///< As `Level::bodies`.
    std::vector<Door> doors;          ///< As `Level::doors`.
    std::vector<ContactKey> contacts; ///< Of the last tick, sorted.
    Input input;                      ///< Of the last tick, with the last place that the pointer ever had.
    Random random;

    // These are empty unless the level has mechanics.

    std::vector<Vanishing> vanishing;       ///< In scene order.
    std::vector<std::int64_t> pickups;      ///< As `Level::pickupNames`.
    std::vector<Destinations> destinations; ///< As `Level::Groups::players`.

    [[nodiscard]] bool isGone(int door) const { return door >= 0 && doors[door] == Door::Open; }

    [[nodiscard]] bool isGone(const Level& level, const Thing& thing) const {
        if (thing.isObject()) {
            return !doors.empty() && isGone(level.doorOf(thing.index));
        }
        const auto found = std::ranges::lower_bound(vanishing, thing, {}, &Vanishing::thing);
        return found != vanishing.end() && found->thing == thing && found->goneIn == 0;
    }

    /// Whether it is gone, or will be in the next tick and for good.
    [[nodiscard]] bool isTaken(const Level& level, const Thing& thing) const {
        if (thing.isObject()) {
            const int door = level.doorOf(thing.index);
            return door >= 0 && isOpenOrOpening(doors[door]);
        }
        const auto found = std::ranges::lower_bound(vanishing, thing, {}, &Vanishing::thing);
        return found != vanishing.end() && found->thing == thing &&
               (found->goneIn == 0 || (found->goneIn == 1 && found->backIn == Vanishing::never));
    }

    /// Roughly, for a budget.
    [[nodiscard]] std::size_t bytes() const {
        return sizeof(State) + bodies.size() * sizeof(BodyState) + contacts.size() * sizeof(ContactKey) + doors.size() +
               vanishing.size() * sizeof(Vanishing);
    }

    friend bool operator==(const State&, const State&) = default;
};

} // namespace graze::core
