#include "canvas/layers/backdrop.h"

#include "canvas/layers/art.h"
#include "canvas/layers/tile_painter.h"
#include "canvas/painting/object_painter.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr double closestLines = 12; // screen px

void paintGridLines(QPainter& painter, const Camera& camera, Vec2 origin, Vec2 step, const QColor& color) {
    const Box view = camera.visible();
    const Vec2 first{origin.x + std::ceil((view.min.x - origin.x) / step.x) * step.x,
                     origin.y + std::ceil((view.min.y - origin.y) / step.y) * step.y};
    const QPointF corner = camera.toScreen(first);
    for (int i = 0; corner.x() + i * step.x * camera.zoom < camera.screen.x; ++i) {
        painter.fillRect(QRectF(std::round(corner.x() + i * step.x * camera.zoom), 0, 1, camera.screen.y), color);
    }
    for (int i = 0; corner.y() + i * step.y * camera.zoom < camera.screen.y; ++i) {
        painter.fillRect(QRectF(0, std::round(corner.y() + i * step.y * camera.zoom), camera.screen.x, 1), color);
    }
}

/// Cells, or groups of them when they are too small to see; and close up, pixels or their tenths or hundredths.
void paintGrid(QPainter& painter, const Camera& camera, const Layer& layer) {
    const QColor& color = Theme::current().grid;
    for (const double fine : {0.01, 0.1, 1.0}) {
        if (fine * camera.zoom >= closestLines) {
            paintGridLines(painter, camera, {}, {fine, fine}, withAlpha(color, 130));
            break;
        }
    }
    Vec2 step = layer.cellSize;
    if (const double size = std::min(step.x, step.y) * camera.zoom; size < closestLines && size >= closestLines / 2) {
        paintGridLines(painter, camera, layer.offset, step, withAlpha(color, 150));
    }
    while (std::min(step.x, step.y) * camera.zoom < closestLines) {
        step = step * 4;
    }
    paintGridLines(painter, camera, layer.offset, step, color);
}

void paintLayers(QPainter& painter, const Camera& camera, const Level& level) {
    const std::vector<Layer>& layers = level.scene().layers;
    for (int index = 0; index < std::ssize(layers); ++index) {
        if (layers[index].visible && layers[index].cells.filled() > 0) {
            TilePainter().paint(painter, camera, layers[index], level.tilesOf(index));
        }
    }
}

} // namespace

void paintEdges(QPainter& painter, const Camera& camera, const World& world) {
    if (!world.bounds) {
        return;
    }
    const auto [topLeft, topRight, bottomRight, bottomLeft] = world.bounds->box().corners();
    const std::array<std::pair<Vec2, Vec2>, 4> ends{
        {{topLeft, bottomLeft}, {topRight, bottomRight}, {topLeft, topRight}, {bottomLeft, bottomRight}}};
    const QColor& edge = Theme::current().solidEdge;
    const std::array<QPen, 3> penByKind{QPen(edge, 2), QPen(withAlpha(edge, 150), 1, Qt::DashLine),
                                        QPen(QColor(hazardOrange), 2, Qt::DashLine)};
    for (std::size_t side = 0; side < ends.size(); ++side) {
        if (const std::optional<QLineF> line = screenLine(camera, ends[side].first, ends[side].second)) {
            painter.setPen(penByKind[static_cast<std::size_t>(world.edges[side])]);
            painter.drawLine(*line);
        }
    }
}

void paintGround(QPainter& painter, const Camera& camera, const Scene& scene, const Layer* grid, Art* art,
                 double artStrength) {
    const Theme& theme = Theme::current();
    const World& world = scene.world;
    const QRectF whole({0, 0}, toQt(camera.screen));
    painter.fillRect(whole, theme.canvas);
    if (art != nullptr) {
        painter.setOpacity(artStrength);
        art->paint(painter, camera);
        painter.setOpacity(1);
    }
    if (grid != nullptr) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing, false);
        const bool isOverArt = art != nullptr && !art->extent().empty(); // At full strength it would cut that up.
        painter.setOpacity(isOverArt ? std::lerp(0.5, 0.12, artStrength) : 1);
        paintGrid(painter, camera, *grid);
        painter.restore();
    }
    if (art != nullptr) {
        painter.setOpacity(artStrength);
        art->paintTiles(painter, camera, scene);
        painter.setOpacity(1);
    }
    if (world.bounds) {
        const QRegion outside = QRegion(whole.toRect()) - camera.clippedToScreen(world.bounds->box()).toRect();
        for (const QRect& part : outside) {
            painter.fillRect(part, withAlpha(theme.outside, 190));
        }
    }
}

QPixmap pictureOf(const Scene& scene, const Box& region, QSize size, bool withGround) {
    constexpr int pixelRatio = 2; // sharp on any screen
    QImage picture(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    Camera camera;
    camera.screen = {static_cast<double>(size.width()), static_cast<double>(size.height())};
    camera.fit(region, withGround ? 8 : 1);
    const Level level(scene);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    if (withGround) {
        paintGround(painter, camera, scene, nullptr, nullptr);
    }
    paintLayers(painter, camera, level);
    if (withGround) {
        paintEdges(painter, camera, scene.world);
    }
    paintStillObjects(painter, camera, level, {});
    BodyPainter().paint(painter, camera, level, nullptr, {});
    painter.end();
    return QPixmap::fromImage(picture);
}

} // namespace graze::ui
