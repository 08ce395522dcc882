#include "debugger/debugger.h"

#include "analysis/contact_changes.h"

// How the debugger moves in time.

namespace graze::ui {
namespace {

constexpr int timerInterval = 8;    // ms; half a tick, so that ticks come evenly
constexpr qint64 workBudget = 20;   // ms of simulation before the window gets its turn
constexpr double longestLag = 0.2;  // s that is made up for; more is dropped
constexpr Tick mostAtOnce = 10'000; // ticks times bodies of a seek that needs no worker
constexpr int patience = 30;        // ms that the window waits for a worker

int firstBegun(const Frame& before, const Frame& now, int body) {
    const std::vector<const Contact*> begun = begunContacts(before, now);
    const auto found = std::ranges::find_if(begun, [body](const Contact* own) { return concerns(*own, body); });
    return found != begun.end() ? static_cast<int>(*found - now.contacts.data()) : -1;
}

} // namespace

void Debugger::setMode(Mode mode) {
    mode = m_recording ? mode : Mode::Edit; // A live trace may have no frame yet.
    m_behind = false;
    if (mode == Mode::Playing) {
        m_due = 0;
        m_clock.start();
        m_timer.start(timerInterval);
    } else {
        m_timer.stop();
        m_keepsUp = false;
    }
    if (std::exchange(m_mode, mode) != mode) {
        emit modeChanged();
    }
    announce();
}

void Debugger::play() {
    start();
    m_searching.drop();
    m_input.forgetTaps();
    m_breakReason.clear();
    if (m_recording && run() == nullptr && !m_live && tick() == lastTick()) {
        showTick(firstTick());
    }
    setMode(Mode::Playing);
}

void Debugger::playToTheEnd() {
    m_pausesAtEnd = tick() < lastTick();
    m_pausesAtEnd ? play() : pause();
}

void Debugger::pause() {
    start();
    setMode(Mode::Paused);
}

void Debugger::step() {
    start();
    m_searching.drop();
    m_input.forgetTaps();
    if (isSeeking()) {
        seek(tick() + 1);
    } else if (run() != nullptr || tick() < lastTick()) {
        advance(true);
    }
    setMode(Mode::Paused);
}

void Debugger::stepBack() {
    if (m_recording) {
        seek(tick() > firstTick() ? m_recording->tickBefore(tick()) : firstTick());
    }
}

void Debugger::seek(Tick tick, int contact) {
    if (m_recording) {
        m_searching.drop();
        setMode(Mode::Paused);
        goTo(tick, [this, contact] { setFocus(contact); });
    }
}

void Debugger::showTick(Tick tick) {
    show(m_recording->frame(tick > firstTick() ? m_recording->tickBefore(tick) : tick));
    show(m_recording->frame(tick));
}

void Debugger::goTo(Tick tick, const std::function<void()>& arrived) {
    m_seeking.drop();
    m_wanted = m_recording->tickBefore(std::clamp(tick, firstTick(), lastTick()) + 1);
    const auto arrive = [this, arrived] {
        showTick(m_wanted);
        if (arrived) {
            arrived();
        }
        announce();
    };
    const Tick before = std::max<Tick>(m_wanted - 1, 0);
    if (run() == nullptr || run()->ticksToReach(before) <= mostAtOnce / std::max<Tick>(1, std::ssize(m_frame.bodies))) {
        arrive();
        return;
    }
    const auto work = [copy = std::make_shared<Run>(*run()), before](const Progress& progress) {
        copy->prepare(before, progress);
        return copy;
    };
    const auto done = [this, arrive](const std::shared_ptr<Run>& copy) {
        if (!m_seeking.wasStopped()) {
            ownRun()->goOnFrom(std::move(*copy));
            arrive();
            return;
        }
        ownRun()->learnFrom(*copy);
        if (m_standsIn) {
            showTick(0);
        }
        setMode(Mode::Paused);
    };
    m_seeking.start(tr("Going to tick %1").arg(m_wanted), work, done, patience);
    if (isSeeking()) {
        emit frameChanged();
    }
}

void Debugger::search(const QString& none, bool forward, MomentTest test, const std::function<void()>& arrived) {
    if (!m_recording) {
        return;
    }
    setMode(Mode::Paused);
    auto work = [copy = m_recording->fork(), from = tick(), forward, test = std::move(test)](const Progress& progress) {
        return forward ? findAfter(*copy, from, test, progress) : findBefore(*copy, from, test, progress);
    };
    const auto done = [this, none, arrived](std::optional<Tick> found) {
        if (found) {
            goTo(*found, arrived);
        } else if (!m_searching.wasStopped()) {
            emit noticed(none);
        }
    };
    m_searching.start(tr("Searching the run"), std::move(work), done, patience);
}

void Debugger::findContact(bool forward) {
    const int body = selectedBody();
    search(
        forward ? tr("No contact begins later in the recording.") : tr("No contact begins earlier in the recording."),
        forward, [body](const Moment& moment) { return firstBegun(moment.before, moment.now, body) >= 0; },
        [this, body] { m_focus = firstBegun(m_before, m_frame, body); });
}

void Debugger::runBackward() {
    if (m_breakpoints.rule().isEmpty()) {
        emit noticed(tr("There is no breakpoint to run back to. Add one, or turn on Break on contact."));
        return;
    }
    const auto breaks = [rule = m_breakpoints.rule(), known = m_surveyor.survey().known(),
                         first = firstTick()](const Moment& moment) {
        return rule.check({moment.before, moment.now, findingsKnownAt(known, moment.now.tick)}, first).has_value();
    };
    search(tr("No breakpoint matches earlier in the recording."), false, breaks, [this] { breaksHere(); });
}

bool Debugger::breaksHere() {
    const Moment moment{m_before, m_frame, findingsKnownAt(m_surveyor.survey().known(), m_frame.tick)};
    const std::optional<Break> found = m_breakpoints.rule().check(moment, firstTick());
    if (found) {
        m_breakReason = found->reason;
        m_focus = found->contact >= 0 ? found->contact : m_focus;
    }
    return found.has_value();
}

void Debugger::takeOver() {
    if (run() != nullptr && !isSeeking() && m_frame.tick < lastTick()) {
        emit takingOver();
        m_pausesAtEnd = false;
        ownRun()->cutAfter(m_frame.tick);
        m_surveyor.cutAfter(m_frame);
        emit cut(m_frame.tick);
    }
}

bool Debugger::advance(bool stepping) {
    if (Run* own = ownRun()) {
        const Input held = m_input.takeForTick(stepping);
        // A step with just the keys that were recorded leaves the future alone.
        if (held.keys != 0 && (!stepping || held.keys != own->inputs().at(m_frame.tick + 1).input.keys)) {
            takeOver();
        }
        if (m_frame.tick == lastTick()) {
            m_pausesAtEnd = false;
            own->append(held);
        }
    }
    show(m_recording->frame(m_recording->tickAfter(m_frame.tick)));
    if (run() != nullptr) {
        m_surveyor.add(m_frame);
    }
    if (m_frame.input.pointer) {
        m_input.point(*m_frame.input.pointer);
    }
    const TickNews news{m_before, m_frame, begunContacts(m_before, m_frame)};
    if (!news.begun.empty()) {
        m_focus = static_cast<int>(news.begun.front() - m_frame.contacts.data());
    }
    emit ticked(news);
    if (breaksHere()) {
        return true;
    }
    if (m_frame.tick == lastTick() && (m_pausesAtEnd || (run() == nullptr && !m_live))) {
        m_breakReason = m_pausesAtEnd ? tr("the end of the inputs") : tr("the end of the trace");
    }
    return !m_breakReason.isEmpty();
}

/// In a trace, a tick is due only once it is there, and has been audited if a breakpoint asks for that.
bool Debugger::canAdvance() const {
    if (isSeeking() || (run() == nullptr && m_frame.tick == lastTick())) {
        return false;
    }
    return !m_surveyor.isBusyWith(m_frame.tick + 1) ||
           std::ranges::none_of(m_breakpoints.rule().queries, &Query::needsFindings);
}

void Debugger::playDueTicks() {
    const double rate = m_tickRate * m_speed;
    m_due += static_cast<double>(m_clock.nsecsElapsed()) * 1e-9 * rate;
    m_clock.start();
    const double mostDue = std::max(2.0, longestLag * rate);
    m_behind = canAdvance() && !m_keepsUp && (m_due > mostDue || (m_behind && m_due >= mostDue / 2));
    m_due = std::min(m_due, mostDue);
    const Tick before = m_frame.tick;
    while ((m_due >= 1 || m_keepsUp) && canAdvance() && m_clock.elapsed() < workBudget) {
        m_due = std::max(0.0, m_due - 1);
        if (advance(false)) {
            pause();
            return;
        }
    }
    if (run() == nullptr && m_frame.tick == lastTick()) {
        m_keepsUp = m_live;
        if (!m_live) {
            pause();
        }
    }
    if (m_frame.tick != before) {
        m_focus = -1; // It would only flicker past.
        announce();
    }
}

} // namespace graze::ui
