#pragma once

#include "canvas/canvas_mode.h"
#include "canvas/tile_painter.h"
#include "document/document.h"

#include <QGraphicsView>
#include <QImage>

class QTouchEvent;

namespace graze::ui {

class Art;

/// Shows the document, pans and zooms, and hands all other input to its mode. It has no graphics items, which would
/// cost more than their drawing: it paints into an image, over a cached picture of all that stands still.
class Canvas : public QGraphicsView {
    Q_OBJECT

public:
    explicit Canvas(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] const Camera& camera() const { return m_camera; }
    /// Where the pointer is in the world or, if it is elsewhere, the middle of the view.
    [[nodiscard]] Vec2 pointerPlace() const { return m_hovered ? m_camera.toWorld(m_lastPointer) : m_camera.centre; }

    void setMode(CanvasMode* mode);
    void setGridShown(bool shown);

    /// What to draw, dimmed, under the collision; null for nothing.
    void setArt(std::shared_ptr<Art> art);

    /// Adds a drawing over the scene and under the mode's own, in every mode. Call `refresh` when it changes.
    void addOverlay(std::function<void(QPainter&)> paint) { m_overlays.push_back(std::move(paint)); }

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

    /// What it shows, without the mode's banner.
    [[nodiscard]] QImage picture();

    /// To be called when what the mode shows has changed.
    void refresh();

signals:
    void cameraChanged();
    void cursorMoved(graze::Vec2 at);

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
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
    /// A picture the size of the view, which is kept until what it shows changes.
    struct Sheet {
        QImage image;
        bool stale = true;
    };

    void paintInto(QImage& image, QImage::Format format, const std::function<void(QPainter&)>& paint) const;
    void renewStill();
    void paintFrame(bool withBanner);
    void redraw(Sheet& sheet);
    void redrawAll();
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
    bool m_gridShown = true;
    std::shared_ptr<Art> m_art;
    int m_gridLayer = -1;
    std::vector<int> m_gone; ///< The doors that the cached objects were drawn without.
    BodyPainter m_bodyPainter;
    std::vector<TilePainter> m_layerPainters;

    std::vector<std::function<void(QPainter&)>> m_overlays;
    Sheet m_backdrop;
    Sheet m_stillObjects;
    QImage m_still; ///< Both of those.
    QImage m_frame;

    Qt::MouseButton m_dragButton = Qt::NoButton;
    bool m_hovered = false;
    bool m_panning = false;
    bool m_spaceHeld = false;
    QPointF m_lastPointer;
};

} // namespace graze::ui
