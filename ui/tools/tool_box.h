#pragma once

#include "tools/place_tools.h"

namespace graze::ui {

enum class ToolKind : std::uint8_t { Select, Rect, Circle, Spike, Brush, Erase, Fill, Thing };

/// The canvas while editing: it holds the tools, and runs their gestures.
class ToolBox final : public QObject, public CanvasMode {
    Q_OBJECT

public:
    ToolBox(Document& document, const Camera& camera);

    [[nodiscard]] ToolKind current() const { return m_current; }
    [[nodiscard]] Glyph glyph() const { return m_bench.glyph; }
    [[nodiscard]] SnapSettings& snapping() { return m_bench.snapping; }

    void choose(ToolKind kind);

    /// Also takes up the brush, unless the bucket is in hand.
    void chooseGlyph(Glyph glyph);
    void chooseThing(const ReadyMade& thing);

    /// Shown over a scene that has not been edited yet.
    void setHint(const QString& hint) { m_hint = hint; }

    void press(const PointerEvent& event) override;
    void move(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    bool key(const QKeyEvent& event) override;
    void letGo() override;
    void leave() override;
    [[nodiscard]] Qt::CursorShape cursor() const override;
    void paint(QPainter& painter) override;

signals:
    void chosen();

    /// Why something was not done.
    void complained(const QString& text);

private:
    [[nodiscard]] Tool& tool() const { return *m_tools[static_cast<std::size_t>(m_current)]; }
    void escape();
    void nudge(Vec2 way, bool byCell);

    Workbench m_bench;
    std::vector<std::unique_ptr<Tool>> m_tools; ///< By `ToolKind`.
    ToolKind m_current = ToolKind::Select;
    std::optional<PointerEvent> m_pointer;
    bool m_dragging = false;
    QString m_hint;
};

} // namespace graze::ui
