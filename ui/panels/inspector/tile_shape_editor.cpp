#include "panels/inspector/tile_shape_editor.h"

#include "canvas/painting/looks.h"
#include "common/theme.h"
#include "document/tile_type_edits.h"

#include <QMouseEvent>
#include <QPainter>

namespace graze::ui {
namespace {

constexpr int divisions = 16;   // of the cell, to snap to
constexpr int cellSide = 128;   // screen px
constexpr int margin = 10;      // screen px
constexpr double gripReach = 8; // screen px

Polygon wholeCell() {
    return {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
}

} // namespace

TileShapeEditor::TileShapeEditor(Document& document) : m_document(document) {
    setObjectName("tileShape");
    setAccessibleName(tr("The tile's shape"));
    setFixedSize(cellSide + 2 * margin, cellSide + 2 * margin);
    setFocusPolicy(Qt::ClickFocus);
    setCursor(Qt::CrossCursor);
    connect(&document, &Document::interrupted, this, [this] { m_held.reset(); });
    connect(&document, &Document::sceneChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::selectionChanged, this, qOverload<>(&QWidget::update));
}

QPointF TileShapeEditor::toWidget(Vec2 point) const {
    return toQt(point * cellSide + Vec2{margin, margin});
}

std::vector<Polygon> TileShapeEditor::polygons() const {
    const TileType type = tileTypeOf(m_document.scene(), m_document.selection().tileType).value_or(TileType{});
    return type.polygons.empty() ? std::vector<Polygon>(1, wholeCell()) : type.polygons;
}

std::vector<TileShapeEditor::Grip> TileShapeEditor::grips() const {
    std::vector<Grip> found;
    const std::vector<Polygon> all = polygons();
    for (std::size_t polygon = 0; polygon < all.size(); ++polygon) {
        const Polygon& points = all[polygon];
        for (std::size_t i = 0; i < points.size(); ++i) {
            found.push_back({polygon, i, false, points[i]});
            found.push_back({polygon, i + 1, true, (points[i] + points[(i + 1) % points.size()]) / 2});
        }
    }
    return found;
}

void TileShapeEditor::preview(std::vector<Polygon> polygons) {
    Draft draft = m_document.draft();
    if (std::optional<TileType> type = tileTypeOf(draft.scene, draft.selection.tileType)) {
        type->polygons =
            polygons.size() == 1 && polygons.front() == wholeCell() ? std::vector<Polygon>() : std::move(polygons);
        putTileType(draft.scene, std::move(*type));
        m_document.preview(std::move(draft));
    }
}

void TileShapeEditor::commit() {
    m_held.reset();
    if (const std::optional<Problem> problem = m_document.commitGesture(tr("Change tile shape"))) {
        emit refused(toQt(problem->cause));
    }
}

void TileShapeEditor::addPolygon() {
    std::vector<Polygon> all = polygons();
    std::erase(all, wholeCell());
    all.push_back({{0.25, 0.25}, {0.75, 0.25}, {0.75, 0.75}, {0.25, 0.75}});
    preview(std::move(all));
    commit();
}

void TileShapeEditor::fillCell() {
    preview({});
    commit();
}

void TileShapeEditor::mousePressEvent(QMouseEvent* event) {
    const std::vector<Grip> all = grips();
    const auto distance = [&](const Grip& grip) { return length(toVec(toWidget(grip.at) - event->position())); };
    const Grip grip = *std::ranges::min_element(all, {}, distance);
    if (m_held || distance(grip) > gripReach) {
        return;
    }
    m_start = polygons();
    if (event->button() == Qt::LeftButton) {
        m_held = grip;
    } else if (!grip.adds) { // Removing a point of a triangle removes the triangle.
        Polygon& points = m_start[grip.polygon];
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(grip.point));
        std::erase_if(m_start, [](const Polygon& polygon) { return polygon.size() < 3; });
        preview(m_start);
        commit();
    }
}

void TileShapeEditor::mouseMoveEvent(QMouseEvent* event) {
    if (!m_held) {
        return;
    }
    const double steps = event->modifiers().testFlag(Qt::ControlModifier) ? cellSide : divisions;
    const auto snapped = [&](double px) {
        return std::clamp(std::round((px - margin) / cellSide * steps) / steps, 0.0, 1.0);
    };
    std::vector<Polygon> all = m_start;
    Polygon& points = all[m_held->polygon];
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(m_held->point), m_held->adds ? 1 : 0, Vec2{});
    points[m_held->point] = {snapped(event->position().x()), snapped(event->position().y())};
    if (const Polygon ring = normalizedRing(points); ring.size() >= 3 && !findSelfCrossing(ring)) {
        preview(std::move(all));
    }
}

void TileShapeEditor::mouseReleaseEvent(QMouseEvent* event) {
    if (m_held && event->button() == Qt::LeftButton) {
        commit();
    }
}

void TileShapeEditor::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(event->key() == Qt::Key_Escape);
    if (event->isAccepted()) {
        m_held.reset();
        m_document.cancelGesture();
    }
}

void TileShapeEditor::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(QRectF(toWidget({0, 0}), toWidget({1, 1})), theme.canvas);
    for (int i = 0; i <= divisions; ++i) {
        const double share = static_cast<double>(i) / divisions;
        painter.setPen(i % 4 == 0 ? theme.line : theme.grid);
        painter.drawLine(toWidget({share, 0}), toWidget({share, 1}));
        painter.drawLine(toWidget({0, share}), toWidget({1, share}));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const Look look = lookOf(tileTypeOf(m_document.scene(), m_document.selection().tileType).value_or(TileType{}));
    painter.setPen(QPen(look.edge, 1.5));
    painter.setBrush(withAlpha(look.fill, std::min(look.fill.alpha(), 190)));
    for (const Polygon& polygon : polygons()) {
        QPolygonF points;
        for (const Vec2 point : polygon) {
            points << toWidget(point);
        }
        painter.drawPolygon(points);
    }
    painter.setPen(QPen(theme.accent, 1.3));
    for (const Grip& grip : grips()) {
        painter.setBrush(grip.adds ? theme.accent : QColor(Qt::white));
        painter.drawEllipse(toWidget(grip.at), grip.adds ? 2.5 : 4, grip.adds ? 2.5 : 4);
    }
}

} // namespace graze::ui
