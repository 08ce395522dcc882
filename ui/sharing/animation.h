#pragma once

#include "debugger/run_mode.h"
#include "model/error.h"

namespace graze::ui {

class Canvas;

struct AnimationOptions {
    Tick from = 0;
    Tick to = 0;
    double speed = 1;                  ///< 1 is real time.
    std::size_t mostBytes = 9'500'000; ///< GitHub and GitLab take 10 MB.
};

struct Animation {
    std::string gif;
    QSize size;
};

/// Films ticks of the recording as the canvas shows them. It lingers on the tick that is on show at the start, and then
/// goes back to that.
class AnimationMaker {
    Q_DECLARE_TR_FUNCTIONS(AnimationMaker)

public:
    AnimationMaker(Debugger& debugger, RunMode& runMode, Canvas& canvas)
        : m_debugger(debugger), m_runMode(runMode), m_canvas(canvas) {}

    /// The picture gets smaller until the file fits. Nothing if the user cancels.
    [[nodiscard]] std::optional<Result<Animation>> make(const AnimationOptions& options);

private:
    struct Shot {
        Tick tick = 0;
        int delay = 0; ///< hundredths of a second
    };

    [[nodiscard]] std::optional<Result<Animation>> makeToFit(const AnimationOptions& options);
    [[nodiscard]] std::vector<Shot> shotsOf(const AnimationOptions& options) const;

    /// False if the recording is gone, or the user has cancelled.
    bool goTo(Tick tick, const std::function<bool()>& isCancelled);
    [[nodiscard]] QImage shoot(double scale);

    Debugger& m_debugger;
    RunMode& m_runMode;
    Canvas& m_canvas;
    Tick m_moment = 0;
    int m_focus = -1; ///< The contact of that tick that was singled out.
};

} // namespace graze::ui
