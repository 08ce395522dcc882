#include "canvas/layers/art.h"

#include "formats/import/placement.h"
#include "formats/picture/picture_tile.h"
#include "model/scene.h"

#include <QImageReader>
#include <QPainter>

namespace graze::ui {
namespace {

constexpr int artBlockSide = 256;         // image px
constexpr int keptArtBlocks = 256;        // 64 MiB
constexpr double smallestDrawnTile = 4;   // image px; below it a tile is only a colour
constexpr double smallestShownTile = 0.2; // image px; below it there would be too many

QImage load(const SourceImage& source) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(source.path, ignored)) {
        return {};
    }
    QImage image = QImageReader(QString::fromStdU16String(source.path.u16string())).read();
    if (const QColor clear = QColor::fromString("#" + toQt(source.transparent)); clear.isValid()) {
        image.convertTo(QImage::Format_ARGB32);
        for (int y = 0; y < image.height(); ++y) {
            auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
            std::replace(line, line + image.width(), clear.rgb(), QRgb{0});
        }
    }
    return image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// From the px that `placement` takes, to those of the block that shows `box`.
QTransform transformOf(const Affine& placement, const Box& box) {
    const double scale = artBlockSide / box.size().x;
    const Vec2 origin = (placement.origin - box.min) * scale;
    return {
        placement.x.x * scale, placement.x.y * scale, placement.y.x * scale, placement.y.y * scale, origin.x, origin.y};
}

/// Qt rounds a scaled image's place and size apart, which can leave a line of px between two neighbours.
QRectF onWholePixels(const QRectF& area, const QPainter& painter) {
    const double ratio = painter.device()->devicePixelRatio();
    const auto snapped = [ratio](QPointF point) { return QPointF((point * ratio).toPoint()) / ratio; };
    return {snapped(area.topLeft()), snapped(area.bottomRight())};
}

} // namespace

Art::Art(std::shared_ptr<const SourceMap> map) : m_map(std::move(map)), m_blocks(keptArtBlocks) {
    std::ranges::transform(m_map->images, std::back_inserter(m_images), load);
    for (const SourceTile& tile : m_map->tiles) {
        TileImage& tileImage = m_tiles.emplace_back(TileImage{partOf(tile.picture)});
        if (!tileImage.part.isEmpty()) {
            const QImage own = m_images[tile.picture.image].copy(tileImage.part.toRect());
            tileImage.average = own.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                    .convertToFormat(QImage::Format_ARGB32)
                                    .pixel(0, 0);
        }
    }
    for (const SourceLayer& layer : m_map->layers) {
        if (layer.visible) {
            addLayer(layer);
        }
    }
    if (!empty()) {
        addBackgrounds();
    }
}

void Art::addBackgrounds() {
    const auto add = [this](const Box& box, const std::string& name) {
        if (const QColor color = QColor::fromString(toQt(name)); color.isValid()) {
            m_backgrounds.emplace_back(box, color);
            m_extent = m_extent.joined(box);
        }
    };
    add(m_map->bounds ? m_map->bounds->box() : m_extent, m_map->background);
    for (const Room& room : m_map->rooms) {
        add(room.area.box(), room.background);
    }
}

QImage Art::pictureOfCell(const SourceLayer& layer, Cell cell) const {
    for (const Sheet& sheet : layer.sheets) {
        const Glyph packed = sheet.cells.at(cell);
        const TileUse use = TileUse::of(packed);
        if (packed != emptyGlyph && !m_tiles[use.tile].part.isEmpty()) {
            const SourceTile& tile = m_map->tiles[use.tile];
            QImage picture(artBlockSide, artBlockSide, QImage::Format_ARGB32_Premultiplied);
            picture.fill(Qt::transparent);
            QPainter painter(&picture);
            painter.setTransform(transformOf(picturePlacement(tile, use.flips, layer), {{}, layer.cellSize}));
            painter.drawImage(QPointF(), m_images[tile.picture.image], m_tiles[use.tile].part);
            return picture;
        }
    }
    return {};
}

QImage Art::pictureOfCell(const Layer& layer, Cell cell) const {
    for (const SourceLayer& own : m_map->layers) {
        const bool isItsSource = own.offset == layer.offset && own.cellSize == layer.cellSize &&
                                 layer.id.find(own.name()) != std::string::npos;
        if (QImage picture = isItsSource ? pictureOfCell(own, cell) : QImage(); !picture.isNull()) {
            return picture;
        }
    }
    return {};
}

QRectF Art::partOfGlyph(Glyph glyph) const {
    const std::optional<PictureTile> tile = m_map->isTileset ? PictureTile::of(glyph) : std::nullopt;
    return tile && tile->index < std::ssize(m_tiles) ? m_tiles[static_cast<std::size_t>(tile->index)].part : QRectF();
}

QImage Art::pictureOfGlyph(Glyph glyph) const {
    const QRectF part = partOfGlyph(glyph);
    const PictureTile tile = PictureTile::of(glyph).value_or(PictureTile());
    return part.isEmpty() ? QImage() : image(0).copy(part.toRect()).mirrored(tile.mirrorsX, tile.mirrorsY);
}

void Art::paintTiles(QPainter& painter, const Camera& camera, const Scene& scene) const {
    constexpr double smallest = 5;   // screen px; below it there would be too many
    constexpr double largest = 8000; // screen px; above it Qt's coordinates would overflow
    std::map<Glyph, QImage> pictures;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Layer& layer : scene.layers) {
        const double side = layer.cellSize.x * camera.zoom;
        const bool isShown = m_map->isTileset && layer.visible && side >= smallest && side <= largest;
        layer.cells.forCells(isShown ? layer.cellsIn(camera.visible()) : CellRange{}, [&](Cell cell, Glyph glyph) {
            if (!pictures.contains(glyph)) {
                pictures[glyph] = pictureOfGlyph(glyph);
            }
            painter.drawImage(onWholePixels(camera.toScreen(layer.boxOf({cell, cell})), painter), pictures[glyph]);
        });
    }
    painter.restore();
}

QRectF Art::partOf(const Picture& picture) const {
    if (picture.image < 0) {
        return {};
    }
    const QRectF whole = m_images[picture.image].rect();
    const Box part = picture.part.box();
    const QRectF shown = picture.part.size == Vec2{} ? whole : whole & QRectF(toQt(part.min), toQt(part.max));
    return shown.toRect().isEmpty() ? QRectF() : shown;
}

void Art::addLayer(const SourceLayer& layer) {
    ArtLayer& artLayer = m_layers.emplace_back(ArtLayer{&layer});
    const auto addSprite = [&](int image, const QRectF& part, const Affine& placement) {
        Box box;
        for (const Vec2 corner : Box{{}, {part.width(), part.height()}}.corners()) {
            box = box.joined(Box::at(placement(corner)));
        }
        if (!part.isEmpty()) {
            artLayer.sprites.push_back({image, part, placement, box});
            m_extent = m_extent.joined(box);
        }
    };
    for (const SourceSprite& sprite : layer.sprites) {
        const QRectF sheet = partOf(sprite.picture);
        const QSizeF size(sheet.width() / sprite.frames.column, sheet.height() / sprite.frames.row);
        const QPointF corner =
            sheet.topLeft() + QPointF(sprite.frame.column * size.width(), sprite.frame.row * size.height());
        addSprite(
            sprite.picture.image, QRectF(corner, size),
            sprite.placement.after({.origin = Vec2{size.width(), size.height()} * (sprite.isCentred ? -0.5 : 0)}));
    }
    addSprite(layer.picture.image, partOf(layer.picture),
              {{layer.pictureScale.x, 0}, {0, layer.pictureScale.y}, layer.offset});
    for (const SourceObject& object : layer.objects) {
        if (object.tile && object.visible) {
            addSprite(m_map->tiles[*object.tile].picture.image, m_tiles[*object.tile].part, object.placement);
        }
    }
    for (const auto& [index, count] : layer.census) {
        const SourceTile& tile = m_map->tiles[index];
        const Affine placement = picturePlacement(tile, 0, layer);
        const Box box =
            Box::between(placement({}), placement({m_tiles[index].part.width(), m_tiles[index].part.height()}));
        const double beyond =
            std::max({-box.min.x, -box.min.y, box.max.x - layer.cellSize.x, box.max.y - layer.cellSize.y, 0.0});
        if (!m_tiles[index].part.isEmpty()) { // A quarter turn swaps the tile's sides, so allow for their difference.
            artLayer.overhang = std::max(artLayer.overhang, beyond + std::abs(box.size().x - box.size().y));
        }
    }
    for (const Sheet& sheet : layer.sheets) {
        if (artLayer.overhang >= 0 && sheet.cells.filled() > 0) {
            const Layer grid{.cellSize = layer.cellSize, .offset = layer.offset + sheet.shift};
            m_extent = m_extent.joined(grid.boxOf(sheet.cells.extent()).grown(artLayer.overhang));
        }
    }
}

void Art::drawCells(QPainter& painter, const ArtLayer& artLayer, const Box& box) const {
    const SourceLayer& layer = *artLayer.layer;
    const double scale = artBlockSide / box.size().x;
    const double side = std::max(layer.cellSize.x, layer.cellSize.y) * scale;
    if (artLayer.overhang < 0 || side < smallestShownTile) {
        return;
    }
    for (const Sheet& sheet : layer.sheets) {
        const Layer grid{.cellSize = layer.cellSize, .offset = layer.offset + sheet.shift};
        const CellRange range = grid.cellsIn(box.grown(side < smallestDrawnTile ? 0 : artLayer.overhang));
        if (side < smallestDrawnTile) {
            QImage colors(range.last.column - range.first.column + 1, range.last.row - range.first.row + 1,
                          QImage::Format_ARGB32);
            colors.fill(Qt::transparent);
            sheet.cells.forCells(colors.isNull() ? CellRange{} : range, [&](Cell cell, Glyph packed) {
                colors.setPixel(cell.column - range.first.column, cell.row - range.first.row,
                                m_tiles[TileUse::of(packed).tile].average);
            });
            painter.setTransform(
                transformOf({{grid.cellSize.x, 0}, {0, grid.cellSize.y}, grid.placeOf(range.first)}, box));
            painter.drawImage(0, 0, colors);
            continue;
        }
        std::vector<std::pair<Cell, Glyph>> cells;
        sheet.cells.forCells(range, [&](Cell cell, Glyph packed) { cells.emplace_back(cell, packed); });
        if (artLayer.overhang > 0) { // Tiles that overlap are drawn row by row.
            std::ranges::sort(cells);
        }
        for (const auto& [cell, packed] : cells) {
            const TileUse use = TileUse::of(packed);
            if (const QRectF& part = m_tiles[use.tile].part; !part.isEmpty()) {
                Affine placement = picturePlacement(m_map->tiles[use.tile], use.flips, layer);
                placement.origin = placement.origin + grid.placeOf(cell);
                painter.setTransform(transformOf(placement, box));
                painter.drawImage(QPointF(), m_images[m_map->tiles[use.tile].picture.image], part);
            }
        }
    }
}

QImage Art::drawBlock(const Box& box) const {
    QImage block(artBlockSide, artBlockSide, QImage::Format_ARGB32_Premultiplied);
    block.fill(Qt::transparent);
    QPainter painter(&block);
    painter.setTransform(transformOf({}, box));
    for (const auto& [area, color] : m_backgrounds) {
        if (const Box part = area.clippedTo(box); !part.empty()) {
            painter.fillRect(QRectF(toQt(part.min), toQt(part.max)), color);
        }
    }
    for (const ArtLayer& artLayer : m_layers) {
        painter.setOpacity(artLayer.layer->opacity);
        drawCells(painter, artLayer, box);
        for (const Sprite& sprite : artLayer.sprites) {
            if (sprite.box.meets(box)) {
                painter.setTransform(transformOf(sprite.placement, box));
                painter.drawImage(QPointF(), m_images[sprite.image], sprite.part);
            }
        }
    }
    return block;
}

void Art::paint(QPainter& painter, const Camera& camera) {
    const Box view = camera.visible(1).clippedTo(m_extent);
    if (view.empty()) {
        return;
    }
    const int mipLevel = std::max(0, static_cast<int>(std::floor(-std::log2(camera.zoom))));
    const double side = std::ldexp(artBlockSide, mipLevel);
    const Layer blocks{.cellSize = {side, side}};
    const CellRange range = blocks.cellsIn(view);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false); // Smoothed edges would show the seams.
    for (int row = range.first.row; row <= range.last.row; ++row) {
        for (int column = range.first.column; column <= range.last.column; ++column) {
            const Box box = blocks.boxOf({{column, row}, {column, row}});
            const std::pair key(mipLevel, QPoint(column, row));
            const QImage* kept = m_blocks.object(key);
            const QImage block = kept != nullptr ? *kept : drawBlock(box);
            if (kept == nullptr) {
                m_blocks.insert(key, new QImage(block));
            }
            // Only the image px in view are drawn: at a high zoom the whole block would overflow Qt's coordinates.
            const Layer pixels{.cellSize = blocks.cellSize / artBlockSide, .offset = box.min};
            const auto [first, last] = pixels.cellsIn(view).clippedTo({{0, 0}, {artBlockSide - 1, artBlockSide - 1}});
            painter.drawImage(onWholePixels(camera.toScreen(pixels.boxOf({first, last})), painter), block,
                              QRect(QPoint(first.column, first.row), QPoint(last.column, last.row)));
        }
    }
    painter.restore();
}

} // namespace graze::ui
