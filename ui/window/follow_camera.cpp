#include "window/follow_camera.h"

namespace graze::ui {
namespace {

constexpr double slack = 0.12; // the share of the view that the body may stray from its middle

/// The view's middle on one axis: near the body, showing no more than needed of what lies beyond the scene.
double middleFor(double middle, double body, double viewSize, double from, double to) {
    if (to - from <= viewSize) {
        const bool showsAll = middle - viewSize / 2 <= from && to <= middle + viewSize / 2;
        middle = showsAll ? middle : (from + to) / 2;
    } else {
        middle = std::clamp(middle, body - slack * viewSize, body + slack * viewSize);
        middle = std::clamp(middle, from + viewSize / 2, to - viewSize / 2);
    }
    return std::clamp(middle, body - viewSize / 2, body + viewSize / 2);
}

} // namespace

FollowCamera::FollowCamera(Document& document, Debugger& debugger, Canvas& canvas)
    : m_document(document), m_debugger(debugger), m_canvas(canvas) {
    connect(&debugger, &Debugger::frameChanged, this, &FollowCamera::follow);
}

/// A body that follows the pointer is never followed: the view would run away with it.
std::optional<Vec2> FollowCamera::subject(const Frame& frame) const {
    const std::span<const Body> bodies = m_document.level()->bodies();
    const std::vector<int>& selected = m_document.selection().objects;
    auto body = std::ranges::find_if(bodies, [&](const Body& b) {
        return isMover(b.motion) && selected.size() == 1 && b.object == selected.front();
    });
    body = body != bodies.end() ? body : std::ranges::find_if(bodies, isPlayer, &Body::motion);
    if (body == bodies.end() || m_debugger.usesPointer()) {
        return std::nullopt;
    }
    return body->boundsAt(frame.bodies[body - bodies.begin()].at).centre();
}

void FollowCamera::follow() {
    const Frame* frame = m_debugger.frame();
    if (frame == nullptr) {
        if (const std::optional<Camera> before = std::exchange(m_before, std::nullopt)) {
            m_canvas.lookAt(before->centre, before->zoom);
        }
        m_tick = -1;
        return;
    }
    if (m_tick < 0) {
        const Scene& scene = m_document.scene();
        m_extent = scene.world.bounds ? scene.world.bounds->box().grown(8) : Box::at({}).grown(infinity);
    }
    const std::optional<Vec2> body =
        std::exchange(m_tick, frame->tick) != frame->tick && enabled ? subject(*frame) : std::nullopt;
    const Camera camera = m_canvas.camera();
    const Vec2 size = camera.visible().size();
    const bool endless = m_extent.max.x == infinity;
    if (!body || (endless && !m_before && camera.visible(-camera.screen.y / 8).contains(Box::at(*body)))) {
        return;
    }
    const Vec2 middle{middleFor(camera.centre.x, body->x, size.x, m_extent.min.x, m_extent.max.x),
                      middleFor(camera.centre.y, body->y, size.y, m_extent.min.y, m_extent.max.y)};
    // By whole screen px, so that edges do not shimmer.
    const Vec2 shift{std::round((middle.x - camera.centre.x) * camera.zoom),
                     std::round((middle.y - camera.centre.y) * camera.zoom)};
    if (shift != Vec2{}) {
        m_before = m_before.value_or(camera);
        m_canvas.lookAt(camera.centre + shift / camera.zoom, camera.zoom);
    }
}

} // namespace graze::ui
