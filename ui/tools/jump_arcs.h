#pragma once

#include "analysis/jumps.h"
#include "tools/tool.h"

#include <QCoreApplication>

namespace graze::ui {

/// Draws the jumps of the selected platformer. They are run again whenever the scene or their start has changed.
class JumpArcs {
    Q_DECLARE_TR_FUNCTIONS(JumpArcs)

public:
    bool shown = true;
    bool fromCursor = false;

    void paint(QPainter& painter, Labels& labels, const ToolContext& context,
               const std::optional<PointerEvent>& pointer);

    /// Those of the last picture.
    [[nodiscard]] const std::vector<JumpArc>& arcs() const { return m_arcs; }

private:
    void update(const std::shared_ptr<const Level>& level, int object, Vec2 place, double drop);
    static QString nameOf(const JumpArc& arc);

    std::shared_ptr<const Level> m_level;
    int m_object = -1;
    std::optional<JumpTrial> m_trial;
    std::optional<Vec2> m_place;
    std::vector<JumpArc> m_arcs;
};

} // namespace graze::ui
