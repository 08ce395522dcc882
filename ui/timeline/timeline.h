#pragma once

#include "debugger/ghost_keeper.h"
#include "debugger/input_edits.h"
#include "timeline/lanes.h"

#include <QWidget>

class QMenu;

namespace graze::ui {

/// The ticks of the recording: a ruler to scrub, input lanes to edit, marks, and a plot of one body.
class Timeline : public QWidget {
    Q_OBJECT

public:
    /// A stretch of a key's lane that is pointed out, with a few words.
    struct Band {
        Key key = Key::Jump;
        TickSpan ticks;
        QString label;
    };

    Timeline(Debugger& debugger, InputEdits& edits, const GhostKeeper& ghosts);

    void setCurve(TickSummary::Curve curve);

    /// Plots one of the body's `properties`.
    void plotVariable(const std::string& name);

    /// Fills `menu` with all that can be plotted of the body.
    void offerCurves(QMenu& menu);

    /// They are shown until the run is redone or closed.
    void setBands(std::vector<Band> bands);

    /// Shows the whole recording, and goes on doing so as that grows, until the user zooms or pans.
    void fit();

    /// Where the end of a tick is, and the middle of a row by its name: "ruler", a lane's, "contacts" or "events".
    [[nodiscard]] QPoint placeOf(double tick, const QString& row) const;

    [[nodiscard]] QSize minimumSizeHint() const override { return {240, 70}; }

signals:
    void curveWanted(QPoint global);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    static constexpr double namesWidth = 74; // px
    static constexpr double rulerHeight = 17;

    struct Drag {
        enum class Kind : std::uint8_t { Scrub, Pan, Draw, Erase, Move, MoveStart, MoveEnd };

        Kind kind = Kind::Scrub;
        QPointF from;
        int lane = -1;
        TickSpan bar = {};                     ///< The bar that is being dragged.
        std::optional<InputTrack> result = {}; ///< The edited inputs, once the pointer has moved.
    };

    // Rows count from 0 under the ruler: the lanes, the contacts, the events, any findings, and the plot, which
    // takes the rest.
    [[nodiscard]] int contactsRow() const { return static_cast<int>(m_lanes.size()); }
    [[nodiscard]] int plotRow() const { return contactsRow() + (hasFindings() ? 3 : 2); }
    [[nodiscard]] bool hasFindings() const { return !m_debugger.surveyor().survey().known().empty(); }
    [[nodiscard]] double rowHeight() const;
    [[nodiscard]] QRectF rowArea(int row) const;
    [[nodiscard]] int rowAt(double y) const;

    [[nodiscard]] double ticksWidth() const { return std::max(1.0, width() - namesWidth - 10); }
    [[nodiscard]] double xOf(double tick) const { return namesWidth + (tick - m_left) / m_span * ticksWidth(); }
    [[nodiscard]] double xOf(Tick tick) const { return xOf(static_cast<double>(tick)); }
    [[nodiscard]] double tickAt(double x) const { return m_left + (x - namesWidth) / ticksWidth() * m_span; }

    /// The tick whose input lies at `x`: it leads from the tick before to that one.
    [[nodiscard]] Tick inputAt(double x) const { return static_cast<Tick>(std::ceil(tickAt(x))); }
    [[nodiscard]] const InputTrack& inputs() const;

    /// "x", "vy", "speed", or the name of a variable.
    [[nodiscard]] QString curveName(TickSummary::Curve curve) const;

    void follow();
    void refresh();
    void look(double left, double span);
    [[nodiscard]] Drag dragAt(QPointF at, Qt::MouseButton button) const;
    [[nodiscard]] InputTrack resultOf(const Drag& drag, QPointF to) const;
    void toggle(int lane, Tick tick);
    [[nodiscard]] QString tipAt(QPointF at) const;

    void paintRuler(QPainter& painter) const;
    void paintNames(QPainter& painter) const;
    void paintLanes(QPainter& painter) const;
    void paintMarks(QPainter& painter, std::span<const std::pair<double, TickSummary>> columns) const;
    void paintFindings(QPainter& painter) const;
    void paintPlot(QPainter& painter, std::span<const std::pair<double, TickSummary>> columns) const;
    void paintCursors(QPainter& painter) const;

    Debugger& m_debugger;
    InputEdits& m_edits;
    const GhostKeeper& m_ghosts;
    std::vector<Lane> m_lanes;
    std::vector<Band> m_bands;
    TickSummary::Curve m_curve = TickSummary::Vx;
    double m_left = 0; ///< The tick at the left end.
    double m_span = 1; ///< ticks
    bool m_fits = true;
    Tick m_followed = 0; ///< The tick that was last brought into view.
    int m_keyLane = 0;   ///< The lane that the keyboard is on.
    std::optional<Drag> m_drag;
    QTimer m_pacer; ///< Throttles repaints while playing.
};

} // namespace graze::ui
