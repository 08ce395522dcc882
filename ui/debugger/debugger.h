#pragma once

#include "debugger/breakpoints.h"
#include "debugger/held_input.h"
#include "debugger/surveyor.h"
#include "replay/run.h"

#include <QElapsedTimer>
#include <QTimer>

#include <deque>

namespace graze::ui {

/// A tick that was played or stepped to.
struct TickNews {
    const Frame& before;
    const Frame& now;
    std::vector<const Contact*> begun;
};

/// Plays, pauses, steps and seeks a recording: a run of the document's scene, which it never edits and redoes after
/// each edit, or a game's trace.
class Debugger : public QObject {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Edit, Playing, Paused };

    Debugger(Document& document, Jobs& jobs);

    [[nodiscard]] Mode mode() const { return m_mode; }
    [[nodiscard]] HeldInput& input() { return m_input; }
    [[nodiscard]] Breakpoints& breakpoints() { return m_breakpoints; }
    [[nodiscard]] Surveyor& surveyor() { return m_surveyor; }

    /// Null while editing, and for a trace.
    [[nodiscard]] const Run* run() const { return dynamic_cast<const Run*>(m_recording.get()); }

    /// Whether the run starts as the scene is drawn, so that its inputs make a take.
    [[nodiscard]] bool startsAsDrawn() const { return !m_startedAt; }

    /// A latched key is held in every step, until it is latched again.
    void toggleLatch(Key key) {
        m_input.toggleLatch(key);
        pause();
    }

    /// The tick on show; null while editing.
    [[nodiscard]] const Frame* frame() const { return m_recording ? &m_frame : nullptr; }

    /// The one before that, or the same at the first tick.
    [[nodiscard]] const Frame& frameBefore() const { return m_before; }
    [[nodiscard]] Tick firstTick() const { return m_recording ? m_recording->firstTick() : 0; }
    [[nodiscard]] Tick lastTick() const { return m_recording ? m_recording->lastTick() : 0; }

    /// The tick on show, or the one that a worker is on its way to.
    [[nodiscard]] Tick tick() const { return isSeeking() ? m_wanted : m_frame.tick; }
    [[nodiscard]] bool isSeeking() const { return m_seeking.isRunning(); }

    /// The box round where a body began and ended the tick on show.
    [[nodiscard]] Box reachOf(const BodyFrame& body) const;

    /// How the tick on show came about, for at least the bodies in `region`.
    [[nodiscard]] const Detail& detail(const Box& region);

    /// The same for at least one body.
    [[nodiscard]] const Detail& detailOf(int object) { return detail(reachOf(*m_frame.body(object))); }

    /// Why it paused by itself, if it did.
    [[nodiscard]] const QString& breakReason() const { return m_breakReason; }
    [[nodiscard]] bool isFallingBehind() const { return m_behind; }

    /// Whether a player follows the pointer. Only then is the pointer recorded.
    [[nodiscard]] bool usesPointer() const { return m_usesPointer; }

    /// The contact that the user or a break has singled out, or null.
    [[nodiscard]] const Contact* focus() const;
    void setFocus(int contact);

    void play();

    /// Plays a fresh run in which the player `object` starts, and comes back, with its middle at `centre` or, if that
    /// is in a solid, on top of that. False if there is no room there.
    bool playFrom(int object, Vec2 centre);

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

    /// Ends the replay of recorded input, if that is going on: from here the user's input is recorded in its place.
    void takeOver();

    /// Redoes the run with other inputs, at the same tick.
    void setInputs(InputTrack inputs);

    /// Plays, and pauses again where the recorded input ends.
    void playToTheEnd();

    /// Starts the scene as it is drawn with these inputs, paused at `tick`.
    void replay(InputTrack inputs, Tick tick);

    /// Shows a game's trace, paused at its first tick, until the document is reset.
    void showTrace(std::unique_ptr<Recording> trace, double tolerance, double tickRate);

    /// Takes the trace as far as it has been read by now.
    void extendTrace(std::unique_ptr<Recording> trace);

    /// Lets go of the recording, even of a trace.
    void dropRecording() { close(); }

    /// A live trace is waited for at its end, and played as fast as it comes.
    void setLive(bool live);
    [[nodiscard]] bool isLive() const { return m_live; }

    /// 1 is real time.
    void setSpeed(double speed) { m_speed = speed; }

signals:
    void modeChanged();

    /// The tick on show, or its focus, is another. While playing it comes once for each batch of ticks.
    void frameChanged();

    /// Comes for every single tick forward.
    void ticked(const graze::ui::TickNews& news);

    /// The user is taking over, and the input after the tick on show is about to be forgotten.
    void takingOver();

    /// All after that tick has been forgotten.
    void cut(graze::core::Tick tick);

    /// An edit has replaced the `old` run.
    void redone(const graze::core::Run& old);

    /// The recording was closed, or is another one altogether.
    void closed();

    /// Something that the user should read.
    void noticed(const QString& text);

private:
    [[nodiscard]] Run* ownRun() { return dynamic_cast<Run*>(m_recording.get()); }
    [[nodiscard]] std::shared_ptr<const Level> levelToRun() const;
    [[nodiscard]] int selectedBody() const;
    [[nodiscard]] bool canAdvance() const;

    void start(InputTrack inputs = {});
    void close();
    void adopt(std::unique_ptr<Run> run);
    void redo(std::unique_ptr<Run> run);
    void followEdit(const SceneChange& change);
    void setMode(Mode mode);
    void show(Frame frame);
    void announce();
    void goTo(Tick tick, const std::function<void()>& arrived = {});
    void showTick(Tick tick);
    void search(const QString& none, bool forward, MomentTest test, const std::function<void()>& arrived);

    /// Goes one tick forward, and says whether that is a place to break.
    bool advance(bool stepping);
    /// Notes the reason, if the tick on show is a place to break.
    bool breaksHere();
    void playDueTicks();

    Document& m_document;
    Breakpoints m_breakpoints;
    Mode m_mode = Mode::Edit;
    std::unique_ptr<Recording> m_recording;
    Surveyor m_surveyor;
    std::optional<std::pair<std::string, Vec2>> m_startedAt; ///< The player that starts elsewhere, and where.

    Frame m_before;
    Frame m_frame;
    bool m_standsIn = false;      ///< The frame is not the recording's, which is still being worked out.
    std::deque<Detail> m_details; ///< Of the tick on show, for the last few regions that were asked for.
    int m_focus = -1;
    QString m_breakReason;
    HeldInput m_input;
    bool m_usesPointer = false;

    QTimer m_timer;
    QElapsedTimer m_clock;
    double m_speed = 1;
    double m_tickRate = ticksPerSecond;
    double m_due = 0; ///< Ticks that the clock has earned and that have not run yet.
    bool m_behind = false;
    bool m_pausesAtEnd = false;
    bool m_live = false;
    bool m_keepsUp = false; ///< It has reached the end of a live trace, and stays there.

    Tick m_wanted = 0;
    Job m_seeking;
    Job m_searching;
};

} // namespace graze::ui
