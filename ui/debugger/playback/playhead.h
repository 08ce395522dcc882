#pragma once

#include "common/glue.h"
#include "replay/run.h"

#include <deque>

namespace graze::ui {

/// A recording and the one tick of it that is on show. It sends no signals: whoever moves it tells the views.
class Playhead {
public:
    /// Null while editing.
    [[nodiscard]] Recording* recording() const { return m_recording.get(); }

    /// Null while editing, and for a trace.
    [[nodiscard]] Run* run() const { return dynamic_cast<Run*>(m_recording.get()); }

    /// Returns the recording that it had. The frame stays until another is shown.
    std::unique_ptr<Recording> load(std::unique_ptr<Recording> recording);

    [[nodiscard]] Tick firstTick() const { return m_recording ? m_recording->firstTick() : 0; }
    [[nodiscard]] Tick lastTick() const { return m_recording ? m_recording->lastTick() : 0; }
    [[nodiscard]] bool isAtEnd() const { return m_frame.tick == lastTick(); }

    [[nodiscard]] const Frame& frame() const { return m_frame; }

    /// The frame before that, or the same at the first tick.
    [[nodiscard]] const Frame& frameBefore() const { return m_before; }

    void showTick(Tick tick);
    void showNextTick();
    void clear() { show({}); }

    /// Shows tick 0 with the bodies at `places`, if those are the same bodies, until the wanted tick is worked out.
    void showPlaceholder(std::vector<BodyFrame> places);
    [[nodiscard]] bool isPlaceholder() const { return m_isPlaceholder; }

    /// How the tick on show came about, for at least the bodies in `region`.
    [[nodiscard]] const Detail& detail(const Box& region);

    /// The index of the contact that is singled out, or -1. Showing another frame clears it, and the break's reason.
    [[nodiscard]] int focus() const { return m_focus; }
    void setFocus(int contact) { m_focus = contact < std::ssize(m_frame.contacts) ? contact : -1; }

    [[nodiscard]] const QString& breakReason() const { return m_breakReason; }
    void setBreakReason(const QString& reason) { m_breakReason = reason; }

private:
    void show(Frame frame);
    [[nodiscard]] Detail workOutDetail(const Box& region);

    std::unique_ptr<Recording> m_recording;
    Frame m_before;
    Frame m_frame;
    bool m_isPlaceholder = false;
    std::deque<Detail> m_details; ///< Of the tick on show, for the last few regions that were asked for.
    int m_focus = -1;
    QString m_breakReason;
};

} // namespace graze::ui
