#pragma once

#include "canvas/canvas.h"
#include "debugger/debugger.h"

namespace graze::ui {

/// Keeps the selected body, or else the first player, near the middle of the view during a run, unless the whole scene
/// is in view. When the run ends, the view goes back.
class FollowCamera : public QObject {
public:
    FollowCamera(Document& document, Debugger& debugger, Canvas& canvas);

    bool enabled = true;

private:
    void follow();
    [[nodiscard]] std::optional<Vec2> subject(const Frame& frame) const;

    Document& m_document;
    Debugger& m_debugger;
    Canvas& m_canvas;
    Tick m_tick = -1; ///< The last that was followed, so that a paused view can be panned.
    Box m_extent;
    std::optional<Camera> m_before;
};

} // namespace graze::ui
