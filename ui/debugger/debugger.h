#pragma once

#include "debugger/held_input.h"
#include "debugger/playback/breakpoints.h"
#include "debugger/playback/run_editor.h"
#include "debugger/playback/trace_feed.h"

namespace graze::ui {

/// A tick that was played or stepped to.
struct TickNews {
    const Frame& before;
    const Frame& now;
    std::vector<const Contact*> begun;
};

/// The transport: play, pause, step, seek and stop, over a run of the document's scene or a game's trace. It holds the
/// mode and decides where to break; the parts in playback/ do the rest.
class Debugger : public QObject {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Edit, Playing, Paused };

    Debugger(Document& document, Jobs& jobs);

    [[nodiscard]] const Document& document() const { return m_document; }

    [[nodiscard]] Mode mode() const { return m_mode; }
    [[nodiscard]] HeldInput& input() { return m_input; }
    [[nodiscard]] Breakpoints& breakpoints() { return m_breakpoints; }
    [[nodiscard]] Surveyor& surveyor() { return m_surveyor; }
    [[nodiscard]] PlaybackClock& clock() { return m_clock; }
    [[nodiscard]] RunEditor& runEditor() { return m_runEditor; }
    [[nodiscard]] TraceFeed& traceFeed() { return m_traceFeed; }

    /// Null while editing, and for a trace.
    [[nodiscard]] const Run* run() const { return m_playhead.run(); }

    /// Whether the run starts as the scene is drawn, so that its inputs make a take.
    [[nodiscard]] bool startsAsDrawn() const { return !m_runEditor.hasSpawn(); }

    /// Whether a player follows the pointer. Only then is the pointer recorded.
    [[nodiscard]] bool usesPointer() const { return m_runEditor.usesPointer(); }
    [[nodiscard]] bool isLive() const { return m_traceFeed.isLive(); }
    [[nodiscard]] bool isFallingBehind() const { return m_clock.isFallingBehind(); }
    [[nodiscard]] bool isSeeking() const { return m_seeker.isSeeking(); }

    /// The tick on show; null while editing.
    [[nodiscard]] const Frame* frame() const { return hasRecording() ? &m_playhead.frame() : nullptr; }

    /// The one before that, or the same at the first tick.
    [[nodiscard]] const Frame& frameBefore() const { return m_playhead.frameBefore(); }
    [[nodiscard]] Tick firstTick() const { return m_playhead.firstTick(); }
    [[nodiscard]] Tick lastTick() const { return m_playhead.lastTick(); }

    /// The tick on show, or the one that a worker is on its way to.
    [[nodiscard]] Tick tick() const { return m_seeker.tick(); }

    /// The box round where a body began and ended the tick on show.
    [[nodiscard]] Box reachOf(const BodyFrame& body) const;

    /// How the tick on show came about, for at least the bodies in `region`.
    [[nodiscard]] const Detail& detail(const Box& region) { return m_playhead.detail(region); }

    /// The same for at least one body.
    [[nodiscard]] const Detail& detailOf(int object) { return detail(reachOf(*m_playhead.frame().body(object))); }

    /// Why it paused by itself, if it did.
    [[nodiscard]] const QString& breakReason() const { return m_playhead.breakReason(); }

    /// The contact that the user or a break has singled out, or null.
    [[nodiscard]] const Contact* focus() const;
    void setFocus(int contact);

    void play();

    /// Plays a fresh run in which the player `object` starts, and respawns, near `centre`. False if there is no room.
    bool playFrom(int object, Vec2 centre);

    /// Plays, and pauses again where the recorded input ends.
    void playToTheEnd();

    /// Pauses; while editing, at the start of a new run.
    void pause();

    /// Goes back to editing or, in a trace, to its first tick.
    void stop();
    void step();
    void stepBack();

    /// Pauses at a recorded tick, and singles out that contact of it.
    void seek(Tick tick, int contact = -1);

    /// Seeks to the next or the previous beginning of a contact: of the selected body, if there is one.
    void findContact(bool forward);

    /// Seeks to the last tick before this one at which it would have paused by itself.
    void runBackward();

    /// Pauses. A latched key is held in every step, until it is latched again.
    void toggleLatch(Key key);

    /// Ends the replay of recorded input, if that is going on: from here the user's input is recorded in its place.
    void takeOver() { m_runEditor.takeOver(); }

    /// Starts the scene as it is drawn with these inputs, paused at `tick`.
    void replay(InputTrack inputs, Tick tick);

    /// Shows a game's trace, paused at its first tick, until the document is reset.
    void showTrace(std::unique_ptr<Recording> trace, double tolerance, double tickRate);

    /// Lets go of the recording, even of a trace.
    void close();

signals:
    /// A `frameChanged` follows.
    void modeChanged();

    /// The tick on show or its focus has changed; while playing, once for each batch of ticks. This is for state that
    /// follows from the frame and that views read, such as the explainer's.
    void playheadMoved();

    /// Follows each `playheadMoved`, for views.
    void frameChanged();

    /// Comes for every single tick forward.
    void ticked(const graze::ui::TickNews& news);

    /// The recording was truncated after that tick.
    void cut(graze::core::Tick tick);

    /// The recording was closed. Replacing it closes it first; redoing a run does not.
    void closed();

    /// Something that the user should read.
    void noticed(const QString& text);

private:
    [[nodiscard]] bool hasRecording() const { return m_playhead.recording() != nullptr; }
    void ensureRecording(InputTrack inputs = {});
    void setMode(Mode mode);

    /// For a frame that may be new: puts a trace's level in the document, and then calls `notify`.
    void announceFrame();
    void notify();
    void search(bool forward, MomentTest test, const Seeker::OnArrival& onArrival, const QString& notFound);

    [[nodiscard]] bool canAdvance() const;

    /// Goes one tick forward, and says whether that is a place to break.
    bool advance(bool stepping);

    /// Notes the reason, if a breakpoint matches the tick on show.
    bool checkBreakpoints();
    void playBatch();

    Document& m_document;
    Breakpoints m_breakpoints;
    HeldInput m_input;
    Playhead m_playhead;
    PlaybackClock m_clock;
    Surveyor m_surveyor;
    Seeker m_seeker;
    RunEditor m_runEditor;
    TraceFeed m_traceFeed;
    Mode m_mode = Mode::Edit;
    bool m_pausesAtEnd = false;
};

} // namespace graze::ui
