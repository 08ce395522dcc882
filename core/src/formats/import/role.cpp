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
