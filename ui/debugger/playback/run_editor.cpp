#include "debugger/playback/run_editor.h"

#include "document/bodies.h"
#include "geometry/assert.h"

#include <cmath>

namespace graze::ui {
namespace {

/// Swept bodies have no findings unless they start inside something, so a crowd of them is not worth auditing.
bool isWorthAuditing(std::span<const Body> bodies) {
    constexpr std::size_t mostAudited = 64;
    return bodies.size() <= mostAudited ||
           std::ranges::any_of(bodies, [](const Body& body) { return body.method != Method::Swept; });
}

} // namespace

std::optional<Vec2> spawnNear(const Level& level, int object, Vec2 centre) {
    const Vec2 wanted = centre - level.objects().hullOf(object).bounds().centre();
    Vec2 at{std::round(wanted.x), std::round(wanted.y)};
    bool walledIn = false;
    for (double rise = infinity; rise > 0 && !walledIn; at.y -= rise) {
        const Convex shape = level.objects().hullOf(object).firstPiece().movedBy(at);
        rise = 0;
        level.forStill(shape.bounds(), [&](const Obstacle& other) {
            if (other.surface->solid && !other.surface->oneWay && !level.tags().keepsApart(object, other.thing) &&
                overlaps(shape, other.shape)) {
                walledIn = walledIn || other.thing.isEdge();
                rise = std::max(rise, exitDistance(shape, upward, other.shape));
            }
        });
    }
    return walledIn ? std::nullopt : std::optional(at);
}

RunEditor::RunEditor(const Document& document, Playhead& playhead, Seeker& seeker, Surveyor& surveyor)
    : m_document(document), m_playhead(playhead), m_seeker(seeker), m_surveyor(surveyor) {
    connect(&document, &Document::levelChanged, this, &RunEditor::followEdit);
}

std::shared_ptr<const Level> RunEditor::levelToRun() const {
    const std::shared_ptr<const Level>& level = m_document.level();
    const std::optional<int> player = m_spawn ? level->scene().objects.find(m_spawn->first) : std::nullopt;
    if (!player) {
        return level;
    }
    Scene scene = level->scene();
    scene.objects.edit(*player).shape.at = m_spawn->second;
    return std::make_shared<Level>(std::move(scene), level.get());
}

void RunEditor::start(InputTrack inputs) {
    GRAZE_ASSERT(!m_document.isTrace());
    load(std::make_unique<Run>(levelToRun(), std::move(inputs)));
}

void RunEditor::reset() {
    m_spawn.reset();
    m_usesPointer = false;
}

void RunEditor::load(std::unique_ptr<Run> run) {
    const std::span<const Body> bodies = run->level()->bodies();
    m_usesPointer = std::ranges::any_of(bodies, readsPointer, &Body::motion);
    m_seeker.dropAll();
    m_playhead.load(std::move(run));
    m_playhead.showTick(0);
    m_surveyor.follow(m_playhead.recording(), isWorthAuditing(bodies), defaultAuditTolerance, selectedBody(m_document));
}

void RunEditor::redo(std::unique_ptr<Run> run) {
    const Tick wanted = std::min(m_seeker.tick(), run->lastTick());
    const std::unique_ptr<Recording> old = m_playhead.load(nullptr);
    std::vector<BodyFrame> places = m_playhead.frame().bodies;
    emit cut(0);
    load(std::move(run));
    m_playhead.showPlaceholder(std::move(places));
    m_seeker.seek(wanted);
    emit redone(static_cast<const Run&>(*old));
}

void RunEditor::followEdit(const SceneChange& change) {
    if (const Run* run = m_playhead.run(); run != nullptr && change.affectsRuns()) {
        redo(std::make_unique<Run>(levelToRun(), run->inputs()));
    }
}

void RunEditor::setInputs(InputTrack inputs) {
    if (const Run* run = m_playhead.run(); run != nullptr && inputs != run->inputs()) {
        auto next = std::make_unique<Run>(*run);
        next->setInputs(std::move(inputs));
        redo(std::move(next));
    }
}

void RunEditor::takeOver() {
    if (m_playhead.run() != nullptr && !m_seeker.isSeeking() && m_playhead.frame().tick < m_playhead.lastTick()) {
        emit takingOver();
        m_playhead.run()->cutAfter(m_playhead.frame().tick);
        m_surveyor.cutAfter(m_playhead.frame());
        emit cut(m_playhead.frame().tick);
    }
}

void RunEditor::record(const Input& held, bool stepping) {
    Run* run = m_playhead.run();
    GRAZE_ASSERT(run != nullptr);
    // A step with just the keys that were recorded leaves the future alone.
    if (held.keys != 0 && (!stepping || held.keys != run->inputs().at(m_playhead.frame().tick + 1).input.keys)) {
        takeOver();
    }
    if (m_playhead.isAtEnd()) {
        run->append(held);
    }
}

} // namespace graze::ui
