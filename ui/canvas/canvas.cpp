#include "canvas/canvas.h"

#include "canvas/annotations.h"
#include "canvas/art.h"
#include "canvas/backdrop.h"
#include "model/limits.h"

#include <QKeyEvent>
#include <QPainter>

namespace graze::ui {

constexpr double fitMargin = 44; // screen px: room for the banner and the handles

Canvas::Canvas(Document& document, QWidget* parent) : QGraphicsView(parent), m_document(document) {
    setScene(new QGraphicsScene(this));

    setAccessibleName(tr("Canvas"));
    setFrameShape(NoFrame);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(FullViewportUpdate);

    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(320, 200);
    setAcceptDrops(false); // Dropped files are for the window.
    viewport()->setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent); // The backdrop covers it.
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_AcceptTouchEvents);

    connect(&document, &Document::aboutToReset, this, [this] { m_layerPainters.clear(); });
    connect(&document, &Document::wasReset, this, &Canvas::showStart);
    connect(&document, &Document::selectionChanged, this, &Canvas::refresh);
    connect(&document, &Document::sceneChanged, this, [this](const SceneChange& change) {
        if (change.world || change.layers || change.tileTypes) {
            redraw(m_backdrop);
        }
        if (change.objects) {
            redraw(m_stillObjects);
            m_bodyPainter.forget();
        }
        viewport()->update();
    });
}

void Canvas::paintInto(QImage& image, QImage::Format format, const std::function<void(QPainter&)>& paint) const {
    const double pixelRatio = devicePixelRatio();
    if (const QSize pixels = QRectF({}, QSizeF(viewport()->size()) * pixelRatio).toAlignedRect().size();
        image.size() != pixels) {
        image = QImage(pixels, format);
        image.fill(Qt::transparent);
    }
    image.setDevicePixelRatio(pixelRatio);
    QPainter painter(&image);
    painter.setFont(font());
    painter.setRenderHint(QPainter::Antialiasing);
    paint(painter);
}

void Canvas::renewStill() {
    const Level& level = *m_document.level();
    if (m_still.devicePixelRatio() != devicePixelRatio()) { // The window is on another screen.
        m_backdrop.stale = m_stillObjects.stale = true;
        m_bodyPainter.forget();
    }
    if (!m_backdrop.stale && !m_stillObjects.stale) {
        return;
    }
    if (std::exchange(m_backdrop.stale, false)) {
        m_gridLayer = m_document.activeLayer();
        const Layer grid = m_document.gridLayer();
        paintInto(m_backdrop.image, QImage::Format_RGB32, [&](QPainter& painter) {
            paintBackdrop(painter, m_camera, level, m_layerPainters, m_gridShown ? &grid : nullptr, m_art.get());
        });
    }
    if (std::exchange(m_stillObjects.stale, false)) {
        m_stillObjects.image.fill(Qt::transparent);
        paintInto(m_stillObjects.image, QImage::Format_ARGB32_Premultiplied, [&](QPainter& painter) {
            painter.setOpacity(m_art ? opacityOverArt : 1);
            paintStillObjects(painter, m_camera, level, m_gone);
            painter.setOpacity(1);
            paintAnnotations(painter, m_camera, level);
        });
    }
    paintInto(m_still, QImage::Format_RGB32, [this](QPainter& painter) {
        painter.drawImage(0, 0, m_backdrop.image);
        painter.drawImage(0, 0, m_stillObjects.image);
    });
}

void Canvas::paintFrame(bool withBanner) {
    renewStill();
    paintInto(m_frame, QImage::Format_RGB32, [&](QPainter& painter) {
        painter.drawImage(0, 0, m_still);
        m_bodyPainter.paint(painter, m_camera, *m_document.level(), m_mode->frame(), m_mode->flinches());
        for (const auto& paint : m_overlays) {
            painter.save();
            paint(painter);
            painter.restore();
        }
        m_mode->paint(painter, withBanner);
    });
}

void Canvas::drawBackground(QPainter* painter, const QRectF& /*exposed*/) {
    paintFrame(true);
    painter->drawImage(0, 0, m_frame);
}

void Canvas::redraw(Sheet& sheet) {
    sheet.stale = true;
    viewport()->update();
}

void Canvas::setMode(CanvasMode* mode) {
    if (mode != m_mode) {
        letGo();
        m_mode = mode;
    }
    refresh();
}

void Canvas::setGridShown(bool shown) {
    m_gridShown = shown;
    redraw(m_backdrop);
}

void Canvas::setArt(std::shared_ptr<Art> art) {
    m_art = art && !art->empty() ? std::move(art) : nullptr;
    redrawAll();
}

void Canvas::refresh() {
    const Frame* frame = m_mode->frame();
    if (std::vector<int> gone = frame != nullptr ? frame->gone : std::vector<int>(); gone != m_gone) {
        m_gone = std::move(gone);
        redraw(m_stillObjects);
    }
    if (m_gridLayer != m_document.activeLayer()) {
        redraw(m_backdrop);
    }
    const Qt::CursorShape hand = m_panning ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
    viewport()->setCursor(m_panning || m_spaceHeld ? hand : m_mode->cursor());
    viewport()->update();
}

void Canvas::redrawAll() {
    redraw(m_backdrop);
    redraw(m_stillObjects);
}

void Canvas::setCamera(Camera camera) {
    constexpr double farthest = 2 * limits::coordinate;
    camera.centre = {std::clamp(camera.centre.x, -farthest, farthest),
                     std::clamp(camera.centre.y, -farthest, farthest)};
    if (camera.zoom != m_camera.zoom) {
        m_bodyPainter.forget();
    }
    m_camera = camera;
    redrawAll();
    emit cameraChanged();
}

void Canvas::fit() {

    const core::Box extent = m_document.scene().extent();
    Camera camera = m_camera;
    camera.fit(extent.empty() ? core::Box{{0, 0}, {800, 600}} : extent.joined(core::Box::at(extent.centre()).grown(32)),
               fitMargin);
    setCamera(camera);
    m_refit = &Canvas::fit;
}

void Canvas::showStart() {
    constexpr double largestZoom = 3;
    fit();
    if (const core::Box extent = m_document.scene().extent();
        extent.size().x > 2 * extent.size().y && m_camera.zoom < 1) {
        Camera camera = m_camera;
        camera.fit({extent.min, {extent.min.x + 1, extent.max.y}}, fitMargin);
        camera.zoom = std::min(camera.zoom, largestZoom);
        camera.centre.x = extent.min.x + camera.visible(-fitMargin / 2).size().x / 2;
        setCamera(camera);
    }
    for (const Body& body : m_document.level()->bodies()) {
        if (isPlayer(body.motion) && !m_document.scene().source.text.empty()) {
            constexpr double speck = 7;     // screen px
            constexpr double playable = 24; // screen px
            const core::Box box = boundsOf(body.source->shape);
            const double size = std::max(box.size().x, box.size().y);
            if (size * m_camera.zoom < speck) {
                setCamera({box.centre(), std::min(playable / size, largestZoom), m_camera.screen});
            } else if (!m_camera.visible().contains(box)) {
                setCamera({{box.centre().x, m_camera.centre.y}, m_camera.zoom, m_camera.screen});
            }
            break;
        }
    }
    m_refit = &Canvas::showStart;
}

void Canvas::lookAt(Vec2 centre, double zoom) {
    m_refit = nullptr;
    setCamera({centre, std::clamp(zoom, Camera::leastZoom, Camera::mostZoom), m_camera.screen});
}

void Canvas::zoomBy(double factor, QPointF about) {
    const double zoom = std::clamp(m_camera.zoom * factor, Camera::leastZoom, Camera::mostZoom);
    lookAt(m_camera.toWorld(about) - (toVec(about) - m_camera.screen / 2) / zoom, zoom);
}

void Canvas::panBy(QPointF screenShift) {
    lookAt(m_camera.centre - toVec(screenShift) / m_camera.zoom, m_camera.zoom);
}

void Canvas::reveal(Vec2 point) {
    if (!m_camera.visible(-20).contains(core::Box::at(point))) {
        lookAt(point, m_camera.zoom);
    }
}

void Canvas::closeIn(Vec2 point) {
    constexpr double closeZoom = 16;
    lookAt(point, std::max(m_camera.zoom, closeZoom));
}

QImage Canvas::picture() {
    paintFrame(false);
    return m_frame;
}

void Canvas::resizeEvent(QResizeEvent* event) {
    const QSizeF size = viewport()->size();
    setSceneRect({{0, 0}, size});
    QGraphicsView::resizeEvent(event);

    setCamera({m_camera.centre, m_camera.zoom, {size.width(), size.height()}});
    if (m_refit != nullptr) {
        (this->*m_refit)();
    }
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        event->setAccepted(m_mode->claims(*static_cast<QKeyEvent*>(event)));
        return true;
    }
    if (event->type() == QEvent::StyleChange) {
        m_bodyPainter.forget();
        redrawAll();
    }
    return QGraphicsView::event(event);
}

} // namespace graze::ui
