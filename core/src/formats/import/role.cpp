#include "formats/import/role.h"

namespace graze::core {
namespace {

TileType makeTileType(Role role) {
    const auto builtIn = [types = allTileTypes({})](Glyph glyph) {
        return *std::ranges::find(types, glyph, &TileType::glyph);
    };
    TileType type{.name = std::string(keyword(role)), .surface = {.solid = false}};
    switch (role) {
    case Role::None:
    case Role::Player:
    case Role::Solid: return builtIn('#');
    case Role::Ladder: return builtIn('H');
    case Role::OneWay: return builtIn('=');
    case Role::Ice: return builtIn('I');
    case Role::Water: return builtIn('~');
    case Role::Damage: return builtIn('x');
    case Role::Checkpoint: type.surface.checkpoint = true; break;
    case Role::Goal: type.surface.goal = true; break;
    case Role::Spring: type.surface.spring = upward; break;
    case Role::Pickup: type.surface.pickup = "pickup"; break;
    case Role::Enemy:
    case Role::Deadly: type.surface.deadly = true; break;
    }
    return type;
}

} // namespace

std::vector<Role> rolesOf(const Surface& surface) {
    const auto all = std::to_array<std::pair<bool, Role>>({{surface.checkpoint, Role::Checkpoint},
                                                           {surface.goal, Role::Goal},
                                                           {surface.spring.has_value(), Role::Spring},
                                                           {!surface.pickup.empty(), Role::Pickup},
                                                           {surface.deadly && surface.stomp, Role::Enemy},
                                                           {surface.deadly, Role::Deadly},
                                                           {surface.climbable, Role::Ladder},
                                                           {surface.solid && surface.oneWay, Role::OneWay},
                                                           {surface.solid && surface.friction < 1, Role::Ice},
                                                           {surface.solid && !surface.oneWay, Role::Solid},
                                                           {!surface.solid && surface.speedFactor < 1, Role::Water},
                                                           {surface.damage > 0, Role::Damage}});
    std::vector<Role> roles;
    for (const auto& [holds, role] : all) {
        roles.insert(roles.end(), holds ? 1 : 0, role);
    }
    return roles.empty() ? std::vector{Role::None} : roles;
}

std::vector<Role> rolesOf(const Object& object) {
    const MotionKind motion = kindOf(object.motion);
    if (isPlayer(motion) || object.isMarker()) {
        return {isPlayer(motion) ? Role::Player : Role::None};
    }
    std::vector<Role> roles = rolesOf(object.surface);
    roles.insert(roles.begin(), isNpc(motion) && roles.front() == Role::Deadly ? 1 : 0, Role::Enemy);
    return roles;
}

std::string_view classOf(Role role) {
    return role == Role::None ? "marker" : keyword(role);
}

const TileType& tileTypeFor(Role role) {
    static const std::vector<TileType> types = [] {
        std::vector<TileType> all(Keywords<Role>::words.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = makeTileType(static_cast<Role>(i));
        }
        return all;
    }();
    return types[static_cast<std::size_t>(role)];
}

} // namespace graze::core
