#include "canvas/canvas_scene.h"

#include "canvas/layers/art.h"
#include "canvas/layers/backdrop.h"
#include "canvas/painting/annotations.h"
#include "canvas/painting/rooms.h"
#include "canvas/picking.h"
#include "geometry/assert.h"

#include <QPainter>

namespace graze::ui {

CanvasScene::CanvasScene(const Document& document, const Camera& camera, QObject* parent)
    : QGraphicsScene(parent), m_context{document, camera} {
    setItemIndexMethod(NoIndex); // Most items cover the view, and the rest move with every pan.
    setSceneRect({{}, toQt(camera.screen)});
    addScenery();
    const auto drawRooms = [this](QPainter& painter) {
        if (m_labels) {
            paintRooms(painter, *m_labels, m_context.camera, m_rooms);
        }
    };
    add(new DrawingItem(m_context, "rooms", drawRooms), Depth::Crowd);
    const auto drawLinks = [this](QPainter& painter) {
        paintLinks(painter, m_context.camera, *m_context.document.level(), m_context.mode->frame());
    };
    add(new DrawingItem(m_context, "links", drawLinks), Depth::Crowd);
    m_crowd = add(new CrowdItem(m_context), Depth::Crowd);
    const auto drawOutlines = [this](QPainter& painter) {
        if (m_art && !m_art->isPicture() && m_artStrength > usualArtStrength) {
            paintInkOutlines(painter, m_context.camera, *m_context.document.level(), m_context.mode->frame());
        }
    };
    add(new DrawingItem(m_context, "ink outlines", drawOutlines), Depth::Crowd);
    m_hover = add(new HoverItem(m_context), Depth::Hover);
    const auto drawSelection = [this](QPainter& painter) {
        paintSelection(painter, m_context.camera, m_context.document, m_context.mode->frame());
    };
    m_selection = add(new DrawingItem(m_context, "selection", drawSelection), Depth::Selection);
    m_toolCursor = add(new CursorItem(m_context, "tool cursor"), Depth::Scenery);
    m_panCursor = add(new CursorItem(m_context, "pan cursor"), Depth::Pan);
    m_panCursor->setAcceptHoverEvents(true);
    m_panCursor->hide();
}

// The items use members, which are gone by the time that the base class would delete them.
CanvasScene::~CanvasScene() {
    clear();
}

void CanvasScene::addScenery() {
    const Document& document = m_context.document;
    const Camera& camera = m_context.camera;
    auto* scenery = add(new CachedGroup(m_context, "scenery", QImage::Format_RGB32), Depth::Scenery);

    m_backdrop = scenery->add(new CachedGroup(m_context, "backdrop", QImage::Format_RGB32));
    m_backdrop->add(new DrawingItem(m_context, "ground", [&](QPainter& painter) {
        const Layer grid = document.gridLayer();
        paintGround(painter, camera, document.scene(), m_gridShown ? &grid : nullptr, m_art.get(), artStrength());
    }));
    const auto drawEdges = [&](QPainter& painter) { paintEdges(painter, camera, document.scene().world); };
    m_backdrop->add(new DrawingItem(m_context, "edges", drawEdges))->setZValue(1); // Over the layers, which come later.

    m_objects = scenery->add(new CachedGroup(m_context, "objects", QImage::Format_ARGB32_Premultiplied));
    m_stillObjects = m_objects->add(new DrawingItem(m_context, "still objects", [&](QPainter& painter) {
        paintStillObjects(painter, camera, *document.level(), m_openDoors);
    }));
    m_objects->add(new DrawingItem(m_context, "routes",
                                   [&](QPainter& painter) { paintRoutes(painter, camera, *document.level()); }));
}

CanvasItem* CanvasScene::addItemFor(const OverlaySpec& spec) {
    const auto draw = [this, paint = spec.paint](QPainter& painter) {
        GRAZE_ASSERT(m_labels.has_value());
        paint(painter, *m_labels);
    };
    return add(new DrawingItem(m_context, spec.name, draw), spec.depth);
}

void CanvasScene::setMode(CanvasMode& mode) {
    for (const auto& overlay : std::exchange(m_overlays, {})) {
        delete overlay.first;
    }
    m_context.mode = &mode;
    for (const OverlaySpec& spec : mode.overlaySpecs()) {
        m_overlays.emplace_back(addItemFor(spec), spec.isShown);
    }
}

void CanvasScene::setGridShown(bool shown) {
    m_gridShown = shown;
    m_backdrop->invalidate();
}

void CanvasScene::setArt(std::shared_ptr<Art> art) {
    m_art = art && !art->empty() ? std::move(art) : nullptr;
    // A level's coins and lifts are too small to be told by their outline alone.
    const bool isOverLevel = m_art && !m_art->isPicture();
    m_stillObjects->setOpacity(isOverLevel
                                   ? std::lerp(opacityOverArt, 1.0, std::max(artStrength() - usualArtStrength, 0.0))
                                   : collisionOpacity());
    m_backdrop->invalidate();
    m_objects->invalidate();
}

void CanvasScene::setArtStrength(double strength) {
    m_artStrength = strength;
    setArt(m_art);
}

/// The slider scales a picture's own opacity.
double CanvasScene::artStrength() const {
    const double own = m_art ? m_art->strength().value_or(usualArtStrength) : usualArtStrength;
    return std::min(own * m_artStrength / usualArtStrength, 1.0);
}

Box CanvasScene::extentOfPicture() const {
    return m_art && m_art->isPicture() ? m_art->extent() : Box{};
}

/// Stronger art shows through the solids too, which keep their tint and their outline.
double CanvasScene::collisionOpacity() const {
    return m_art ? opacityOverArt - std::max(artStrength() - usualArtStrength, 0.0) * (m_art->isPicture() ? 0.7 : 0.35)
                 : 1;
}

void CanvasScene::addOverlay(std::function<void(QPainter&, Labels&)> paint) {
    addItemFor({"result", Depth::Results, std::move(paint)});
}

void CanvasScene::setPanCursor(std::optional<Qt::CursorShape> shape) {
    m_panCursor->setVisible(shape.has_value());
    if (shape) {
        m_panCursor->setShape(*shape);
    }
}

void CanvasScene::followEdit(const SceneChange& change) {
    if (change.world || change.layers || change.tileTypes) {
        m_backdrop->invalidate();
    }
    if (change.objects) {
        m_objects->invalidate();
        m_crowd->invalidate();
    }
}

void CanvasScene::followCamera() {
    m_backdrop->invalidate();
    m_objects->invalidate();
}

void CanvasScene::followTheme() {
    followEdit(SceneChange::everything());
}

void CanvasScene::dropLayers() {
    qDeleteAll(std::exchange(m_layers, {}));
    m_backdrop->invalidate();
}

void CanvasScene::resize(QSizeF size) {
    for (QGraphicsItem* item : items()) {
        static_cast<CanvasItem*>(item)->prepareResize();
    }
    setSceneRect({{}, size});
}

void CanvasScene::updateItems() {
    GRAZE_ASSERT(m_context.mode != nullptr);
    const CanvasMode& mode = *m_context.mode;
    m_hover->invalidate();
    m_handles.show(mode.handles());
    updateLayers();
    updateDoors();
    m_selection->setVisible(mode.showsSelection());
    for (const auto& [item, isShown] : m_overlays) {
        item->setVisible(!isShown || isShown());
    }
    m_toolCursor->setShape(mode.cursor());
}

void CanvasScene::updateLayers() {
    const std::vector<Layer>& layers = m_context.document.scene().layers;
    for (; m_layers.size() > layers.size(); m_layers.pop_back()) {
        delete m_layers.back();
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (index == m_layers.size()) {
            m_layers.push_back(m_backdrop->add(new LayerItem(m_context, static_cast<int>(index))));
        }
        m_layers[index]->setVisible(layers[index].visible);
        m_layers[index]->setOpacity(collisionOpacity());
    }
    if (const int active = m_context.document.activeLayer(); std::exchange(m_gridLayer, active) != active) {
        m_backdrop->invalidate();
    }
}

void CanvasScene::updateDoors() {
    const Frame* frame = m_context.mode->frame();
    if (IndexSet open = frame != nullptr ? frame->gone : IndexSet(); open != m_openDoors) {
        m_openDoors = std::move(open);
        m_objects->invalidate();
    }
    if (std::vector<Thing> gone = frame != nullptr ? frame->goneCells : std::vector<Thing>(); gone != m_goneCells) {
        m_goneCells = std::move(gone);
        m_backdrop->invalidate();
    }
}

const QImage& CanvasScene::renderFrame(double pixelRatio, const QFont& font, bool withBanner) {
    GRAZE_ASSERT(sceneRect() == QRectF({}, toQt(m_context.camera.screen)));
    m_withBanner = withBanner;
    fitImage(m_frame, m_context.camera.screen, pixelRatio, QImage::Format_RGB32);
    QPainter painter(&m_frame);
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    render(&painter, sceneRect(), sceneRect());
    return m_frame;
}

/// The banner takes its place first, so that the items' labels keep clear of it.
void CanvasScene::drawBackground(QPainter* painter, const QRectF& /*area*/) {
    m_labels.emplace(*painter, sceneRect(), [this](const QString& text) { return m_context.document.readable(text); });
    if (const Banner banner = m_context.mode->banner(); m_withBanner && !banner.text.isEmpty()) {
        m_labels->addBanner(banner.text, banner.color);
    }
    for (const QRectF& area : m_covered) {
        m_labels->keepClear(area);
    }
}

void CanvasScene::drawForeground(QPainter* /*painter*/, const QRectF& /*area*/) {
    m_placedLabels = m_labels->placed();
    m_labels.reset(); // Draws them.
}

} // namespace graze::ui
