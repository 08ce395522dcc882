#pragma once

#include "tools/jump_arcs.h"
#include "tools/tool.h"

#include <map>

namespace graze::ui {

/// The canvas while editing: it holds the tools, and runs their gestures.
class ToolBox final : public QObject, public CanvasMode {
    Q_OBJECT

public:
    ToolBox(Document& document, const Camera& camera);

    [[nodiscard]] ToolKind current() const { return m_current; }
    [[nodiscard]] Glyph glyph() const { return m_context.glyph; }
    [[nodiscard]] SnapSettings& snapping() { return m_context.snapping; }

    [[nodiscard]] JumpArcs& jumpArcs() { return m_jumpArcs; }

    /// Whether the tool in hand paints with the palette's tile type.
    [[nodiscard]] bool usesGlyph() const { return specOf(m_current).usesGlyph; }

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
    [[nodiscard]] std::vector<OverlaySpec> overlaySpecs() override;
    [[nodiscard]] Banner banner() const override;
    [[nodiscard]] std::vector<Handle> handles() const override { return tool().handles(m_dragging); }
    [[nodiscard]] bool selectsAt(Vec2 /*point*/) const override { return m_current == ToolKind::Select && !m_dragging; }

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
    // Each gives what it could not do, if anything.
    QString flipStamp(Flip way);
    QString flipBrush(Flip way);
    QString flipCells(Flip way);

    [[nodiscard]] Tool& tool() const { return *m_tools.at(m_current); }
    void finishPlacing();
    void followTileTypes();
    void escape();
    void nudge(Vec2 way, bool byCell);

    ToolContext m_context;
    std::map<ToolKind, std::unique_ptr<Tool>> m_tools;
    ToolKind m_current = ToolKind::Select;
    std::optional<PointerEvent> m_pointer;
    bool m_dragging = false;
    QString m_hint;
    JumpArcs m_jumpArcs;
};

} // namespace graze::ui
