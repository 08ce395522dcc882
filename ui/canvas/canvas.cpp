#include "canvas/canvas.h"

#include "canvas/canvas_scene.h"
#include "canvas/scroll_bar.h"
#include "model/limits.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace graze::ui {

constexpr double fitMargin = 44;   // screen px: room for the banner and the handles
constexpr int scrollBarWidth = 12; // px

namespace {

/// A half-plane reaches far past the level, so it does not count.
core::Box shownExtentOf(Scene scene) {
    for (int index = scene.source.text.empty() ? 0 : scene.objects.size(); index-- > 0;) {
        if (std::ranges::count(scene.objects[index].tags, halfPlaneTag) > 0) {
            scene.objects.erase(index);
        }
    }
    return scene.extent();
}

std::vector<QRectF> areasOfWidgetsOn(const QGraphicsView& view) {
    std::vector<QRectF> areas;
    for (const QWidget* child : view.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child != view.viewport() && child->isVisible() && !child->isWindow()) {
            areas.emplace_back(child->geometry());
        }
    }
    return areas;
}

/// Qt keeps a tool tip up for seconds, whatever becomes of its item.
void hideStaleToolTip(const QGraphicsView& view, QPoint pointer) {
    const auto isShown = [](const QGraphicsItem* item) { return item->toolTip() == QToolTip::text(); };
    if (QToolTip::isVisible() && std::ranges::none_of(view.items(pointer), isShown)) {
        QToolTip::hideText();
    }
}

} // namespace

Canvas::Canvas(Document& document, QWidget* parent)
    : QGraphicsView(parent), m_document(document), m_scene(new CanvasScene(document, m_camera, this)) {
    setScene(m_scene);

    setAccessibleName(tr("Canvas"));
    setFrameShape(NoFrame);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setViewportUpdateMode(FullViewportUpdate);

    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(320, 200);
    setAcceptDrops(false); // Dropped files are for the window.
    viewport()->setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent); // The backdrop covers it.
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_AcceptTouchEvents);

    addScrollBars();
    followDocument();
}

// The scene refers to the camera, which is gone by the time that Qt would delete it.
Canvas::~Canvas() {
    delete m_scene;
}

void Canvas::addScrollBars() {
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_across = new CanvasScrollBar(
        Qt::Horizontal,
        [this](double x) {
            lookAt({x, m_camera.centre.y}, m_camera.zoom);
        },
        this);
    m_down = new CanvasScrollBar(
        Qt::Vertical,
        [this](double y) {
            lookAt({m_camera.centre.x, y}, m_camera.zoom);
        },
        this);
    for (const CanvasScrollBar* bar : {m_across, m_down}) {
        connect(bar, &QScrollBar::sliderReleased, this, &Canvas::updateScrollBars, Qt::QueuedConnection);
    }
}

void Canvas::followDocument() {
    m_extentTimer.setSingleShot(true);
    m_extentTimer.setInterval(250); // ms
    connect(&m_extentTimer, &QTimer::timeout, this,
            [this] { m_document.hasGesture() ? m_extentTimer.start() : measureLevel(); });
    connect(&m_document, &Document::aboutToReset, m_scene, &CanvasScene::dropLayers);
    connect(&m_document, &Document::wasReset, this, &Canvas::showStart);
    connect(&m_document, &Document::selectionChanged, this, &Canvas::refresh);
    connect(&m_document, &Document::sceneChanged, this, [this](const SceneChange& change) {
        m_scene->followEdit(change);
        if (change.world || change.layers || change.objects) {
            m_extentTimer.start();
        }
        refresh();
    });
}

void Canvas::measureLevel() {
    m_extentTimer.stop();
    m_extent = shownExtentOf(m_document.scene()).joined(m_scene->extentOfPicture());
    updateScrollBars();
}

void Canvas::updateScrollBars() {
    const core::Box view = m_camera.visible();
    const core::Box level = m_extent.empty() ? view : m_extent.grown(fitMargin / 2 / m_camera.zoom);
    m_across->follow({level.min.x, level.max.x}, {view.min.x, view.max.x}, m_camera.zoom);
    m_down->follow({level.min.y, level.max.y}, {view.min.y, view.max.y}, m_camera.zoom);
}

void Canvas::refresh() {
    m_itemsStale = true;
    viewport()->update();
}

/// Runs once after any number of changes, when the document and the run agree again.
void Canvas::updateItems() {
    if (!std::exchange(m_itemsStale, false)) {
        return;
    }
    const bool usesTool = m_dragButton != Qt::NoButton && !m_panning;
    const Qt::CursorShape hand = m_panning ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
    m_scene->updateItems();
    m_scene->setHoverShown(!usesTool);
    m_scene->setPanCursor(m_panning || m_spaceHeld ? std::optional(hand) : std::nullopt);
    if (m_hasMouse && !usesTool) { // Qt looks for the item under the mouse only on a move, but items move too.
        const QPoint at = m_lastPointer.toPoint();
        QMouseEvent move(QEvent::MouseMove, at, viewport()->mapToGlobal(at), Qt::NoButton, {}, {});
        QGraphicsView::mouseMoveEvent(&move);
        hideStaleToolTip(*this, at);
    }
}

/// The items are drawn by way of an image, since a crowd is written straight into its pixels.
void Canvas::paintEvent(QPaintEvent* /*event*/) {
    updateItems();
    m_scene->setCovered(areasOfWidgetsOn(*this));
    const QImage& frame = m_scene->renderFrame(devicePixelRatio(), font(), true);
    QPainter(viewport()).drawImage(0, 0, frame);
}

QImage Canvas::picture(std::optional<double> scale) {
    updateItems();
    m_scene->setCovered({});
    m_scene->setHoverShown(false);
    QImage picture = m_scene->renderFrame(scale.value_or(devicePixelRatio()), font(), false);
    refresh();
    return picture;
}

const PlacedLabels& Canvas::labels() const {
    return m_scene->placedLabels();
}

void Canvas::setMode(CanvasMode* mode) {
    if (mode != m_mode) {
        letGo();
        m_mode = mode;
        m_scene->setMode(*mode);
    }
    refresh();
}

void Canvas::setGridShown(bool shown) {
    m_scene->setGridShown(shown);
    refresh();
}

void Canvas::setArtStrength(double strength) {
    m_scene->setArtStrength(strength);
    refresh();
}

void Canvas::showRoomsOf(const SourceMap* map) {
    m_scene->setRooms(map != nullptr && map->levels.size() > 1 ? map->rooms : std::vector<Room>());
    refresh();
}

void Canvas::setArt(std::shared_ptr<Art> art) {
    const bool hadPicture = !m_scene->extentOfPicture().empty();
    m_scene->setArt(std::move(art));
    if (m_refit != nullptr && !hadPicture && !m_scene->extentOfPicture().empty()) { // It comes after its scene.
        (this->*m_refit)();
    }
    refresh();
}

void Canvas::addOverlay(std::function<void(QPainter&, Labels&)> paint) {
    m_scene->addOverlay(std::move(paint));
}

void Canvas::setCamera(Camera camera) {
    constexpr double farthest = 2 * limits::coordinate;
    camera.centre = {std::clamp(camera.centre.x, -farthest, farthest),
                     std::clamp(camera.centre.y, -farthest, farthest)};
    m_camera = camera;
    m_scene->followCamera();
    updateScrollBars();
    refresh();
    emit cameraChanged();
    if (m_hasMouse) {
        emit cursorMoved(pointerPlace());
    }
}

void Canvas::fit() {
    measureLevel();
    const core::Box extent = m_extent;
    Camera camera = m_camera;
    camera.fit(extent.empty() ? core::Box{{0, 0}, {800, 600}} : extent.joined(core::Box::at(extent.centre()).grown(32)),
               fitMargin);
    setCamera(camera);
    m_refit = &Canvas::fit;
}

void Canvas::showStart() {
    constexpr double largestZoom = 3;
    fit();
    if (const core::Box extent = m_extent; extent.size().x > 2 * extent.size().y && m_camera.zoom < 1) {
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

void Canvas::resizeEvent(QResizeEvent* event) {
    const QRect area = viewport()->geometry();
    const QSizeF size = area.size();
    const QRect inner = area.adjusted(0, 0, -scrollBarWidth, -scrollBarWidth); // The bars lie over the view.
    m_across->setGeometry(inner.left(), inner.bottom() + 1, inner.width(), scrollBarWidth);
    m_down->setGeometry(inner.right() + 1, inner.top(), scrollBarWidth, inner.height());
    m_scene->resize(size);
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
        m_scene->followTheme();
        refresh();
    }
    return QGraphicsView::event(event);
}

} // namespace graze::ui
