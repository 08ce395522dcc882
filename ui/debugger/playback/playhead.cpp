#include "debugger/playback/playhead.h"

#include "analysis/contact_edges.h"
#include "geometry/assert.h"

#include <cmath>

namespace graze::ui {
namespace {

bool hasFiniteParts(Vec2 value) {
    return std::isfinite(value.x) && std::isfinite(value.y);
}

/// A game's body whose position is NaN or infinite is drawn at its last finite one. The audit reports it.
void makeDrawable(Frame& frame, const Frame& before) {
    for (BodyFrame& body : frame.bodies) {
        const BodyFrame* earlier = before.body(body.object);
        const Vec2 known = earlier != nullptr ? earlier->at : frame.scene->objects[body.object].shape.at;
        body.at = hasFiniteParts(body.at) ? body.at : (hasFiniteParts(known) ? known : Vec2{});
        body.velocity = hasFiniteParts(body.velocity) ? body.velocity : Vec2{};
        body.angle = std::isfinite(body.angle) ? body.angle : 0;
    }
}

} // namespace

std::unique_ptr<Recording> Playhead::load(std::unique_ptr<Recording> recording) {
    return std::exchange(m_recording, std::move(recording));
}

void Playhead::show(Frame frame) {
    if (m_recording && !m_recording->isEditable()) {
        makeDrawable(frame, m_frame);
    }
    m_before = std::exchange(m_frame, std::move(frame));
    m_isPlaceholder = false;
    m_details.clear();
    m_focus = -1;
    m_breakReason.clear();
}

void Playhead::showTick(Tick tick) {
    GRAZE_ASSERT(m_recording != nullptr);
    show(m_recording->frame(tick > firstTick() ? m_recording->tickBefore(tick) : tick));
    show(m_recording->frame(tick));
}

void Playhead::showNextTick() {
    GRAZE_ASSERT(m_frame.tick < lastTick());
    show(m_recording->frame(m_recording->tickAfter(m_frame.tick)));
}

void Playhead::showPlaceholder(std::vector<BodyFrame> places) {
    GRAZE_ASSERT(m_frame.tick == 0);
    if (std::ranges::equal(places, m_frame.bodies, {}, &BodyFrame::object, &BodyFrame::object)) {
        m_before.bodies = m_frame.bodies = std::move(places);
    }
    m_isPlaceholder = true;
}

const Detail& Playhead::detail(const Box& region) {
    constexpr std::size_t mostKept = 3;
    const auto known =
        std::ranges::find_if(m_details, [&](const Detail& kept) { return kept.region.contains(region); });
    if (known != m_details.end()) {
        return *known;
    }
    if (m_details.size() == mostKept) {
        m_details.pop_front();
    }
    return m_details.emplace_back(m_isPlaceholder ? Detail{} : workOutDetail(region));
}

Detail Playhead::workOutDetail(const Box& region) {
    std::optional<Detail> detail = m_recording->detail(m_frame.tick, region);
    if (!detail && run() == nullptr) {
        detail.emplace().region = region;
        detail->active = contactEdges(*m_recording->levelOf(m_frame), m_frame, region);
    }
    return std::move(detail).value_or(Detail{});
}

} // namespace graze::ui
