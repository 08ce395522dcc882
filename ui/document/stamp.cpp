#include "document/stamp.h"

#include "formats/picture/picture_tile.h"

namespace graze::ui {
namespace {

/// The corners of all polygons, in an order that does not depend on how they were written.
std::vector<std::pair<long, long>> cornersOf(const TileType& type, std::optional<Flip> flip) {
    constexpr double precision = 1e6; // steps per cell, to which corners are rounded
    std::vector<std::pair<long, long>> corners;
    for (const Outline& outline : type.outlines({1, 1})) {
        for (const Vec2 point : outline.points) {
            corners.emplace_back(std::lround((flip == Flip::Horizontal ? 1 - point.x : point.x) * precision),
                                 std::lround((flip == Flip::Vertical ? 1 - point.y : point.y) * precision));
        }
    }
    std::ranges::sort(corners);
    return corners;
}

/// Calls `visit(first, glyphs)` for pieces of rows that hold all the filled cells of `range`. To copy those is many
/// times as fast as to copy each cell.
template <class Visit>
void forRows(const TileGrid& grid, const CellRange& range, Visit visit) {
    std::u32string glyphs;
    grid.forChunks(range, [&](const CellRange& part, const TileGrid::Chunk& chunk) {
        for (int row = part.first.row; row <= part.last.row; ++row) {
            glyphs.clear();
            for (int column = part.first.column; column <= part.last.column; ++column) {
                glyphs.push_back(chunk.at({column, row}));
            }
            visit(Cell{part.first.column, row}, glyphs);
        }
    });
}

std::optional<Glyph> mirroredPictureGlyph(Glyph glyph, Flip flip) {
    std::optional<PictureTile> tile = PictureTile::of(glyph);
    if (!tile) {
        return std::nullopt;
    }
    bool& mirrors = flip == Flip::Horizontal ? tile->mirrorsX : tile->mirrorsY;
    mirrors = !mirrors;
    return tile->glyph();
}

} // namespace

void addMirroredTile(Scene& scene, Glyph glyph, Flip flip) {
    const std::optional<Glyph> twin = mirroredPictureGlyph(glyph, flip);
    if (twin && mirroredGlyph(scene, glyph, flip) == glyph) {
        TileType type = *std::ranges::find(*scene.tileTypes, glyph, &TileType::glyph);
        type.glyph = *twin;
        type.name += flip == Flip::Horizontal ? "_x" : "_y";
        type.polygons = mirrored(std::move(type.polygons), flip == Flip::Horizontal, flip == Flip::Vertical);
        scene.tileTypes.edit().push_back(std::move(type));
    }
}

Glyph mirroredGlyph(const Scene& scene, Glyph glyph, Flip flip) {
    const std::vector<TileType> types = allTileTypes(*scene.tileTypes);
    const TileType& own = *std::ranges::find(types, glyph, &TileType::glyph);
    if (const std::optional<Glyph> twin = mirroredPictureGlyph(glyph, flip)) { // Its art must be mirrored too.
        return std::ranges::count(types, *twin, &TileType::glyph) > 0 ? *twin : glyph;
    }
    const auto wanted = cornersOf(own, flip);
    const auto twin = std::ranges::find_if(types, [&](const TileType& other) {
        return other.surface == own.surface && cornersOf(other, std::nullopt) == wanted;
    });
    return twin == types.end() || wanted == cornersOf(own, std::nullopt) ? glyph : twin->glyph;
}

bool lacksMirror(const Scene& scene, Glyph glyph, Flip flip) {
    const std::vector<TileType> types = allTileTypes(*scene.tileTypes);
    const TileType& own = *std::ranges::find(types, glyph, &TileType::glyph);
    return mirroredGlyph(scene, glyph, flip) == glyph && cornersOf(own, flip) != cornersOf(own, std::nullopt);
}

Stamp Stamp::takenFrom(const TileGrid& grid, const CellRange& range) {
    const Cell first = range.first;
    Stamp stamp{{}, {range.last.column - first.column + 1, range.last.row - first.row + 1}};
    forRows(grid, range, [&](Cell cell, std::u32string_view glyphs) {
        stamp.cells.overlayRow({cell.column - first.column, cell.row - first.row}, glyphs);
    });
    return stamp;
}

void Stamp::printOn(TileGrid& grid, Cell topLeft) const {
    forRows(cells, CellRange::all(), [&](Cell cell, std::u32string_view glyphs) {
        grid.overlayRow({topLeft.column + cell.column, topLeft.row + cell.row}, glyphs);
    });
}

Stamp Stamp::translated(const std::function<Glyph(Glyph)>& change) const {
    Stamp result{{}, size};
    std::map<Glyph, Glyph> known{{emptyGlyph, emptyGlyph}};
    auto last = known.begin();
    forRows(cells, CellRange::all(), [&](Cell cell, std::u32string& glyphs) {
        for (Glyph& glyph : glyphs) {
            last = last->first == glyph ? last : known.find(glyph);
            last = last != known.end() ? last : known.emplace(glyph, change(glyph)).first;
            glyph = last->second;
        }
        result.cells.overlayRow(cell, glyphs);
    });
    return result;
}

Stamp Stamp::flipped(const Scene& scene, Flip flip) const {
    Stamp result{{}, size};
    const Stamp mirrors = translated([&](Glyph glyph) { return mirroredGlyph(scene, glyph, flip); });
    forRows(mirrors.cells, CellRange::all(), [&](Cell cell, std::u32string& glyphs) {
        if (flip == Flip::Horizontal) {
            std::ranges::reverse(glyphs);
            cell.column = size.column - cell.column - static_cast<int>(glyphs.size());
        } else {
            cell.row = size.row - 1 - cell.row;
        }
        result.cells.overlayRow(cell, glyphs);
    });
    return result;
}

} // namespace graze::ui
