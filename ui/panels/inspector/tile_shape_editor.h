#pragma once

#include "document/document.h"

#include <QWidget>

namespace graze::ui {

/// Draws the selected tile type large, with its polygons' points to drag, add and remove.
class TileShapeEditor : public QWidget {
    Q_OBJECT

public:
    explicit TileShapeEditor(Document& document);

    /// Where a point in cell units lies on the widget.
    [[nodiscard]] QPointF toWidget(Vec2 point) const;

    void addPolygon();
    void fillCell();

signals:
    void refused(const QString& cause);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// A corner, or the middle of the edge before it, which becomes a corner when it is dragged.
    struct Grip {
        std::size_t polygon = 0;
        std::size_t point = 0;
        bool adds = false;
        Vec2 at;
    };

    /// The whole cell counts as one.
    [[nodiscard]] std::vector<Polygon> polygons() const;
    [[nodiscard]] std::vector<Grip> grips() const;
    void preview(std::vector<Polygon> polygons);
    void commit();

    Document& m_document;
    std::optional<Grip> m_held;
    std::vector<Polygon> m_start;
};

} // namespace graze::ui
