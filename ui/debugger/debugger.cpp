#include "debugger/debugger.h"

#include "analysis/contact_changes.h"
#include "debugger/run_memory.h"
#include "debugger/wording.h"

namespace graze::ui {
namespace {

constexpr int timerInterval = 8;   // ms; half a tick, so that ticks come evenly
constexpr qint64 workBudget = 20;  // ms of simulation before the window gets its turn
constexpr double longestLag = 0.2; // s that is made up for; more is dropped

/// None if a solid world edge comes first.
std::optional<Vec2> freePlaceAbove(const Level& level, int player, Vec2 at) {
    bool walledIn = false;
    for (double rise = infinity; rise > 0 && !walledIn; at.y -= rise) {
        const Convex shape = level.objects().hullOf(player).firstPiece().movedBy(at);
        rise = 0;
        level.forStill(shape.bounds(), [&](const Obstacle& other) {
            if (other.surface->solid && !other.surface->oneWay && !level.tags().keepsApart(player, other.thing) &&
                overlaps(shape, other.shape)) {
                walledIn = walledIn || other.thing.isEdge();
                rise = std::max(rise, exitDistance(shape, upward, other.shape));
            }
        });
    }
    return walledIn ? std::nullopt : std::optional(at);
}

} // namespace

Debugger::Debugger(Document& document) : m_document(document) {
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.setInterval(timerInterval);
    connect(&m_timer, &QTimer::timeout, this, &Debugger::playDueTicks);
    connect(&document, &Document::sceneChanged, this, &Debugger::stop);
}

const Detail& Debugger::detail(const Box& region) {
    constexpr std::size_t mostKept = 3;
    const auto known =
        std::ranges::find_if(m_details, [&](const Detail& kept) { return kept.region.contains(region); });
    if (known != m_details.end()) {
        return *known;
    }
    if (m_details.size() == mostKept) {
        m_details.pop_front();
    }
    return m_details.emplace_back(m_run->detail(m_frame.tick, region).value_or(Detail{}));
}

const Detail& Debugger::detailOf(int object) {
    return detail(reachOf(m_run->level().bodyOf(object)));
}

Box Debugger::reachOf(std::size_t body) const {
    const Body& own = m_run->level().bodies()[body];
    return own.boundsAt(m_before.bodies[body].at).joined(own.boundsAt(m_frame.bodies[body].at));
}

const Contact* Debugger::focus() const {
    return m_run && m_focus >= 0 ? &m_frame.contacts[m_focus] : nullptr;
}

void Debugger::setFocus(int contact) {
    contact = contact < std::ssize(m_frame.contacts) ? contact : -1;
    if (std::exchange(m_focus, contact) != contact) {
        emit frameChanged();
    }
}

/// Does nothing if a run is on already.
void Debugger::start(std::shared_ptr<const Level> level) {
    if (m_run) {
        return;
    }
    m_usesPointer = std::ranges::count(level->bodies(), MotionKind::Pointer, &Body::motion) > 0;
    m_run = std::make_unique<Run>(std::move(level));
    m_input.forgetPointer();
    m_frame = m_run->frame(0);
    show(m_frame);
}

void Debugger::setMode(Mode mode) {
    m_behind = false;
    if (mode == Mode::Playing) {
        m_due = 0;
        m_clock.start();
        m_timer.start();
    } else {
        m_timer.stop();
    }
    if (std::exchange(m_mode, mode) != mode) {
        emit modeChanged();
    }
    emit frameChanged();
}

void Debugger::show(Frame frame) {
    m_before = std::exchange(m_frame, std::move(frame));
    m_details.clear();
    m_focus = -1;
    m_breakReason.clear();
}

void Debugger::play() {
    m_document.cancelGesture();
    start(m_document.level());
    m_input.forgetTaps();
    m_breakReason.clear();
    setMode(Mode::Playing);
}

bool Debugger::playFrom(int object, Vec2 centre) {
    const Level& level = *m_document.level();
    const Vec2 wanted = centre - level.objects().hullOf(object).bounds().centre();
    const std::optional<Vec2> at = freePlaceAbove(level, object, {std::round(wanted.x), std::round(wanted.y)});
    if (at) {
        stop();
        Scene scene = level.scene();
        scene.objects.edit(object).shape.at = *at;
        start(std::make_shared<Level>(std::move(scene), &level));
        play();
    }
    return at.has_value();
}

void Debugger::pause() {
    if (m_run) {
        setMode(Mode::Paused);
    }
}

void Debugger::stop() {
    if (m_run) {
        m_run.reset();
        show({});
        emit cut(0);
        setMode(Mode::Edit);
    }
}

void Debugger::step() {
    m_document.cancelGesture();
    start(m_document.level());
    m_input.forgetTaps();
    advance();
    setMode(Mode::Paused);
}

void Debugger::stepBack() {
    seek(m_frame.tick - 1);
}

void Debugger::seek(Tick tick) {
    if (m_run) {
        tick = std::clamp<Tick>(tick, 0, m_run->lastTick());
        m_frame = m_run->frame(std::max<Tick>(tick - 1, 0));
        show(m_run->frame(tick));
        setMode(Mode::Paused);
    }
}

void Debugger::takeOver() {
    if (m_run && m_frame.tick < m_run->lastTick()) {
        m_run->cutAfter(m_frame.tick);
        emit cut(m_frame.tick);
    }
}

bool Debugger::advance() {
    if (m_input.holdsAnyKey()) {
        takeOver();
    }
    const bool replayed = m_frame.tick < m_run->lastTick();
    if (!replayed) {
        m_run->append(m_input.takeForTick());
    }
    show(m_run->frame(m_frame.tick + 1));
    if (replayed && m_frame.input.pointer) {
        m_input.point(*m_frame.input.pointer);
    }
    TickNews news{m_before, m_frame, begunContacts(m_before, m_frame), endedContacts(m_before, m_frame), replayed};
    // The floor that a platformer starts on is new to the trace, but nothing has hit it.
    std::erase_if(news.begun, [&](const Contact* contact) {
        return isResting(m_frame, *contact) && m_before.body(contact->a)->grounded == true;
    });
    if (!news.begun.empty()) {
        m_focus = static_cast<int>(news.begun.front() - m_frame.contacts.data());
    }
    emit ticked(news);
    return breaksAt(news);
}

bool Debugger::breaksAt(const TickNews& news) {
    if (m_breakOnBegin && !news.begun.empty()) {
        m_breakReason = beginningOf(*m_frame.scene, *news.begun.front());
    } else if (m_breakOnEnd && !news.ended.empty()) {
        m_breakReason = endOf(*news.before.scene, *news.ended.front());
    }
    return !m_breakReason.isEmpty();
}

void Debugger::playDueTicks() {
    const double rate = ticksPerSecond * m_speed;
    m_due += static_cast<double>(m_clock.nsecsElapsed()) * 1e-9 * rate;
    m_clock.start();
    const double mostDue = std::max(2.0, longestLag * rate);
    m_behind = m_due > mostDue || (m_behind && m_due >= mostDue / 2);
    m_due = std::min(m_due, mostDue);
    if (m_due < 1) {
        return;
    }
    while (m_due >= 1 && m_clock.elapsed() < workBudget) {
        m_due -= 1;
        if (advance()) {
            pause();
            return;
        }
    }
    m_focus = -1; // It would only flicker past.
    emit frameChanged();
}

} // namespace graze::ui
