#pragma once

#include "canvas/canvas.h"
#include "debugger/explainer.h"

namespace graze::ui {

/// Moves the view during a run: after the selected body or else the first player, to the contact of a break, and close
/// to a finding or the steps of a tick. It goes back on leaving the tick, and when the run ends.
class RunCamera : public QObject {
public:
    RunCamera(const Document& document, const Debugger& debugger, const Explainer& explainer, Canvas& canvas);

    void setFollowing(bool on) { m_following = on; }

private:
    void followBody();
    [[nodiscard]] std::optional<Vec2> subject(const Frame& frame) const;
    void revealBreak();
    void enterTick(const Box& region);
    void leaveTick();
    void showFinding(const Box& region);

    const Document& m_document;
    const Debugger& m_debugger;
    const Explainer& m_explainer;
    Canvas& m_canvas;
    bool m_following = true;
    Tick m_tick = -1; ///< The last that was followed, so that a paused view can be panned.
    Box m_extent;
    std::optional<Camera> m_beforeRun;
    std::optional<Camera> m_beforeTick;
};

} // namespace graze::ui
