#include "debugger/debugger.h"

#include "analysis/placing.h"

// The debugger's recording: starting, redoing and closing it, and what it shows of one tick.

namespace graze::ui {
namespace {

/// Swept bodies have no findings unless they start inside something, so a crowd of them is not worth auditing.
constexpr std::size_t mostAudited = 64;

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

bool isFinite(Vec2 value) {
    return std::isfinite(value.x) && std::isfinite(value.y);
}

/// A game's body that has no place is drawn where it last had one. The audit tells of it.
void makeDrawable(Frame& frame, const Frame& before) {
    for (BodyFrame& body : frame.bodies) {
        const BodyFrame* earlier = before.body(body.object);
        const Vec2 known = earlier != nullptr ? earlier->at : frame.scene->objects[body.object].shape.at;
        body.at = isFinite(body.at) ? body.at : (isFinite(known) ? known : Vec2{});
        body.velocity = isFinite(body.velocity) ? body.velocity : Vec2{};
        body.angle = std::isfinite(body.angle) ? body.angle : 0;
    }
}

} // namespace

Debugger::Debugger(Document& document, Jobs& jobs)
    : m_document(document), m_breakpoints(document), m_surveyor(jobs), m_seeking(jobs), m_searching(jobs) {
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Debugger::playDueTicks);
    connect(&document, &Document::aboutToReset, this, &Debugger::close);
    connect(&document, &Document::sceneChanged, this, &Debugger::followEdit);
    connect(&document, &Document::selectionChanged, this, [this] { m_surveyor.setBody(selectedBody()); });
}

int Debugger::selectedBody() const {
    const std::vector<int>& selected = m_document.selection().objects;
    return selected.size() == 1 && m_document.level()->bodyOf(selected.front()) >= 0 ? selected.front() : -1;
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
    return m_details.emplace_back(m_standsIn ? Detail{} : m_recording->detail(m_frame.tick, region).value_or(Detail{}));
}

Box Debugger::reachOf(const BodyFrame& body) const {
    const Box box = boxOf(*m_document.level(), m_frame, body);
    const BodyFrame* before = m_before.body(body.object);
    return before != nullptr ? box.swept(before->at - body.at).grown(touchTolerance) : box;
}

const Contact* Debugger::focus() const {
    return m_recording && m_focus >= 0 ? &m_frame.contacts[m_focus] : nullptr;
}

void Debugger::setFocus(int contact) {
    contact = contact < std::ssize(m_frame.contacts) ? contact : -1;
    if (std::exchange(m_focus, contact) != contact) {
        emit frameChanged();
    }
}

void Debugger::show(Frame frame) {
    if (m_recording && !m_recording->isEditable()) {
        makeDrawable(frame, m_frame);
    }
    m_before = std::exchange(m_frame, std::move(frame));
    m_standsIn = false;
    m_details.clear();
    m_focus = -1;
    m_breakReason.clear();
}

/// Views draw a frame over the document's level, so a trace's must be there first.
void Debugger::announce() {
    if (m_recording && !m_recording->isEditable()) {
        m_document.showRecorded(m_recording->levelOf(m_frame));
    }
    emit frameChanged();
}

std::shared_ptr<const Level> Debugger::levelToRun() const {
    const std::shared_ptr<const Level>& level = m_document.level();
    const std::optional<int> player = m_startedAt ? level->scene().objects.find(m_startedAt->first) : std::nullopt;
    if (!player) {
        return level;
    }
    Scene scene = level->scene();
    scene.objects.edit(*player).shape.at = m_startedAt->second;
    return std::make_shared<Level>(std::move(scene), level.get());
}

void Debugger::adopt(std::unique_ptr<Run> run) {
    const std::span<const Body> bodies = run->level()->bodies();
    m_usesPointer = std::ranges::count(bodies, MotionKind::Pointer, &Body::motion) > 0;
    const bool audits = bodies.size() <= mostAudited ||
                        std::ranges::any_of(bodies, [](const Body& body) { return body.method != Method::Swept; });
    m_seeking.drop();
    m_searching.drop();
    m_frame = run->frame(0);
    m_recording = std::move(run);
    show(m_frame);
    m_surveyor.follow(m_recording.get(), audits, defaultAuditTolerance, selectedBody());
}

/// Does nothing if there is a recording already.
void Debugger::start(InputTrack inputs) {
    m_document.cancelGesture();
    if (!m_recording && !m_document.isRecorded()) {
        m_input.forgetPointer();
        adopt(std::make_unique<Run>(levelToRun(), std::move(inputs)));
    }
}

void Debugger::close() {
    if (m_recording) {
        m_seeking.drop();
        m_searching.drop();
        const std::unique_ptr<Recording> old = std::move(m_recording);
        m_startedAt.reset();
        m_pausesAtEnd = m_live = m_usesPointer = false;
        m_tickRate = ticksPerSecond;
        m_input.unlatchAll();
        show({});
        emit closed();
        setMode(Mode::Edit);
        m_surveyor.follow(nullptr, false, defaultAuditTolerance, -1);
    }
}

void Debugger::stop() {
    m_document.isRecorded() ? seek(firstTick()) : close();
}

void Debugger::redo(std::unique_ptr<Run> run) {
    const Tick wanted = std::min(tick(), run->lastTick());
    const std::unique_ptr<Recording> old = std::move(m_recording);
    std::vector<BodyFrame> places = std::move(m_frame.bodies);
    emit cut(0);
    adopt(std::move(run));
    // Until the new frame is worked out, the bodies stay where they were.
    if (std::ranges::equal(places, m_frame.bodies, {}, &BodyFrame::object, &BodyFrame::object)) {
        m_before.bodies = m_frame.bodies = std::move(places);
    }
    m_standsIn = true;
    goTo(wanted);
    emit redone(static_cast<const Run&>(*old));
}

void Debugger::followEdit(const SceneChange& change) {
    if (run() != nullptr && change.affectsRuns()) {
        redo(std::make_unique<Run>(levelToRun(), run()->inputs()));
    }
}

void Debugger::setInputs(InputTrack inputs) {
    if (run() != nullptr && inputs != run()->inputs()) {
        auto next = std::make_unique<Run>(*run());
        next->setInputs(std::move(inputs));
        redo(std::move(next));
    }
}

void Debugger::replay(InputTrack inputs, Tick tick) {
    if (!m_document.isRecorded()) {
        close();
        start(std::move(inputs));
        seek(tick);
    }
}

bool Debugger::playFrom(int object, Vec2 centre) {
    const Level& level = *m_document.level();
    const Vec2 wanted = centre - level.objects().hullOf(object).bounds().centre();
    const std::optional<Vec2> at = freePlaceAbove(level, object, {std::round(wanted.x), std::round(wanted.y)});
    if (at) {
        close();
        m_startedAt.emplace(level.scene().objects[object].id, *at);
        play();
    }
    return at.has_value();
}

void Debugger::showTrace(std::unique_ptr<Recording> trace, double tolerance, double tickRate) {
    close();
    m_tickRate = tickRate;
    m_recording = std::move(trace);
    showTick(firstTick());
    m_document.showRecorded(m_recording->levelOf(m_frame));
    m_surveyor.follow(m_recording.get(), true, tolerance, selectedBody());
    setMode(Mode::Paused);
}

void Debugger::extendTrace(std::unique_ptr<Recording> trace) {
    m_recording = std::move(trace);
    m_surveyor.followOn(*m_recording);
    emit frameChanged();
}

void Debugger::setLive(bool live) {
    m_live = live;
    m_keepsUp = live && m_mode == Mode::Playing;
    emit frameChanged();
}

} // namespace graze::ui
