#include "debugger/debugger.h"

#include "analysis/contact_changes.h"
#include "analysis/placing.h"
#include "document/bodies.h"

namespace graze::ui {
namespace {

/// The index of the first contact of `body` that begins in `now`, or -1. A `body` of -1 stands for any.
int firstBegun(const Frame& before, const Frame& now, int body) {
    const std::vector<const Contact*> begun = begunContacts(before, now);
    const auto found = std::ranges::find_if(begun, [body](const Contact* own) { return concerns(*own, body); });
    return found != begun.end() ? static_cast<int>(*found - now.contacts.data()) : -1;
}

} // namespace

Debugger::Debugger(Document& document, Jobs& jobs)
    : m_document(document),
      m_breakpoints(document),
      m_surveyor(jobs),
      m_seeker(m_playhead, jobs),
      m_runEditor(document, m_playhead, m_seeker, m_surveyor),
      m_traceFeed(document, m_playhead, m_clock, m_surveyor) {
    connect(&document, &Document::aboutToReset, this, &Debugger::close);
    connect(&document, &Document::wasReset, this, [this] {
        m_surveyor.setHeaderIgnores({});
        m_surveyor.setIgnores({});
    });
    connect(&document, &Document::selectionChanged, this, [this] { m_surveyor.setBody(selectedBody(m_document)); });
    connect(&m_clock, &PlaybackClock::batchWanted, this, &Debugger::playBatch);
    connect(&m_seeker, &Seeker::departed, this, &Debugger::notify);
    connect(&m_seeker, &Seeker::arrived, this, &Debugger::announceFrame);
    connect(&m_seeker, &Seeker::cancelled, this, [this] { setMode(Mode::Paused); });
    connect(&m_seeker, &Seeker::foundNothing, this, &Debugger::noticed);
    connect(&m_runEditor, &RunEditor::takingOver, this, [this] { m_pausesAtEnd = false; });
    connect(&m_runEditor, &RunEditor::cut, this, &Debugger::cut);
    connect(&m_traceFeed, &TraceFeed::changed, this, &Debugger::notify);
}

Box Debugger::reachOf(const BodyFrame& body) const {
    const Box box = boxOf(*m_document.level(), m_playhead.frame(), body);
    const BodyFrame* before = frameBefore().body(body.object);
    return before != nullptr ? box.swept(before->at - body.at).grown(touchTolerance) : box;
}

const Contact* Debugger::focus() const {
    return hasRecording() && m_playhead.focus() >= 0 ? &m_playhead.frame().contacts[m_playhead.focus()] : nullptr;
}

void Debugger::setFocus(int contact) {
    const int before = m_playhead.focus();
    m_playhead.setFocus(contact);
    if (m_playhead.focus() != before) {
        notify();
    }
}

void Debugger::announceFrame() {
    m_traceFeed.showLevel();
    notify();
}

void Debugger::notify() {
    emit playheadMoved();
    emit frameChanged();
}

void Debugger::setMode(Mode mode) {
    mode = hasRecording() ? mode : Mode::Edit; // A live trace may have no frame yet.
    if (mode == Mode::Playing) {
        m_clock.start();
    } else {
        m_clock.stop();
        m_traceFeed.setTailing(false);
    }
    if (std::exchange(m_mode, mode) != mode) {
        emit modeChanged();
    }
    announceFrame();
}

void Debugger::ensureRecording(InputTrack inputs) {
    m_document.cancelGesture();
    if (!hasRecording() && !m_document.isTrace()) {
        m_input.forgetPointer();
        m_runEditor.start(std::move(inputs));
    }
}

void Debugger::close() {
    if (!hasRecording()) {
        return;
    }
    m_seeker.dropAll();
    const std::unique_ptr<Recording> old = m_playhead.load(nullptr); // The surveyor points to it until the last line.
    m_playhead.clear();
    m_runEditor.reset();
    m_traceFeed.reset();
    m_pausesAtEnd = false;
    m_input.unlatchAll();
    emit closed();
    setMode(Mode::Edit);
    m_surveyor.follow(nullptr, false, defaultAuditTolerance, -1);
}

void Debugger::replay(InputTrack inputs, Tick tick) {
    if (!m_document.isTrace()) {
        close();
        ensureRecording(std::move(inputs));
        seek(tick);
    }
}

void Debugger::showTrace(std::unique_ptr<Recording> trace, double tolerance, double tickRate) {
    close();
    m_traceFeed.start(std::move(trace), tolerance, tickRate);
    setMode(Mode::Paused);
}

void Debugger::play() {
    ensureRecording();
    m_seeker.dropSearch();
    m_input.forgetTaps();
    m_playhead.setBreakReason({});
    if (m_document.isTrace() && hasRecording() && !isLive() && tick() == lastTick()) {
        m_playhead.showTick(firstTick());
    }
    setMode(Mode::Playing);
}

bool Debugger::playFrom(int object, Vec2 centre) {
    const std::optional<Vec2> at = spawnNear(*m_document.level(), object, centre);
    if (at) {
        close();
        m_runEditor.setSpawn(m_document.scene().objects[object].id, *at);
        play();
    }
    return at.has_value();
}

void Debugger::playToTheEnd() {
    m_pausesAtEnd = tick() < lastTick();
    m_pausesAtEnd ? play() : pause();
}

void Debugger::pause() {
    ensureRecording();
    setMode(Mode::Paused);
}

void Debugger::stop() {
    m_document.isTrace() ? seek(firstTick()) : close();
}

void Debugger::toggleLatch(Key key) {
    m_input.toggleLatch(key);
    pause();
}

void Debugger::step() {
    ensureRecording();
    m_seeker.dropSearch();
    m_input.forgetTaps();
    if (isSeeking()) {
        seek(tick() + 1);
    } else if (run() != nullptr || tick() < lastTick()) {
        advance(true);
    }
    setMode(Mode::Paused);
}

void Debugger::stepBack() {
    if (hasRecording()) {
        seek(tick() > firstTick() ? m_playhead.recording()->tickBefore(tick()) : firstTick());
    }
}

void Debugger::seek(Tick tick, int contact) {
    if (hasRecording()) {
        m_seeker.dropSearch();
        setMode(Mode::Paused);
        m_seeker.seek(tick, [this, contact] { m_playhead.setFocus(contact); });
    }
}

void Debugger::search(bool forward, MomentTest test, const Seeker::OnArrival& onArrival, const QString& notFound) {
    if (hasRecording()) {
        setMode(Mode::Paused);
        m_seeker.search(forward, std::move(test), onArrival, notFound);
    }
}

void Debugger::findContact(bool forward) {
    const int body = selectedBody(m_document);
    const auto begins = [body](const Moment& moment) { return firstBegun(moment.before, moment.now, body) >= 0; };
    const auto focusIt = [this, body] { m_playhead.setFocus(firstBegun(frameBefore(), m_playhead.frame(), body)); };
    search(forward, begins, focusIt,
           forward ? tr("No contact begins later in the recording.")
                   : tr("No contact begins earlier in the recording."));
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
    const auto noteReason = [this] { checkBreakpoints(); };
    search(false, breaks, noteReason, tr("No breakpoint matches earlier in the recording."));
}

bool Debugger::checkBreakpoints() {
    const Frame& now = m_playhead.frame();
    const Moment moment{frameBefore(), now, findingsKnownAt(m_surveyor.survey().known(), now.tick)};
    const std::optional<Break> found = m_breakpoints.rule().check(moment, firstTick());
    if (found) {
        m_playhead.setBreakReason(found->reason);
        m_playhead.setFocus(found->contact >= 0 ? found->contact : m_playhead.focus());
    }
    return found.has_value();
}

bool Debugger::advance(bool stepping) {
    if (run() != nullptr) {
        m_pausesAtEnd = m_pausesAtEnd && !m_playhead.isAtEnd();
        m_runEditor.record(m_input.takeForTick(stepping), stepping);
    }
    m_playhead.showNextTick();
    const Frame& now = m_playhead.frame();
    if (run() != nullptr) {
        m_surveyor.add(now);
    }
    if (now.input.pointer) {
        m_input.point(*now.input.pointer);
    }
    const TickNews news{frameBefore(), now, begunContacts(frameBefore(), now)};
    if (!news.begun.empty()) {
        m_playhead.setFocus(static_cast<int>(news.begun.front() - now.contacts.data()));
    }
    emit ticked(news);
    if (!checkBreakpoints() && m_playhead.isAtEnd() && (m_pausesAtEnd || (m_document.isTrace() && !isLive()))) {
        m_playhead.setBreakReason(m_pausesAtEnd ? tr("the end of the inputs") : tr("the end of the trace"));
    }
    return !breakReason().isEmpty();
}

/// In a trace, a tick is due only once it is there, and has been audited if a breakpoint asks for that.
bool Debugger::canAdvance() const {
    if (isSeeking() || (m_document.isTrace() && m_playhead.isAtEnd())) {
        return false;
    }
    return !m_surveyor.isBusyWith(m_playhead.frame().tick + 1) ||
           std::ranges::none_of(m_breakpoints.rule().queries, &Query::needsFindings);
}

void Debugger::playBatch() {
    m_clock.beginBatch(canAdvance() && !m_traceFeed.isTailing());
    const Tick before = m_playhead.frame().tick;
    while ((m_clock.isTickDue() || m_traceFeed.isTailing()) && canAdvance() && m_clock.hasTimeLeft()) {
        m_clock.countTick();
        if (advance(false)) {
            pause();
            return;
        }
    }
    if (m_document.isTrace() && m_playhead.isAtEnd()) {
        isLive() ? m_traceFeed.setTailing(true) : pause();
    }
    if (m_playhead.frame().tick != before) {
        m_playhead.setFocus(-1); // While playing, a highlight would only flicker.
        announceFrame();
    }
}

} // namespace graze::ui
