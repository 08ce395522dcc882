#include "canvas/painting/labels.h"

#include "common/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace graze::ui {
namespace {

constexpr QSizeF padding(12, 5);
constexpr double firstGap = 5; // px from the anchor
constexpr double gapStep = 12; // px
constexpr int gapSteps = 16;

/// The area of that size whose near side is `gap` px from `anchor` along `way`.
QRectF areaBeside(QPointF anchor, QPointF way, double gap, QSizeF size) {
    const double toSide = std::min(size.width() / 2 / std::abs(way.x()), size.height() / 2 / std::abs(way.y()));
    QRectF area({}, size);
    area.moveCenter(anchor + way * (gap + toSide));
    return area;
}

} // namespace

QSizeF Labels::prepare(const QString& text, bool bold) {
    QFont font = m_painter.font();
    font.setBold(bold);
    m_painter.setFont(font);
    return m_painter.fontMetrics().size(Qt::TextSingleLine, text) + padding;
}

bool Labels::isFree(const QRectF& area) const {
    const QRectF spaced = area.adjusted(-2, -2, 2, 2);
    return m_view.contains(spaced) &&
           std::ranges::none_of(m_taken, [&](const QRectF& taken) { return taken.intersects(spaced); });
}

void Labels::place(const QString& text, const QRectF& area, const QColor& color) {
    m_taken.push_back(area);
    m_labels.push_back({text, area, color, m_painter.font()});
}

Labels::~Labels() {
    for (const auto& [area, paint] : m_panels) {
        m_painter.save();
        paint(m_painter);
        m_painter.restore();
    }
    for (const Label& label : m_labels) {
        m_painter.setFont(label.font);
        m_painter.setPen(QPen(withAlpha(label.color, 60), 1));
        m_painter.setBrush(Theme::current().labelBack);
        m_painter.drawRoundedRect(label.area, 4, 4);
        m_painter.setPen(label.color);
        m_painter.drawText(label.area, Qt::AlignCenter | Qt::TextSingleLine, label.text);
    }
}

PlacedLabels Labels::placed() const {
    PlacedLabels all;
    for (const Label& label : m_labels) {
        all.emplace_back(label.text, label.area);
    }
    all.insert(all.end(), m_inPanels.begin(), m_inPanels.end());
    return all;
}

void Labels::addPanel(const QRectF& area, std::function<void(QPainter&)> paint, const PlacedLabels& texts) {
    std::erase_if(m_labels, [&](const Label& label) { return label.area.intersects(area); });
    m_taken.push_back(area);
    m_panels.emplace_back(area, std::move(paint));
    m_inPanels.insert(m_inPanels.end(), texts.begin(), texts.end());
}

void Labels::add(const QString& given, QPointF anchor, QPointF way, const QColor& color, bool bold) {
    const QString text = worded(given);
    if (text.trimmed().isEmpty() ||
        std::ranges::any_of(m_panels, [&](const auto& own) { return own.first.contains(anchor); })) {
        return;
    }
    const QSizeF size = prepare(text, bold);
    for (int step = 0; step < gapSteps; ++step) {
        for (const double turn : {0, 45, -45, 90, -90, 135, -135, 180}) {
            const QPointF tried = QTransform().rotate(turn).map(way);
            const double gap = firstGap + step * gapStep;
            const QRectF area = areaBeside(anchor, tried, gap, size);
            if (!isFree(area)) {
                continue;
            }
            if (step > 0) {
                m_painter.setPen(QPen(withAlpha(color, 150), 1, Qt::DotLine));
                m_painter.drawLine(anchor, anchor + tried * gap);
            }
            place(text, area, color);
            return;
        }
    }
}

void Labels::addSign(const QString& given, QPointF anchor, const QColor& color) {
    const QString text = worded(given);
    QRectF area = areaBeside(anchor, {0, -1}, firstGap, prepare(text, false));
    area.moveLeft(std::max(m_view.left() + 2, std::min(area.left(), m_view.right() - area.width() - 2)));
    const bool showsAnchor = anchor.x() >= m_view.left() && anchor.x() <= m_view.right();
    if (!text.trimmed().isEmpty() && showsAnchor && m_view.contains(area) &&
        std::ranges::none_of(m_taken, [&](const QRectF& taken) { return taken.intersects(area); })) {
        place(text, area, color);
    }
}

void Labels::addBanner(const QString& text, const QColor& color) {
    constexpr double margin = 10;
    prepare(text, false);
    const QString fitted =
        m_painter.fontMetrics().elidedText(worded(text), Qt::ElideRight, static_cast<int>(m_view.width() - 4 * margin));
    place(fitted, QRectF({margin, margin}, prepare(fitted, false) + QSizeF(4, 4)), color);
}

} // namespace graze::ui
