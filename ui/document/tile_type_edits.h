#pragma once

#include "common/glue.h"
#include "model/scene.h"

namespace graze::ui {

/// The scene's own or the built-in one.
[[nodiscard]] std::optional<TileType> tileTypeOf(const Scene& scene, Glyph glyph);

/// Whether it is one that the scene adds or replaces.
[[nodiscard]] bool isOwnTileType(const Scene& scene, Glyph glyph);

/// Adds `type`, or replaces the one with its glyph.
void putTileType(Scene& scene, TileType type);

/// Adds `type` under its glyph if that is free, else under another, which is returned.
Glyph addTileType(Scene& scene, TileType type);

/// A built-in type goes back to what it was. The cells of any other are erased.
void removeTileType(Scene& scene, Glyph glyph);

} // namespace graze::ui
