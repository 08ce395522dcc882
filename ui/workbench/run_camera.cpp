#include "workbench/run_camera.h"
#include "analysis/placing.h"

namespace graze::ui {
namespace {

constexpr double deadZone = 0.12; // the share of the view that the body may stray from its middle

/// The view's middle on one axis: near the body, showing no more than needed of what lies beyond the scene.
double middleFor(double middle, double body, double viewSize, double from, double to) {
    if (to - from <= viewSize) {
        const bool showsAll = middle - viewSize / 2 <= from && to <= middle + viewSize / 2;
        middle = showsAll ? middle : (from + to) / 2;
    } else {
        middle = std::clamp(middle, body - deadZone * viewSize, body + deadZone * viewSize);
        middle = std::clamp(middle, from + viewSize / 2, to - viewSize / 2);
    }
    return std::clamp(middle, body - viewSize / 2, body + viewSize / 2);
}

} // namespace

RunCamera::RunCamera(const Document& document, const Debugger& debugger, const Explainer& explainer, Canvas& canvas)
    : m_document(document), m_debugger(debugger), m_explainer(explainer), m_canvas(canvas) {
    connect(&debugger, &Debugger::frameChanged, this, [this] {
        followBody();
        revealBreak();
    });
    connect(&explainer, &Explainer::entered, this, &RunCamera::enterTick);
    // Queued, so that it comes after the view has followed the body to that tick.
    connect(&explainer, &Explainer::studied, this, &RunCamera::showFinding, Qt::QueuedConnection);
    // Queued, because going on into the next tick leaves this one for a moment.
    connect(&explainer, &Explainer::changed, this, &RunCamera::leaveTick, Qt::QueuedConnection);
    connect(&document, &Document::wasReset, this, [this] { m_beforeTick.reset(); });
}

void RunCamera::revealBreak() {
    if (const Contact* focus = m_debugger.focus(); focus != nullptr && !m_debugger.breakReason().isEmpty()) {
        m_canvas.reveal(focus->point);
    }
}

/// The steps of a tick are a few px long, and can be told apart only from close by.
void RunCamera::enterTick(const Box& region) {
    Camera close = m_canvas.camera();
    close.fit(region, std::min(close.screen.x, close.screen.y) * 0.3);
    if (close.zoom > 1.5 * m_canvas.camera().zoom || !m_canvas.camera().visible(-40).contains(region)) {
        m_beforeTick = m_canvas.camera();
        m_canvas.lookAt(close.centre, close.zoom);
    }
}

void RunCamera::showFinding(const Box& region) {
    constexpr double leastSize = 24; // px, so that a speck has some of the level round it
    Camera close = m_canvas.camera();
    m_beforeRun = m_beforeRun.value_or(close);
    close.fit(region.joined(Box::at(region.centre()).grown(leastSize / 2)),
              std::min(close.screen.x, close.screen.y) * 0.25);
    m_canvas.lookAt(close.centre, close.zoom);
}

void RunCamera::leaveTick() {
    if (m_beforeTick && !m_explainer.isInside()) {
        m_canvas.lookAt(m_beforeTick->centre, m_beforeTick->zoom);
        m_beforeTick.reset();
    }
}

/// A body that follows the pointer is never followed: the view would run away with it.
std::optional<Vec2> RunCamera::subject(const Frame& frame) const {
    const std::span<const Body> bodies = m_document.level()->bodies();
    const std::vector<int>& selected = m_document.selection().objects;
    auto body = std::ranges::find_if(bodies, [&](const Body& b) {
        return isMover(b.motion) && selected.size() == 1 && b.object == selected.front();
    });
    body = body != bodies.end() ? body : std::ranges::find(bodies, leadingBody(frame), &Body::object);
    const bool isChosen =
        body != bodies.end() &&
        (isPlayer(body->motion) || (isMover(body->motion) && m_document.selection().contains(body->object)));
    if (!isChosen || m_debugger.usesPointer()) {
        return std::nullopt;
    }
    return body->boundsAt(frame.bodies[body - bodies.begin()].at).centre();
}

void RunCamera::followBody() {
    const Frame* frame = m_debugger.frame();
    if (frame == nullptr) {
        if (const std::optional<Camera> before = std::exchange(m_beforeRun, std::nullopt)) {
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
        std::exchange(m_tick, frame->tick) != frame->tick && m_following ? subject(*frame) : std::nullopt;
    const Camera camera = m_canvas.camera();
    const Vec2 size = camera.visible().size();
    const bool endless = m_extent.max.x == infinity;
    if (!body || (endless && !m_beforeRun && camera.visible(-camera.screen.y / 8).contains(Box::at(*body)))) {
        return;
    }
    const Vec2 middle{middleFor(camera.centre.x, body->x, size.x, m_extent.min.x, m_extent.max.x),
                      middleFor(camera.centre.y, body->y, size.y, m_extent.min.y, m_extent.max.y)};
    // By whole screen px, so that edges do not shimmer.
    const Vec2 shift{std::round((middle.x - camera.centre.x) * camera.zoom),
                     std::round((middle.y - camera.centre.y) * camera.zoom)};
    if (shift != Vec2{}) {
        m_beforeRun = m_beforeRun.value_or(camera);
        m_canvas.lookAt(camera.centre + shift / camera.zoom, camera.zoom);
    }
}

} // namespace graze::ui
