#pragma once

#include "canvas/canvas_mode.h"
#include "canvas/painting/labels.h"
#include "document/document.h"

#include <QGraphicsView>
#include <QTimer>

class QTouchEvent;

namespace graze::core {
struct SourceMap;
}

namespace graze::ui {

class Art;
class CanvasScene;
class CanvasScrollBar;

/// The view of a `CanvasScene`. It pans, zooms and scrolls, and hands presses and keys to its mode. Hover, cursors and
/// tool tips come from the scene's items.
class Canvas : public QGraphicsView {
    Q_OBJECT

public:
    explicit Canvas(Document& document, QWidget* parent = nullptr);
    ~Canvas() override;

    [[nodiscard]] const Camera& camera() const { return m_camera; }
    /// Where the pointer is in the world or, if it is elsewhere, the middle of the view.
    [[nodiscard]] Vec2 pointerPlace() const { return m_hasPointer ? m_camera.toWorld(m_lastPointer) : m_camera.centre; }

    /// Must be called before the canvas is shown.
    void setMode(CanvasMode* mode);
    void setGridShown(bool shown);

    /// What to draw, dimmed, under the collision; null for nothing.
    void setArt(std::shared_ptr<Art> art);

    /// Its opacity, 0 to 1.
    void setArtStrength(double strength);

    /// Names the rooms of that map, if its project has several. Null for none.
    void showRoomsOf(const SourceMap* map);

    /// Adds a drawing over the scene and under the mode's own, in every mode. Call `refresh` when it changes.
    void addOverlay(std::function<void(QPainter&, Labels&)> paint);

    /// Shows the whole scene, and goes on doing so as the view is resized, until the user pans or zooms.
    void fit();
    /// As `fit`, but of a level that is several screens long it shows the first. Of an imported one,
    /// it shows the player if that would be out of view or a speck.
    void showStart();
    void lookAt(Vec2 centre, double zoom);
    void zoomBy(double factor, QPointF about);
    void zoomBy(double factor) { zoomBy(factor, toQt(m_camera.screen / 2)); }

    /// Pans only if `point` is out of view.
    void reveal(Vec2 point);

    /// Goes so near to `point` that a part of a px shows.
    void closeIn(Vec2 point);

    /// What it shows, without the mode's banner and the hover. `scale` is its pixels for each screen px.
    [[nodiscard]] QImage picture(std::optional<double> scale = {});

    /// The labels of the last frame, with their places.
    [[nodiscard]] const PlacedLabels& labels() const;

    /// To be called when what the mode shows has changed.
    void refresh();

signals:
    void cameraChanged();
    void cursorMoved(graze::Vec2 at);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override { handleKey(event); }
    void keyReleaseEvent(QKeyEvent* event) override { handleKey(event); }
    void focusOutEvent(QFocusEvent* event) override;

private:
    void addScrollBars();
    void followDocument();
    void measureLevel();
    void updateScrollBars();
    void updateItems();
    void setCamera(Camera camera);
    void panBy(QPointF screenShift);
    void handleKey(QKeyEvent* event);
    void handleTouch(const QTouchEvent& event);
    void press(QPointF at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers);
    void moveTo(QPointF at, Qt::KeyboardModifiers modifiers);
    void release(QPointF at, Qt::KeyboardModifiers modifiers);
    void letGo();

    Document& m_document;
    CanvasMode* m_mode = nullptr;
    Camera m_camera;
    void (Canvas::*m_refit)() = &Canvas::fit; ///< What sets the view when it is resized; null once the user has.
    CanvasScene* m_scene;
    bool m_itemsStale = true;

    CanvasScrollBar* m_across = nullptr;
    CanvasScrollBar* m_down = nullptr;
    core::Box m_extent;   ///< Of the level, as last measured.
    QTimer m_extentTimer; ///< Measuring walks the whole level, so it waits for an edit to end.

    Qt::MouseButton m_dragButton = Qt::NoButton;
    bool m_panning = false;
    bool m_spaceHeld = false;
    bool m_hasPointer = false; ///< Whether `m_lastPointer`, of the mouse or a finger, still counts.
    bool m_hasMouse = false;   ///< Whether it is of a mouse that is over the canvas. A finger does not hover.
    QPointF m_lastPointer;
};

} // namespace graze::ui
