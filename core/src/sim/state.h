#pragma once

#include "level/level.h"

namespace graze::core {

struct BodyState {
    Vec2 at;
    Vec2 velocity;
    Vec2 remainder;   ///< px that the `pixel` method has not moved yet.
    double angle = 0; ///< As drawn. Only on a recycled spike does it turn what collides.
    double health = 0;

    double bearing = 0; ///< Degrees round the circle, for `orbit` and `recycle`.
    double height = 0;  ///< px above the circle.
    double force = 0;   ///< px a tick away from the circle.

    double travelled = 0; ///< px into the round trip of a `path`.

    int jumpsUsed = 0;
    int coyote = 0; ///< Ticks left in which a jump counts as from a floor.
    int buffer = 0; ///< Ticks left in which a kept press jumps.
    int wait = 0;   ///< Ticks until a held key repeats a grid step.

    bool dead = false;
    bool stuck = false;
    bool grounded = false;
    bool climbing = false;
    bool jumping = false;    ///< Rising from a jump.
    bool cutPending = false; ///< That jump has not been cut short.
    bool armed = false;      ///< A recycled spike that its runner has come near.

    friend bool operator==(const BodyState&, const BodyState&) = default;
};

enum class Door : std::uint8_t {
    Shut,
    Opening, ///< Its switch was touched in this tick.
    Open,
    Returned, ///< Shut again by a restart in this tick.
};

/// What makes two contacts the same one, in a tick and from one tick to the next.
struct ContactKey {
    int a = 0;
    Thing::Kind bKind = Thing::Kind::Object;
    int b = 0;    ///< An object or a layer.
    int tile = 0; ///< See `TileSet::Tile::name`.
    ContactKind kind = ContactKind::Block;
    Side side = Side::Left; ///< Only blocks differ by it.

    friend auto operator<=>(const ContactKey&, const ContactKey&) = default;
};

/// All that changes as a scene runs. A copy is a snapshot, and costs what the bodies cost.
struct State {
    Tick tick = 0;
    std::vector<BodyState> bodies;    ///< As `Level::bodies`.
    std::vector<Door> doors;          ///< As `Level::doors`.
    std::vector<ContactKey> contacts; ///< Of the last tick, sorted.
    Input input;                      ///< Of the last tick, with the last place that the pointer ever had.
    Random random;

    [[nodiscard]] bool isGone(int door) const { return door >= 0 && doors[door] == Door::Open; }

    friend bool operator==(const State&, const State&) = default;
};

} // namespace graze::core
