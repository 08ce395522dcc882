#pragma once

#include "canvas/layers/tile_overview.h"
#include "canvas/layers/tile_sprites.h"

namespace graze::ui {

struct Theme;

/// Draws a layer's cells in the way that suits their size on screen, so that a frame costs what the view's pixels cost
/// however many cells it shows. It is quick when it is given much the same layer each time.
class TilePainter {
public:
    void paint(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles);

private:
    void follow(const TileSet& tiles);

    // What the pictures were drawn from.
    std::vector<TileType> m_types;
    const Theme* m_theme = nullptr;

    TileSprites m_sprites;
    TileOverview m_overview;
};

} // namespace graze::ui
