#include "canvas/painting/looks.h"
#include "common/theme.h"
#include "debugger/wording.h"
#include "timeline/timeline.h"

#include <QPainter>

namespace graze::ui {
namespace {

using Column = std::pair<double, TickSummary>; ///< Where it is drawn, and the ticks that fall there.

/// 1, 2 or 5 times a power of ten.
Tick roundStep(double least) {
    for (Tick power = 1;; power *= 10) {
        for (const Tick step : {power, 2 * power, 5 * power}) {
            if (static_cast<double>(step) >= least) {
                return step;
            }
        }
    }
}

void paintDiamond(QPainter& painter, QPointF at, double size, const QColor& color) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(
        QPolygonF{at + QPointF(-size, 0), at + QPointF(0, -size), at + QPointF(size, 0), at + QPointF(0, size)});
}

/// Each kind of event has a shape of its own, so that colour is not needed to tell them apart.
/// Each in the colour that its thing has on the canvas.
void paintMechanicsMarks(QPainter& painter, QPointF at, double size, unsigned marks) {
    static const std::array<std::tuple<unsigned, QRgb, QPolygonF>, 6> signs{{
        {TickSummary::Crumbles, hazardOrange, QPolygonF({{-1, -1}, {1, -1}, {0, 1}})},
        {TickSummary::Dashes, playerBlue, QPolygonF({{-1, -1}, {1.2, 0}, {-1, 1}, {-0.3, 0}})},
        {TickSummary::IsThrown, springPink, QPolygonF({{-1, 1}, {0, -1.2}, {1, 1}, {0, 0.3}})},
        {TickSummary::PicksUp, coinYellow, QPolygonF({{-1, 0}, {0, -1}, {1, 0}, {0, 1}})},
        {TickSummary::Saves, checkpointTeal,
         QPolygonF({{-0.8, 1.1}, {-0.8, -1.1}, {1.1, -0.4}, {-0.4, 0.2}, {-0.4, 1.1}})},
        {TickSummary::Teleports, portalPurple, QPolygonF({{-1, -1}, {1, -1}, {-1, 1}, {1, 1}})},
    }};
    for (const auto& [mark, color, outline] : signs) {
        if ((marks & mark) != 0) {
            painter.setBrush(legible(color));
            painter.drawPolygon(QTransform::fromTranslate(at.x(), at.y()).scale(size, size).map(outline));
        }
    }
}

void paintEvents(QPainter& painter, QPointF at, double size, unsigned marks) {
    const Theme& theme = Theme::current();
    painter.setPen(Qt::NoPen);
    if ((marks & TickSummary::Jumps) != 0) {
        painter.setBrush(theme.muted);
        painter.drawPolygon(
            QPolygonF{at + QPointF(-size, size) * 0.7, at + QPointF(0, -size * 0.7), at + QPointF(size, size) * 0.7});
    }
    paintMechanicsMarks(painter, at, size, marks);
    if ((marks & (TickSummary::IsHurt | TickSummary::HasOtherEvent)) != 0) {
        painter.setBrush((marks & TickSummary::IsHurt) != 0 ? legible(hazardOrange) : theme.accent);
        painter.drawRect(QRectF(at - QPointF(size, size) * 0.7, at + QPointF(size, size) * 0.7));
    }
    if ((marks & TickSummary::Wins) != 0) {
        painter.setBrush(legible(passGreen));
        painter.drawEllipse(at, size, size);
    }
    if ((marks & TickSummary::Dies) != 0) {
        painter.setPen(QPen(legible(failRed), 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(at - QPointF(size, size) * 0.8, at + QPointF(size, size) * 0.8);
        painter.drawLine(at + QPointF(size, -size) * 0.8, at + QPointF(-size, size) * 0.8);
    }
}

} // namespace

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_debugger.frame() == nullptr) {
        painter.setPen(Theme::current().muted);
        painter.drawText(rect().adjusted(10, 8, -10, 0), Qt::TextWordWrap,
                         tr("Play (F5) or step (F10). Every run is recorded here: scrub it, edit its input, or change "
                            "the scene and see the run redone."));
        return;
    }
    QFont font = painter.font();
    font.setPixelSize(static_cast<int>(std::clamp(rowHeight() - 2, 9.0, 11.0)));
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    paintNames(painter);
    painter.setClipRect(QRectF(namesWidth - 6, 0, ticksWidth() + 14, height()));
    paintRuler(painter);
    paintLanes(painter);

    std::vector<Column> columns;
    const auto stride = static_cast<Tick>(std::ceil(m_span / ticksWidth()));
    const Tick end = std::min(m_debugger.lastTick(), static_cast<Tick>(m_left + m_span) + 1);
    for (Tick tick = static_cast<Tick>(m_left) / stride * stride; tick <= end; tick += stride) {
        columns.emplace_back(xOf(tick), m_debugger.surveyor().survey().strip().over(tick, tick + stride - 1));
    }
    paintMarks(painter, columns);
    paintFindings(painter);
    paintPlot(painter, columns);
    paintCursors(painter);
}

void Timeline::paintNames(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const auto name = [&](int row, const QString& text, const QColor& color) {
        const QRectF area(6, rowArea(row).top(), namesWidth - 14, std::min(rowArea(row).height(), 19.0));
        painter.setPen(color);
        painter.drawText(area.adjusted(4, -2, 2, 2), Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(area.width())));
    };
    for (int row = 0; row < contactsRow(); ++row) {
        const Lane& lane = m_lanes[row];
        const bool latched = lane.key && m_debugger.input().latched().holds(*lane.key);
        if (lane.key && m_debugger.run() != nullptr) {
            painter.setPen(hasFocus() && row == m_keyLane ? QPen(theme.accent, 1) : QPen(Qt::NoPen));
            painter.setBrush(latched ? theme.accent : theme.hover);
            painter.drawRoundedRect(QRectF(6, rowArea(row).top() + 1, namesWidth - 14, rowHeight() - 1.5), 3, 3);
        }
        name(row, toQt(lane.name), latched ? theme.labelBack : theme.text);
    }
    name(contactsRow(), tr("contacts"), theme.muted);
    name(contactsRow() + 1, tr("events"), theme.muted);
    if (hasFindings()) {
        name(contactsRow() + 2, tr("findings"), theme.muted);
    }
    const QString plotted = m_debugger.document().readable(toQt(m_debugger.surveyor().survey().plotted()));
    const QString whole = plotted + ' ' + curveName(m_curve);
    const bool fits = painter.fontMetrics().horizontalAdvance(whole) <= namesWidth - 14;
    name(plotRow(), fits ? whole : curveName(m_curve), theme.accent);
}

void Timeline::paintRuler(QPainter& painter) const {
    constexpr double leastGap = 64; // px between numbers
    const Theme& theme = Theme::current();
    const double end = std::clamp(xOf(m_debugger.lastTick()), namesWidth, namesWidth + ticksWidth());
    painter.fillRect(QRectF(namesWidth, rulerHeight, end - namesWidth, height() - rulerHeight - 4), theme.field);
    const double cursor = xOf(m_debugger.tick()); // Its flag must not cover a part of a number.
    const double halfFlag = painter.fontMetrics().horizontalAdvance(QString::number(m_debugger.tick())) / 2.0 + 6;
    const Tick step = roundStep(m_span / ticksWidth() * leastGap);
    for (Tick tick = static_cast<Tick>(std::ceil(m_left / static_cast<double>(step))) * step;
         xOf(tick) <= namesWidth + ticksWidth(); tick += step) {
        const double x = std::round(xOf(tick));
        painter.fillRect(QRectF(x, rulerHeight - 4, 1, height() - rulerHeight), withAlpha(theme.line, 150));
        painter.setPen(theme.muted);
        const QString number = QString::number(tick);
        const double right = x + 3 + painter.fontMetrics().horizontalAdvance(number);
        if (right + 5 < width() && (right < cursor - halfFlag || x + 3 > cursor + halfFlag)) {
            painter.drawText(QPointF(x + 3, rulerHeight - 5), number);
        }
    }
}

void Timeline::paintLanes(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const Tick shift = m_debugger.run() != nullptr ? 0 : m_debugger.firstTick() - 1; // See `Survey::buttons`.
    const auto areaOf = [&](int row, TickSpan span) {
        const double left = std::max(xOf(span.first - 1), namesWidth);
        const double right = std::min(xOf(span.last), namesWidth + ticksWidth());
        return QRectF(left, rowArea(row).top() + 2, right < left ? 0 : std::max(1.5, right - left), rowHeight() - 3.5);
    };
    for (int row = 0; row < contactsRow(); ++row) {
        const Lane& lane = m_lanes[row];
        painter.setPen(Qt::NoPen);
        painter.setBrush(lane.key == Key::Jump ? legible(passGreen) : (lane.key ? theme.accent : theme.muted));
        double drawnTo = 0;
        for (const TickSpan& bar : lane.barsIn(inputs(), {inputAt(namesWidth) - shift, inputAt(width()) - shift})) {
            if (const QRectF area = areaOf(row, {bar.first + shift, bar.last + shift}); area.right() > drawnTo + 0.5) {
                painter.drawRoundedRect(area, 2, 2);
                drawnTo = area.right();
            }
        }
        for (const Band& band : m_bands) {
            if (const QRectF area = areaOf(row, band.ticks).adjusted(0, -1.5, 0, 1.5);
                band.key == lane.key && area.width() > 0) {
                painter.setPen(QPen(theme.emphasis, 1.2));
                painter.setBrush(withAlpha(theme.emphasis, 70));
                painter.drawRect(area);
                painter.drawText(QPointF(area.left(), area.top() - 2), band.label);
            }
        }
    }
}

void Timeline::paintMarks(QPainter& painter, std::span<const Column> columns) const {
    const Theme& theme = Theme::current();
    const double size = std::min(4.5, rowHeight() / 2 - 0.5);
    const double contactsY = std::round(rowArea(contactsRow()).center().y());
    const double columnWidth = std::ceil(m_span / ticksWidth()) * ticksWidth() / m_span;
    for (const auto& [x, summary] : columns) {
        if ((summary.marks & TickSummary::InContact) != 0) {
            const int left = static_cast<int>(std::max(namesWidth, x - columnWidth));
            painter.fillRect(QRect(left, static_cast<int>(contactsY) - 2, static_cast<int>(std::ceil(x)) - left, 4),
                             theme.solidEdge);
        }
    }
    for (const auto& [x, summary] : columns) {
        if ((summary.marks & TickSummary::Begins) != 0) {
            paintDiamond(painter, {x, contactsY}, size, theme.emphasis);
        }
        if (summary.marks > (TickSummary::InContact | TickSummary::Begins)) {
            paintEvents(painter, {x, rowArea(contactsRow() + 1).center().y()}, size, summary.marks);
        }
    }
}

void Timeline::paintFindings(QPainter& painter) const {
    const QRectF row = rowArea(contactsRow() + 2).adjusted(0, 1, 0, 0);
    std::map<int, std::pair<FindingKind, QColor>> starts; // One for each px.
    m_debugger.surveyor().survey().forFindings([&](const Finding& finding) {
        const double left = xOf(finding.tick);
        const double right = xOf(finding.until);
        if (left <= row.right() && right >= row.left() &&
            starts.emplace(static_cast<int>(std::max(left, row.left())), std::pair(finding.kind, colorOf(finding)))
                .second) {
            painter.fillRect(row.intersected({left, row.top(), right - left, row.height()}),
                             withAlpha(colorOf(finding), 40));
        }
    });
    for (auto start = starts.begin(); start != starts.end(); ++start) {
        const double x = start->first;
        const auto& [kind, color] = start->second;
        painter.setPen(color);
        const double room = (std::next(start) != starts.end() ? std::next(start)->first : width()) - x - 7;
        painter.fillRect(QRectF(x - 1, row.top(), 2.5, row.height()), color);
        if (const QString word = toQt(keyword(kind)); painter.fontMetrics().horizontalAdvance(word) <= room) {
            painter.drawText(QRectF(x + 5, row.top() - 3, room, row.height() + 4), Qt::AlignVCenter, word);
        }
    }
}

void Timeline::paintPlot(QPainter& painter, std::span<const Column> columns) const {
    const QRectF area = rowArea(plotRow()).adjusted(0, 4, 0, -3);
    TickSummary::Range range;
    for (const auto& [x, summary] : columns) {
        range.join(summary.curves[m_curve]);
    }
    if (range.empty() || area.height() < 4) {
        return;
    }
    // y grows downward in the world, and so it does here: a jump is drawn as a jump.
    const bool downward = m_curve == TickSummary::Y || m_curve == TickSummary::Vy;
    const auto yOf = [&](float value) {
        const double share =
            range.high > range.low ? (double{value} - range.low) / (double{range.high} - range.low) : 0.5;
        return area.top() + area.height() * (downward ? share : 1 - share);
    };
    QPolygonF line;
    for (const auto& [x, summary] : columns) {
        if (const TickSummary::Range& own = summary.curves[m_curve]; !own.empty()) {
            line << QPointF(x, yOf(own.low));
            if (own.high > own.low) {
                line << QPointF(x, yOf(own.high));
            }
        }
    }
    painter.setPen(QPen(Theme::current().accent, 1));
    painter.drawPolyline(line);
    painter.setClipping(false);
    painter.setPen(Theme::current().muted);
    const TickSummary::Range now =
        m_debugger.surveyor().survey().strip().over(m_debugger.tick(), m_debugger.tick()).curves[m_curve];
    if (!now.empty() && area.height() > 20) {
        painter.drawText(QPointF(10, rowArea(plotRow()).top() + 28), shown(double{now.low}));
    }
    const QRectF scale = area.adjusted(0, -4, -2, 4);
    const QString low = shown(double{range.low});
    const QString high = shown(double{range.high});
    if (area.height() > 20 && low != high) {
        painter.drawText(scale, Qt::AlignRight | Qt::AlignTop, downward ? low : high);
        painter.drawText(scale, Qt::AlignRight | Qt::AlignBottom, downward ? high : low);
    } else {
        painter.drawText(scale, Qt::AlignRight | Qt::AlignTop,
                         low == high ? tr("always %1").arg(low) : tr("%1 to %2").arg(low, high));
    }
    painter.setClipping(true);
}

void Timeline::paintCursors(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const auto areaOf = [&](Tick tick, const QString& text) {
        const double wide = painter.fontMetrics().horizontalAdvance(text) + 10;
        const double left =
            std::max(namesWidth - 5, std::min(std::round(xOf(tick)) + 0.5 - wide / 2, width() - wide - 3));
        return QRectF(left, 1, wide, rulerHeight - 3);
    };
    const QString now = QString::number(m_debugger.tick());
    const QRectF playhead = areaOf(m_debugger.tick(), now);
    double freeFrom = 0; // A ghost's flag moves aside for the one before it, and for the playhead's.
    const auto flag = [&](Tick tick, const QString& text, const QColor& color, Qt::PenStyle style) {
        const double x = std::round(xOf(tick)) + 0.5;
        if (x < namesWidth - 1 || x > namesWidth + ticksWidth() + 1) {
            return;
        }
        painter.setPen(QPen(color, style == Qt::SolidLine ? 1.6 : 1.2, style));
        painter.drawLine(QPointF(x, rulerHeight - 2), QPointF(x, height() - 4));
        QRectF area = areaOf(tick, text);
        if (style != Qt::SolidLine) {
            area.moveLeft(std::max(area.left(), freeFrom));
            if (area.intersects(playhead)) {
                const bool fitsRight = playhead.right() + area.width() + 5 < width();
                fitsRight ? area.moveLeft(playhead.right() + 2) : area.moveRight(playhead.left() - 2);
            }
            freeFrom = area.right() + 2;
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawRoundedRect(area, 3, 3);
        painter.setPen(theme.labelBack);
        painter.drawText(area, Qt::AlignCenter, text);
    };
    std::multimap<Tick, const Ghost*> partings;
    for (const Ghost& ghost : m_ghosts.ghosts()) {
        if (ghost.parting) {
            partings.emplace(ghost.parting->tick, &ghost);
        }
    }
    for (const auto& [tick, ghost] : partings) {
        flag(tick, ghost->method ? toQt(keyword(*ghost->method)) : tr("differs"), colorOf(*ghost), Qt::DashLine);
    }
    flag(m_debugger.tick(), now, theme.ink, Qt::SolidLine);
}

} // namespace graze::ui
