#pragma once

#include "debugger/held_input.h"
#include "document/document.h"
#include "replay/run.h"

#include <QElapsedTimer>
#include <QTimer>

#include <deque>

namespace graze::ui {

/// The contacts that began and ended in a tick that was played or stepped to.
struct TickNews {
    const Frame& before;
    const Frame& now;
    std::vector<const Contact*> begun;
    std::vector<const Contact*> ended; ///< Of `before`.
    bool replayed = false;             ///< It had been recorded already.
};

/// Plays, pauses and steps a run of the document's scene. It never edits that, and any edit ends the run.
class Debugger : public QObject {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Edit, Playing, Paused };

    explicit Debugger(Document& document);

    [[nodiscard]] Mode mode() const { return m_mode; }
    [[nodiscard]] HeldInput& input() { return m_input; }

    /// The tick on show; null while editing.
    [[nodiscard]] const Frame* frame() const { return m_run ? &m_frame : nullptr; }
    [[nodiscard]] Tick lastTick() const { return m_run ? m_run->lastTick() : 0; }

    /// The box round where a body, by its index among the bodies, began and ended the tick on show.
    [[nodiscard]] Box reachOf(std::size_t body) const;

    /// How the tick on show came about, for at least the bodies in `region`.
    [[nodiscard]] const Detail& detail(const Box& region);

    /// The same for at least one body.
    [[nodiscard]] const Detail& detailOf(int object);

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
    /// is
    /// in a solid, on top of that. False if there is no room there.
    bool playFrom(int object, Vec2 centre);
    void pause();
    void stop();
    void step();
    void stepBack();

    /// Pauses at a recorded tick.
    void seek(Tick tick);

    /// Ends the replay of recorded input, if that is going on: from here the user's input is recorded in its place.
    void takeOver();

    /// 1 is 60 ticks a second.
    void setSpeed(double speed) { m_speed = speed; }
    void setBreakOnBegin(bool on) { m_breakOnBegin = on; }
    void setBreakOnEnd(bool on) { m_breakOnEnd = on; }

signals:
    void modeChanged();

    /// The tick on show, or its focus, is another. While playing it comes once for each batch of ticks.
    void frameChanged();

    /// Comes for every single tick forward.
    void ticked(const graze::ui::TickNews& news);

    /// All after that tick has been forgotten.
    void cut(graze::core::Tick tick);

private:
    void start(std::shared_ptr<const Level> level);
    void setMode(Mode mode);
    void show(Frame frame);

    /// Goes one tick forward, and says whether that is a place to break.
    bool advance();
    bool breaksAt(const TickNews& news);
    void playDueTicks();

    Document& m_document;
    Mode m_mode = Mode::Edit;
    std::unique_ptr<Run> m_run;
    Frame m_before; ///< The tick before the one on show, or the same at tick 0.
    Frame m_frame;
    std::deque<Detail> m_details; ///< Of the tick on show, for the last few regions that were asked for.
    int m_focus = -1;
    HeldInput m_input;
    bool m_usesPointer = false;

    QTimer m_timer;
    QElapsedTimer m_clock;
    double m_speed = 1;
    double m_due = 0; ///< Ticks that the clock has earned and that have not run yet.
    bool m_behind = false;

    bool m_breakOnBegin = false;
    bool m_breakOnEnd = false;
    QString m_breakReason;
};

} // namespace graze::ui
