#include "formats/picture/picture_reader.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/common/png.h"
#include "formats/import/import_request.h"
#include "formats/import/input_file.h"
#include "formats/outlines/holes.h"
#include "formats/outlines/simplify.h"
#include "formats/outlines/tracing.h"
#include "formats/picture/picture_tile.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

template <class T>
T valueOrThrow(Result<T> result) {
    if (!result) {
        throw ReadError(result.error());
    }
    return std::move(*result);
}

class Outliner {
public:
    Outliner(Pixels pixels, const ImportRequest& request)
        : m_pixels(std::move(pixels)), m_settings(request.picture), m_progress(request.progress) {
        const std::vector<std::uint8_t>& rgba = m_pixels.rgba;
        bool hasTransparency = false;
        for (std::size_t alpha = 3; alpha < rgba.size() && !hasTransparency; alpha += 4) {
            hasTransparency = rgba[alpha] < 255;
        }
        if (!hasTransparency && !m_settings.background) {
            throw ReadError(
                {{},
                 fmt::format("the PNG has no transparency, so nothing tells its shapes from what is round them. Name "
                             "its background colour: that of its top left px is --background {:02x}{:02x}{:02x}.",
                             rgba[0], rgba[1], rgba[2])});
        }
    }

    /// In px from the top left of `part`.
    [[nodiscard]] std::vector<Polygon> polygonsIn(const Rect& part, bool isTile) const {
        std::vector<Polygon> polygons;
        const std::vector<Region> regions = regionsOf(runsIn(part), Joining::ByCorners);
        for (const Region& region : regions) {
            reachOrStop(m_progress, isTile ? 0.5 : 0.2 + 0.4 * shareOf(&region - regions.data(), std::ssize(regions)));
            const std::optional<Box> tile = isTile ? std::optional(Box{{}, part.size}) : std::nullopt;
            std::ranges::move(withoutHoles(simplified(region, m_settings.simplify, m_library, tile), m_library),
                              std::back_inserter(polygons));
        }
        return polygons;
    }

private:
    /// With a background, the threshold is for how far a colour is from that, so that soft edges are cut alike.
    [[nodiscard]] bool isOpaque(const std::uint8_t* pixel) const {
        if (!m_settings.background || pixel[3] < m_settings.alpha) {
            return pixel[3] >= m_settings.alpha;
        }
        const auto [red, green, blue] = *m_settings.background;
        return 8 * std::max({std::abs(pixel[0] - red), std::abs(pixel[1] - green), std::abs(pixel[2] - blue)}) >=
               m_settings.alpha;
    }

    [[nodiscard]] std::vector<SquareRun> runsIn(const Rect& part) const {
        constexpr std::size_t mostRuns = 2'000'000;
        std::vector<SquareRun> runs;
        for (int row = 0; row < part.size.y; ++row) {
            const std::uint8_t* pixel =
                &m_pixels.rgba[static_cast<std::size_t>(4 * ((part.at.y + row) * m_pixels.width + part.at.x))];
            for (int column = 0, width = static_cast<int>(part.size.x); column < width; ++column, pixel += 4) {
                if (isOpaque(pixel)) {
                    addSquare(runs, column, row);
                }
            }
            if (runs.size() > mostRuns) {
                throw ReadError({{},
                                 "the PNG is too grainy to outline: its rows have over 2,000,000 opaque stretches. "
                                 "Blur it, scale it down, or use another alpha."});
            }
        }
        return runs;
    }

    Pixels m_pixels;
    const PictureSettings& m_settings;
    const Progress& m_progress;
    PolygonLibrary m_library;
};

void addOutline(SourceMap& map, const Outliner& outliner, Vec2 size, const std::string& name) {
    SourceLayer& layer = map.layers.emplace_back(SourceLayer{.labels = {{"outline", {}}}});
    for (Polygon& polygon : outliner.polygonsIn({{}, size}, false)) {
        map.countObject();
        layer.objects.push_back({.id = fmt::format("{}#{}", name, layer.objects.size() + 1),
                                 .traits = {.nature = Nature::Solid},
                                 .shapes = {{.kind = ShapeKind::Polygon, .points = std::move(polygon)}}});
    }
    if (layer.objects.empty()) {
        map.notes.add({},
                      "no px is opaque enough to have an outline. Lower the alpha, or check the background colour.");
    }
}

void checkIsTiled(const PictureSettings& settings, Vec2 size) {
    const Vec2 cell = settings.cell.value();
    const std::string place = placeOfCell(cell);
    if (cell.x != std::floor(cell.x) || cell.y != std::floor(cell.y)) {
        throw ReadError({place, "a tile has whole px. Write a size such as 16x16."});
    }
    const Cell tiles = settings.tilesIn(size);
    const std::int64_t count = std::int64_t{tiles.column} * tiles.row;
    if (count == 0) {
        throw ReadError({place, fmt::format("no such tile fits into the PNG of {}x{} px. Check the size{}.", size.x,
                                            size.y, settings.margin > 0 ? " and the margin" : "")});
    }
    if (count > mostPictureTiles) {
        throw ReadError(
            {place, fmt::format("the PNG of {}x{} px has {} such tiles, and may have 11,172. Check the size.", size.x,
                                size.y, count)});
    }
}

/// A sheet may be padded with clear pixels, but art that is in no tile points to a wrong size.
void noteArtBesideTiles(SourceMap& map, const Outliner& outliner, const PictureSettings& settings, Vec2 size) {
    const Cell tiles = settings.tilesIn(size);
    const Vec2 end = settings.partOf({tiles.column - 1, tiles.row - 1}).box().max;
    const Vec2 spare = size - end;
    const auto hasArt = [&](const Rect& strip) {
        return std::min(strip.size.x, strip.size.y) > 0 && !outliner.polygonsIn(strip, true).empty();
    };
    if (std::max(spare.x, spare.y) > std::max(settings.margin, settings.spacing) &&
        (hasArt({{end.x, 0}, {spare.x, size.y}}) || hasArt({{0, end.y}, {size.x, spare.y}}))) {
        map.notes.add(placeOfCell(settings.cell.value()),
                      fmt::format("the PNG of {}x{} px has {} px to spare at its right and {} at its bottom. "
                                  "Check the size, the margin and the spacing.",
                                  size.x, size.y, spare.x, spare.y));
    }
}

void addTileTypes(SourceMap& map, const Outliner& outliner, const PictureSettings& settings, Vec2 size) {
    const Cell tiles = settings.tilesIn(size);
    map.columns = tiles.column;
    for (int index = 0; index < tiles.column * tiles.row; ++index) {
        const Rect part = settings.partOf({index % tiles.column, index / tiles.column});
        map.addTile({.value = index, .size = part.size, .picture = {0, part}});
        std::vector<Polygon> polygons = outliner.polygonsIn(part, true);
        if (polygons.empty()) {
            continue;
        }
        for (Polygon& polygon : polygons) {
            std::ranges::for_each(polygon, [&](Vec2& point) {
                point = {point.x / part.size.x, point.y / part.size.y};
            });
        }
        const bool isWhole =
            polygons.size() == 1 && std::ranges::is_permutation(polygons.front(), Box{{0, 0}, {1, 1}}.corners());
        map.paintable.push_back({PictureTile{index}.glyph(),
                                 fmt::format("tile_{}_{}", index % tiles.column, index / tiles.column),
                                 isWhole ? std::vector<Polygon>() : std::move(polygons)});
    }
}

} // namespace

SourceMap readPicture(InputFile& input, const ImportRequest& request) {
    const PictureSettings& settings = request.picture;
    const std::string bytes = input.takeText();
    const Vec2 size = valueOrThrow(checkPng(bytes));
    SourceMap map;
    map.isPicture = map.hasOwnIds = true;
    map.artStrength = settings.opacity;
    map.addImage({input.path(), {}});
    if (settings.cell && !settings.isArtOnly) {
        map.isTileset = true;
        map.cellSize = *settings.cell;
        checkIsTiled(settings, size);
        const Outliner outliner(valueOrThrow(decodePng(bytes)), request);
        noteArtBesideTiles(map, outliner, settings, size);
        addTileTypes(map, outliner, settings, size);
        return map;
    }
    map.layers.push_back({.labels = {{}}, .picture = {0, {}}, .isArt = true});
    if (!settings.isArtOnly) {
        addOutline(map, Outliner(valueOrThrow(decodePng(bytes)), request), size,
                   validUtf8(pathText(input.path().stem())));
    }
    return map;
}

} // namespace graze::core
