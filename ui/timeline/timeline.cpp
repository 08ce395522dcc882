#include "timeline/timeline.h"

#include <QKeyEvent>
#include <QMenu>
#include <QToolTip>

// The timeline's layout, and what the mouse and the keys do on it.

namespace graze::ui {
namespace {

constexpr double shortestFit = 150; // ticks
constexpr double leastSpan = 12;    // ticks
constexpr double edgeReach = 4;     // px from the end of a bar within which a drag moves that end

} // namespace

QString Timeline::curveName(TickSummary::Curve curve) const {
    return std::array{
        tr("x"), tr("y"), tr("vx"), tr("vy"), tr("speed"), toQt(m_debugger.surveyor().options().property)}[curve];
}

Timeline::Timeline(Debugger& debugger, InputEdits& edits, const GhostKeeper& ghosts)
    : m_debugger(debugger), m_edits(edits), m_ghosts(ghosts) {
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setAccessibleDescription(
        tr("Left and Right move in time, Up and Down pick a lane, Space toggles it in this tick."));
    setFocusPolicy(Qt::TabFocus); // A click must not take the game's keys from the canvas.
    setMouseTracking(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    m_pacer.setSingleShot(true);
    m_pacer.setInterval(40);
    connect(&m_pacer, &QTimer::timeout, this, &Timeline::refresh);
    connect(&debugger, &Debugger::frameChanged, this, &Timeline::follow);
    connect(&debugger.surveyor(), &Surveyor::changed, this, &Timeline::follow);
    connect(&ghosts, &GhostKeeper::changed, this, qOverload<>(&Timeline::update));
    connect(&debugger.runEditor(), &RunEditor::redone, this, [this] { setBands({}); });
    connect(&debugger, &Debugger::closed, this, [this] {
        m_bands.clear();
        m_drag.reset();
        m_span = 1;
        m_fits = true;
    });
}

void Timeline::plotVariable(const std::string& name) {
    m_debugger.surveyor().setVariable(name);
    setCurve(TickSummary::Own);
}

void Timeline::offerCurves(QMenu& menu) {
    menu.clear();
    for (int index = 0; index < TickSummary::Own; ++index) {
        const auto curve = static_cast<TickSummary::Curve>(index);
        menu.addAction(curveName(curve), this, [this, curve] { setCurve(curve); });
    }
    const Frame* frame = m_debugger.frame();
    const BodyFrame* body =
        frame != nullptr
            ? frame->body(frame->scene->objects.find(m_debugger.surveyor().survey().plotted()).value_or(-1))
            : nullptr;
    if (body == nullptr || !body->properties) {
        return;
    }
    menu.addSeparator();
    for (const Variable& variable : body->properties->list) {
        if (variable.number) {
            menu.addAction(toQt(variable.name).replace('&', "&&"), this,
                           [this, name = variable.name] { plotVariable(name); });
        }
    }
}

void Timeline::setCurve(TickSummary::Curve curve) {
    m_curve = curve;
    update();
}

void Timeline::setBands(std::vector<Band> bands) {
    m_bands = std::move(bands);
    update();
}

void Timeline::fit() {
    m_fits = true;
    refresh();
}

const InputTrack& Timeline::inputs() const {
    if (m_drag && m_drag->result) {
        return *m_drag->result;
    }
    return m_debugger.run() != nullptr ? m_debugger.run()->inputs() : m_debugger.surveyor().survey().buttons();
}

void Timeline::follow() {
    if (m_debugger.mode() != Debugger::Mode::Playing) {
        refresh();
    } else if (!m_pacer.isActive()) {
        m_pacer.start();
    }
}

void Timeline::refresh() {
    if (m_drag && m_drag->lane >= 0) {
        update();
        return;
    }
    m_lanes = lanesOf(m_debugger.run() != nullptr ? m_debugger.run()->level().get() : nullptr, inputs());
    const auto tick = static_cast<double>(m_debugger.tick());
    if (m_fits) {
        const auto length = static_cast<double>(m_debugger.lastTick() - m_debugger.firstTick());
        // While it grows, the scale changes in steps: one that crept would be hard to read.
        const bool grows = m_debugger.mode() == Debugger::Mode::Playing && m_debugger.tick() == m_debugger.lastTick();
        const bool suits =
            m_span >= std::max(shortestFit, length * 1.02) && m_span <= std::max(shortestFit, length * 2.1);
        m_left = static_cast<double>(m_debugger.firstTick());
        m_span = suits ? m_span : std::max(shortestFit, length * (grows ? 2 : 1.1));
    } else if (m_followed != m_debugger.tick() && !m_drag && (tick < m_left || tick > m_left + m_span)) {
        look(tick - m_span / (tick < m_left ? 2 : 10), m_span);
    }
    m_followed = m_debugger.tick();
    update();
}

void Timeline::look(double left, double span) {
    const auto first = static_cast<double>(m_debugger.firstTick());
    const auto last = static_cast<double>(m_debugger.lastTick());
    m_span = std::clamp(span, leastSpan, std::max(2 * shortestFit, 2 * (last - first)));
    m_left = std::clamp(left, first, std::max(first, last - m_span / 4));
    m_fits = false;
    update();
}

double Timeline::rowHeight() const {
    constexpr double legible = 13; // px; to get there, the plot gives up some of its room
    const auto beside = [this](double plotRows) {
        return std::floor((height() - rulerHeight - 4) / (plotRow() + plotRows));
    };
    return std::clamp(std::max(beside(2.5), std::min(beside(1.3), legible)), 9.0, 19.0);
}

QRectF Timeline::rowArea(int row) const {
    const double top = rulerHeight + row * rowHeight();
    return {namesWidth, top, ticksWidth(), row == plotRow() ? height() - top - 4 : rowHeight()};
}

int Timeline::rowAt(double y) const {
    return y < rulerHeight ? -1 : std::min(static_cast<int>((y - rulerHeight) / rowHeight()), plotRow());
}

QPoint Timeline::placeOf(double tick, const QString& row) const {
    const auto lane = static_cast<int>(std::ranges::find(m_lanes, row.toStdString(), &Lane::name) - m_lanes.begin());
    const double y = row == "ruler" ? rulerHeight / 2 : rowArea(row == "events" ? lane + 1 : lane).center().y();
    return QPointF(std::max(xOf(tick), namesWidth / 2), y).toPoint();
}

Timeline::Drag Timeline::dragAt(QPointF at, Qt::MouseButton button) const {
    using enum Drag::Kind;
    const int row = rowAt(at.y());
    if (button == Qt::MiddleButton) {
        return {Pan, at};
    }
    if (row < 0 || row >= contactsRow() || m_lanes[row].isPointer || m_debugger.run() == nullptr) {
        return {Scrub, at};
    }
    if (button == Qt::RightButton) {
        const std::vector<TickSpan> bars = m_lanes[row].barsIn(inputs(), {inputAt(at.x()), inputAt(at.x())});
        return {Erase, at, row, bars.empty() ? TickSpan{} : bars.front()};
    }
    for (const TickSpan& bar :
         m_lanes[row].barsIn(inputs(), {inputAt(at.x() - edgeReach), inputAt(at.x() + edgeReach)})) {
        const double left = xOf(bar.first - 1);
        const double right = xOf(bar.last);
        const double inset = std::min(edgeReach, (right - left) / 4);
        return {at.x() < left + inset ? MoveStart : (at.x() > right - inset ? MoveEnd : Move), at, row, bar};
    }
    return {Draw, at, row};
}

InputTrack Timeline::resultOf(const Drag& drag, QPointF to) const {
    using enum Drag::Kind;
    const Tick from = inputAt(drag.from.x());
    const Tick here = inputAt(std::clamp(to.x(), namesWidth, namesWidth + ticksWidth()));
    const TickSpan swept{std::min(from, here), std::max(from, here)};
    const Tick shift = std::llround(tickAt(to.x()) - tickAt(drag.from.x()));
    const auto [first, last] = drag.bar;
    const auto edited = [&](TickSpan cleared, TickSpan held) {
        return m_lanes[drag.lane].edited(m_debugger.run()->inputs(), cleared, held);
    };
    switch (drag.kind) {
    case Erase: return edited(swept, {});
    case Move: return edited(drag.bar, {first + std::max(shift, 1 - first), last + std::max(shift, 1 - first)});
    case MoveStart: return edited(drag.bar, {first + shift, last});
    case MoveEnd: return edited(drag.bar, {first, last + shift});
    default: return edited({}, swept);
    }
}

void Timeline::toggle(int lane, Tick tick) {
    if (m_debugger.run() != nullptr && lane >= 0 && lane < contactsRow() && !m_lanes[lane].isPointer) {
        const bool held = m_lanes[lane].isHeld(inputs().at(tick));
        m_edits.edit(tr("Edit input"),
                     m_lanes[lane].edited(inputs(), {tick, tick}, held ? TickSpan{} : TickSpan{tick, tick}));
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    const QPointF at = event->position();
    const int row = rowAt(at.y());
    if (m_debugger.frame() == nullptr || m_drag) {
        return;
    }
    if (at.x() >= namesWidth - edgeReach) {
        m_debugger.pause();
        m_drag = dragAt(at, event->button());
        mouseMoveEvent(event);
    } else if (row == plotRow()) {
        emit curveWanted(event->globalPosition().toPoint());
    } else if (row >= 0 && row < contactsRow() && m_lanes[row].key && m_debugger.run() != nullptr) {
        m_debugger.toggleLatch(*m_lanes[row].key);
    }
}

void Timeline::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF at = event->position();
    if (at.x() < namesWidth || event->button() != Qt::LeftButton) {
        mousePressEvent(event);
    } else if (rowAt(at.y()) < 0) {
        fit();
    } else {
        toggle(rowAt(at.y()), inputAt(at.x()));
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    using enum Drag::Kind;
    const QPointF at = event->position();
    if (!m_drag) {
        const Drag::Kind kind = at.x() < namesWidth ? Scrub : dragAt(at, Qt::LeftButton).kind;
        const std::array cursors{Qt::ArrowCursor,    Qt::ArrowCursor,   Qt::CrossCursor,  Qt::CrossCursor,
                                 Qt::OpenHandCursor, Qt::SizeHorCursor, Qt::SizeHorCursor};
        setCursor(cursors[static_cast<std::size_t>(kind)]);
    } else if (m_drag->kind == Scrub) {
        if (const Tick tick =
                std::clamp<Tick>(std::llround(tickAt(at.x())), m_debugger.firstTick(), m_debugger.lastTick());
            tick != m_debugger.tick()) {
            m_debugger.seek(tick);
        }
    } else if (m_drag->kind == Pan) {
        look(m_left + tickAt(std::exchange(m_drag->from, at).x()) - tickAt(at.x()), m_span);
    } else if (m_drag->result || std::abs(at.x() - m_drag->from.x()) >= 3) {
        m_drag->result = resultOf(*m_drag, at);
        update();
    }
}

void Timeline::mouseReleaseEvent(QMouseEvent* event) {
    std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (drag && drag->result) {
        m_edits.edit(tr("Edit input"), std::move(*drag->result));
    } else if (drag && drag->kind == Drag::Kind::Erase) {
        m_edits.edit(tr("Edit input"), m_lanes[drag->lane].edited(inputs(), drag->bar, {}));
    } else if (drag && drag->lane >= 0) {
        m_debugger.seek(std::llround(tickAt(event->position().x())));
    }
    refresh();
}

void Timeline::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120; // eighths of a degree
    const QPoint turn =
        event->modifiers().testFlag(Qt::ShiftModifier) ? event->angleDelta().transposed() : event->angleDelta();
    const double x = std::max(event->position().x(), namesWidth);
    const double about = tickAt(x);
    look(m_left, m_span * std::pow(0.75, turn.y() / notch));
    look(m_left + about - tickAt(x) - turn.x() / notch * m_span / 10, m_span);
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    const Tick tick = m_debugger.tick();
    switch (event->key()) {
    case Qt::Key_Left: m_debugger.stepBack(); break;
    case Qt::Key_Right: tick < m_debugger.lastTick() ? m_debugger.step() : void(); break;
    case Qt::Key_PageUp: m_debugger.seek(tick - ticksPerSecond); break;
    case Qt::Key_PageDown: m_debugger.seek(tick + ticksPerSecond); break;
    case Qt::Key_Home: m_debugger.seek(m_debugger.firstTick()); break;
    case Qt::Key_End: m_debugger.seek(m_debugger.lastTick()); break;
    case Qt::Key_Up: m_keyLane = std::max(0, m_keyLane - 1); break;
    case Qt::Key_Down: m_keyLane = std::min(std::max(0, contactsRow() - 1), m_keyLane + 1); break;
    case Qt::Key_Space: toggle(m_keyLane, tick); break;
    case Qt::Key_Plus: look(static_cast<double>(tick) - m_span / 4, m_span / 2); break;
    case Qt::Key_Minus: look(static_cast<double>(tick) - m_span, m_span * 2); break;
    default: QWidget::keyPressEvent(event);
    }
    update();
}

QString Timeline::tipAt(QPointF at) const {
    constexpr int mostLines = 6;
    constexpr double reach = 5; // px
    const int row = rowAt(at.y());
    if (row < 0) {
        return tr("Drag to scrub. The wheel zooms, Shift+wheel pans, and a double click shows it all.");
    }
    if (row < contactsRow()) {
        if (m_debugger.run() == nullptr || m_lanes[row].isPointer) {
            return {};
        }
        return at.x() < namesWidth
                   ? tr("Click to latch this key: it is then held in every step.\nShift with the key does the same.")
                   : tr("Drag to hold it, or to move a bar or its end. Right-click or right-drag erases.\n"
                        "A double click toggles one tick.");
    }
    if (row == plotRow()) {
        return tr("The selected body, or else the first player. Click the name to plot something else.");
    }
    QStringList lines;
    for (const LogLine& line : m_debugger.surveyor().survey().log().lines()) {
        const bool isContact = line.kind == LogLine::Kind::Contact || line.kind == LogLine::Kind::End;
        if (row == contactsRow() + (isContact ? 0 : (line.kind == LogLine::Kind::Finding ? 2 : 1)) &&
            std::abs(xOf(line.tick) - at.x()) <= reach && lines.size() < mostLines) {
            lines << tr("tick %1: %2").arg(line.tick).arg(toQt(line.text));
        }
    }
    return m_debugger.document().readable(lines.join('\n'));
}

bool Timeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = *static_cast<QHelpEvent*>(event);
    const QString tip = m_debugger.frame() != nullptr ? tipAt(help.pos()) : QString();
    QToolTip::showText(help.globalPos(), tip.isEmpty() ? tip : plainToolTip(tip), this,
                       QRect(help.pos(), QSize()).adjusted(-4, -4, 4, 4));
    return true;
}

} // namespace graze::ui
