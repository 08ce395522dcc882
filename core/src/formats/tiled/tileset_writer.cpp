#include "formats/tiled/tileset_writer.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/common/png.h"
#include "formats/formats.h"
#include "formats/import/importer.h"
#include "formats/import/link.h"
#include "formats/picture/picture_tile.h"
#include "formats/tiled/tiled_element.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

void addShapedTile(TiledElement& tileset, const TileType& type, Vec2 cell) {
    TiledElement& tile = tileset.add("tile").number("id", type.glyph - firstPictureGlyph);
    if (const Role role = rolesOf(type.surface).front(); role != Role::Solid) {
        tile.text("type", std::string(role == Role::None ? "decoration" : classOf(role)));
    }
    TiledElement& shapes = tile.add("objectgroup").text("draworder", "index");
    const auto addObject = [&]() -> TiledElement& {
        const auto id = static_cast<double>(shapes.children.size() + 1);
        return shapes.add("object").number("id", id).number("x", 0).number("y", 0);
    };
    if (type.polygons.empty()) {
        addObject().number("width", cell.x).number("height", cell.y);
    }
    for (Polygon polygon : type.polygons) {
        // A share of a side such as 24 px does not come back as the whole number that it was.
        const auto toPixels = [](double share, double side) { return std::round(share * side * 1e6) / 1e6; };
        std::ranges::for_each(polygon, [&](Vec2& point) {
            point = {toPixels(point.x, cell.x), toPixels(point.y, cell.y)};
        });
        addObject().add("polygon").points = std::move(polygon);
    }
}

TiledElement tilesetOf(const WriteRequest& request, const std::filesystem::path& image, Vec2 size,
                       const PictureSettings& settings) {
    const Vec2 cell = settings.cell.value();
    const Cell tiles = settings.tilesIn(size);
    TiledElement tileset{"tileset"};
    tileset.text("version", "1.8")
        .text("name", validUtf8(pathText(image.stem())))
        .number("tilewidth", cell.x)
        .number("tileheight", cell.y);
    tileset.number("spacing", settings.spacing)
        .number("margin", settings.margin)
        .number("tilecount", tiles.column * tiles.row)
        .number("columns", tiles.column);
    TiledElement& picture =
        tileset.add("image").text("source", pathFrom(pathText(diskFiles().folderOf(request.path)), image));
    if (settings.background) {
        picture.text("trans", fmt::format("{:02x}", fmt::join(*settings.background, "")));
    }
    picture.number("width", size.x).number("height", size.y);
    for (const TileType& type : *request.scene.tileTypes) {
        if (type.glyph >= firstPictureGlyph && type.glyph < PictureTile{tiles.column * tiles.row}.glyph()) {
            addShapedTile(tileset, type, cell);
        }
    }
    return tileset;
}

} // namespace

Result<std::string> writeTiledTileset(const WriteRequest& request, const Progress& progress) {
    const std::optional<SourceLink> link = linkOf(request.scene);
    const Result<PictureSettings> settings = pictureSettingsOf(link ? link->options : ImportOptions{});
    const std::filesystem::path image = link ? sourcePathOf(request.scene, *link) : std::filesystem::path();
    const std::optional<Vec2> size = settings && settings->cell && !settings->isArtOnly
                                         ? sizeOfPng(diskFiles().readRegular(image).value_or(""))
                                         : std::nullopt;
    if (!size) {
        return failure({}, "a tileset is made from a PNG of tiles and their size, as in: graze-cli convert tiles.png "
                           "tiles.tsx --cell 16x16. Write any other level as .tmx.");
    }
    return writeUnlessStopped(request.path, asXml(tilesetOf(request, image, *size, *settings)), progress);
}

} // namespace graze::core
