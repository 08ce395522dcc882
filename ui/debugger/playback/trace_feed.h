#pragma once

#include "debugger/playback/playback_clock.h"
#include "debugger/playback/playhead.h"
#include "debugger/playback/surveyor.h"
#include "document/document.h"

namespace graze::ui {

/// Feeds a game's trace to the playhead as it is read, and keeps the document on the level of the frame on show.
class TraceFeed : public QObject {
    Q_OBJECT

public:
    TraceFeed(Document& document, Playhead& playhead, PlaybackClock& clock, Surveyor& surveyor)
        : m_document(document), m_playhead(playhead), m_clock(clock), m_surveyor(surveyor) {}

    /// Puts the trace on the playhead, at its first tick.
    void start(std::unique_ptr<Recording> trace, double tolerance, double tickRate);
    void reset();

    /// Takes the same trace as far as it has been read by now.
    void extend(std::unique_ptr<Recording> trace);

    /// Views draw a frame over the document's level, so this must come before they hear of the frame.
    void showLevel();

    /// A live trace is one that the game is still writing. Playing waits at its end.
    void setLive(bool live);
    [[nodiscard]] bool isLive() const { return m_live; }

    /// Whether playing has caught up with a live trace, and so shows each frame as it comes, whatever the speed.
    [[nodiscard]] bool isTailing() const { return m_tailing; }
    void setTailing(bool on) { m_tailing = on && m_live; }

signals:
    void changed();

private:
    Document& m_document;
    Playhead& m_playhead;
    PlaybackClock& m_clock;
    Surveyor& m_surveyor;
    bool m_live = false;
    bool m_tailing = false;
};

} // namespace graze::ui
