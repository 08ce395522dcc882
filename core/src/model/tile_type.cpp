#include "model/tile_type.h"

#include "model/text.h"

namespace graze::core {
namespace {

std::vector<TileType> builtInTileTypes() {
    const Surface wall;
    const Surface thorn{.solid = false, .deadly = true};
    const auto type = [](Glyph glyph, const char* name, const Surface& surface, const Polygon& polygon = {}) {
        return TileType{glyph,   name, polygon.empty() ? std::vector<Polygon>{} : std::vector<Polygon>{polygon},
                        surface, {},   {}};
    };
    return {
        type('#', "wall", wall),
        type('~', "water", {.solid = false, .speedFactor = 0.5}),
        type('x', "spikes", {.solid = false, .damage = 10}),
        type('*', "ice", {.solid = false, .friction = 0.1}),
        type('I', "ice_block", {.friction = 0.1}),
        type('=', "platform", {.oneWay = true}),
        type('H', "ladder", {.solid = false, .climbable = true}),
        type('J', "slope_br", wall, {{1, 0}, {1, 1}, {0, 1}}),
        type('L', "slope_bl", wall, {{0, 0}, {1, 1}, {0, 1}}),
        type('7', "slope_tr", wall, {{0, 0}, {1, 0}, {1, 1}}),
        type('F', "slope_tl", wall, {{0, 0}, {1, 0}, {0, 1}}),
        type('^', "spike_up", thorn, {{0.5, 0}, {1, 1}, {0, 1}}),
        type('v', "spike_down", thorn, {{0, 0}, {1, 0}, {0.5, 1}}),
        type('<', "spike_left", thorn, {{1, 0}, {1, 1}, {0, 0.5}}),
        type('>', "spike_right", thorn, {{0, 0}, {1, 0.5}, {0, 1}}),
    };
}

} // namespace

std::string TileType::shownName() const {
    return name.empty() ? toUtf8(glyph) : name;
}

std::vector<Outline> TileType::outlines(Vec2 cellSize) const {
    std::vector<Outline> result;
    for (const Polygon& polygon :
         polygons.empty() ? std::vector<Polygon>{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}} : polygons) {
        Polygon ring = normalizedRing(polygon);
        for (Vec2& point : ring) {
            point = {point.x * cellSize.x, point.y * cellSize.y};
        }
        result.push_back({std::move(ring), 0, true});
    }
    return result;
}

std::vector<TileType> allTileTypes(std::span<const TileType> custom) {
    std::vector<TileType> types = builtInTileTypes();
    const std::ptrdiff_t builtIn = std::ssize(types);
    for (const TileType& type : custom) {
        const auto end = types.begin() + builtIn;
        if (const auto replaced = std::ranges::find(types.begin(), end, type.glyph, &TileType::glyph);
            replaced != end) {
            *replaced = type;
        } else {
            types.push_back(type);
        }
    }
    return types;
}

} // namespace graze::core
