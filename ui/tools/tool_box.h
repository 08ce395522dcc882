#pragma once

#include "tools/jump_arcs.h"
#include "tools/place_tools.h"

namespace graze::ui {

enum class ToolKind : std::uint8_t {
    Select,
    Rect,
    Circle,
    Capsule,
    Spike,
    Polygon,
    Polyline,
    Brush,
    Line,
    Rectangle,
    Fill,
    Erase,
    Pick,
    Cells,
    Stamp,
    Ruler,
    Thing
};

/// The canvas while editing: it holds the tools, and runs their gestures.
class ToolBox final : public QObject, public CanvasMode {
    Q_OBJECT

public:
    ToolBox(Document& document, const Camera& camera);

    [[nodiscard]] ToolKind current() const { return m_current; }
    [[nodiscard]] Glyph glyph() const { return m_bench.glyph; }
    [[nodiscard]] SnapSettings& snapping() { return m_bench.snapping; }

    [[nodiscard]] JumpArcs& jumpArcs() { return m_jumpArcs; }

    /// Whether the tool in hand paints with the palette's tile type.
    [[nodiscard]] bool usesGlyph() const { return m_current >= ToolKind::Brush && m_current <= ToolKind::Fill; }

    /// The labels of the last picture, with their places.
    [[nodiscard]] const std::vector<std::pair<QString, QRectF>>& labels() const { return m_labels; }

    /// Taking up the stamp while cells are selected makes it of those.
    void choose(ToolKind kind);
    void chooseStamp(Stamp stamp);

    /// Mirrors the stamp or the tile type in hand, or else the selected cells.
    void flip(Flip way);

    /// Also takes up the brush, unless the tool in hand `usesGlyph`.
    void chooseGlyph(Glyph glyph);
    void chooseThing(const ReadyMade& thing);

    /// Shown over a scene that has not been edited yet.
    void setHint(const QString& hint) { m_hint = hint; }

    void press(const PointerEvent& event) override;
    void move(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    bool key(const QKeyEvent& event) override;
    [[nodiscard]] bool claims(const QKeyEvent& event) const override;
    void letGo() override;
    void leave() override;
    [[nodiscard]] Qt::CursorShape cursor() const override;
    void paint(QPainter& painter, bool withBanner) override;

    /// Only what the tool in hand draws, as over a paused run.
    void paintTool(QPainter& painter, Labels& labels) const { tool().paint(painter, labels, m_pointer, m_dragging); }

signals:
    void chosen();

    /// A label was placed, whose words the user will want to type.
    void nameWanted();
    void menuWanted(QPointF screen);

    /// Why something was not done.
    void complained(const QString& text);

private:
    [[nodiscard]] Tool& tool() const { return *m_tools[static_cast<std::size_t>(m_current)]; }
    void addTools();
    void followTileTypes();
    void escape();
    void nudge(Vec2 way, bool byCell);

    Workbench m_bench;
    std::vector<std::unique_ptr<Tool>> m_tools; ///< By `ToolKind`.
    ToolKind m_current = ToolKind::Select;
    std::optional<PointerEvent> m_pointer;
    bool m_dragging = false;
    QString m_hint;
    JumpArcs m_jumpArcs;
    std::vector<std::pair<QString, QRectF>> m_labels;
};

} // namespace graze::ui
