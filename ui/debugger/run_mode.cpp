#include "debugger/run_mode.h"

#include "canvas/painting/annotations.h"
#include "common/theme.h"
#include "model/limits.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>

namespace graze::ui {
namespace {

constexpr int clickSource = -1;       // Qt's key codes are positive.
constexpr double crosshairReach = 12; // screen px
constexpr std::size_t crowd = 300;    // bodies in view, past which only the selection's edges are worked out

std::optional<Key> gameKey(int code) {
    for (const Key button : allKeys) {
        for (const char* name : bindingsOf(button)) {
            if (*name != '\0' && QKeySequence(QString::fromLatin1(name))[0].key() == code) {
                return button;
            }
        }
    }
    return std::nullopt;
}

bool isCommand(const QKeyEvent& event) {
    return event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
}

} // namespace

RunMode::RunMode(Document& document, Debugger& debugger, Explainer& explainer, const GhostKeeper& ghosts,
                 ToolBox& tools, const Camera& camera)
    : m_document(document),
      m_debugger(debugger),
      m_explainer(explainer),
      m_ghosts(ghosts),
      m_tools(tools),
      m_camera(camera),
      m_editing(document, debugger, tools, camera),
      m_magnifier(document, debugger, explainer) {
    connect(&debugger, &Debugger::ticked, this,
            [this](const TickNews& news) { m_memory.add(news, m_document.selection()); });
    connect(&debugger, &Debugger::cut, this, [this](Tick tick) { m_memory.forgetAfter(tick); });
    connect(&debugger, &Debugger::closed, this, [this] { m_memory = {}; });
    connect(&document, &Document::interrupted, this, [this] { m_editing.forgetGrab(); });
}

/// As in a game, the pointer is at whole px, until the view is close enough to aim finer.
void RunMode::point(Vec2 at) {
    const double perPixel = m_camera.zoom < 16 ? 1 : 100;
    const auto tidy = [&](double px) {
        return std::clamp(std::round(px * perPixel) / perPixel, -limits::coordinate, limits::coordinate);
    };
    if (m_debugger.usesPointer()) {
        m_debugger.input().point({tidy(at.x), tidy(at.y)});
    }
}

std::optional<Vec2> RunMode::crosshair() const {
    if (isPlaying() || !m_debugger.usesPointer()) {
        return std::nullopt;
    }
    const std::span<const Body> bodies = m_document.level()->bodies();
    const Vec2 player = frame()->bodies[std::ranges::find_if(bodies, readsPointer, &Body::motion) - bodies.begin()].at;
    const bool past = frame()->tick < m_debugger.lastTick();
    return (past ? frame()->input.pointer : m_debugger.input().pointer()).value_or(player);
}

bool RunMode::isOnCrosshair(Vec2 point) const {
    const std::optional<Vec2> aim = crosshair();
    return aim && length(*aim - point) * m_camera.zoom <= crosshairReach;
}

void RunMode::press(const PointerEvent& event) {
    if (event.button == Qt::RightButton && (isPlaying() || !m_editing.wantsRightButton())) {
        m_debugger.pause();
        emit menuWanted(event.screen);
    } else if (!isPlaying() && m_magnifier.area().contains(event.screen)) {
        m_magnifier.dismiss();
    } else if (isPlaying() && m_debugger.run() != nullptr) {
        point(event.at);
        m_debugger.input().press(clickSource, Key::Jump);
    } else {
        m_draggingCrosshair = isOnCrosshair(event.at);
        if (!m_draggingCrosshair) {
            m_editing.press(event);
        }
    }
}

void RunMode::move(const PointerEvent& event) {
    if (m_draggingCrosshair) {
        m_debugger.takeOver();
    }
    if (isPlaying() || m_draggingCrosshair) {
        point(event.at);
    } else {
        m_editing.move(event);
    }
}

void RunMode::release(const PointerEvent& event) {
    m_debugger.input().release(clickSource);
    m_draggingCrosshair = false;
    m_editing.release(event);
}

void RunMode::pressKey(const QKeyEvent& event, Key key) {
    Presses& presses = m_presses[event.key()];
    presses = {presses.since != 0 ? presses.since : event.timestamp(), presses.count + 1};
    m_debugger.input().press(event.key(), key);
}

/// X11 repeats a held key as a release and a press, and on a busy machine Qt takes some of those for real. So the
/// release of a key that was down long enough to repeat waits a moment for its press.
void RunMode::releaseKey(const QKeyEvent& event) {
    constexpr quint64 soonestRepeat = 180; // ms
    constexpr int wait = 20;               // ms
    const Presses presses = m_presses[event.key()];
    const auto release = [this, source = event.key(), count = presses.count] {
        if (m_presses[source].count == count) {
            m_presses[source].since = 0;
            m_debugger.input().release(source);
        }
    };
    const bool mayRepeat =
        QGuiApplication::platformName() == "xcb" && event.timestamp() - presses.since >= soonestRepeat;
    mayRepeat ? QTimer::singleShot(wait, Qt::PreciseTimer, this, release) : release();
}

bool RunMode::key(const QKeyEvent& event) {
    const std::optional<Key> key = gameKey(event.key());
    const bool pressed = event.type() == QEvent::KeyPress;
    if (pressed && event.key() == Qt::Key_Escape && m_explainer.isInside() && !m_document.hasGesture()) {
        m_explainer.stepOut();
        return true;
    }
    if (!key) {
        return !isPlaying() && m_tools.key(event);
    }
    if (m_debugger.run() == nullptr) {
        return false;
    }
    if (pressed && !isPlaying() && event.modifiers().testFlag(Qt::ShiftModifier) && !event.isAutoRepeat()) {
        m_debugger.toggleLatch(*key);
    } else if (pressed &&
               !isCommand(event)) { // A repeat is a press too: the key may have been down since before the run.
        pressKey(event, *key);
    } else if (!event.isAutoRepeat()) {
        releaseKey(event);
    }
    return true;
}

bool RunMode::claims(const QKeyEvent& event) const {
    const bool letter = event.key() >= Qt::Key_A && event.key() <= Qt::Key_Z;
    return ((letter || gameKey(event.key())) && !isCommand(event)) || (!isPlaying() && m_tools.claims(event));
}

void RunMode::letGo() {
    m_debugger.input().letGo();
    m_presses.clear();
    m_editing.letGo();
    m_draggingCrosshair = false;
}

Qt::CursorShape RunMode::cursor() const {
    if (isPlaying() || m_document.isTrace()) {
        return m_debugger.usesPointer() ? Qt::CrossCursor : Qt::ArrowCursor;
    }
    return m_tools.cursor();
}

bool RunMode::showsTool() const {
    return !isPlaying() && (!m_explainer.isInside() || m_document.hasGesture()) && m_editing.showsTool();
}

std::vector<Handle> RunMode::handles() const {
    return showsTool() ? m_tools.handles() : std::vector<Handle>();
}

bool RunMode::selectsAt(Vec2 point) const {
    return !isPlaying() && !m_explainer.isInside() && m_editing.wouldSelect() && !isOnCrosshair(point) &&
           !m_magnifier.area().contains(m_camera.toScreen(point));
}

std::vector<Flinch> RunMode::flinches() const {
    return m_overlays.hitFeedback && !m_explainer.isInside() ? m_memory.flinches(*frame(), isPlaying(), m_camera.zoom)
                                                             : std::vector<Flinch>();
}

/// Where to work out the tick's detail: the whole view or, in a crowd, only round the selected body or else a player.
/// In a crowd every edge would be active.
Box RunMode::detailRegion() const {
    const Box view = m_camera.visible(200).grown(m_document.scene().world.watch);
    const std::vector<int>& selected = m_document.selection().objects;
    Box region;
    Box chosen;
    std::size_t count = 0;
    for (const BodyFrame& body : m_debugger.frame()->bodies) {
        const bool wanted =
            chosen.empty() && (selected.empty() ? body.health.has_value() : selected.front() == body.object);
        if (count > crowd && !wanted) {
            continue;
        }
        const Box box = m_debugger.reachOf(body);
        if (box.meets(view)) {
            ++count;
            region = region.joined(box);
            chosen = wanted ? box : chosen;
        }
    }
    return count <= crowd ? region.joined(view) : chosen;
}

const Detail& RunMode::detail() {
    static const Detail none;
    const Box region = detailRegion();
    return region.empty() ? none : m_debugger.detail(region);
}

QStringList RunMode::pausedNews() const {
    if (m_explainer.isInside()) {
        const QString id = toQt(frame()->scene->objects[m_explainer.steps().front().body].id);
        return {tr("Inside tick %1").arg(frame()->tick),
                tr("step %1 of %2 for %3").arg(m_explainer.stepIndex() + 1).arg(m_explainer.steps().size()).arg(id),
                tr("F11 next, comma back, Shift+F11 out")};
    }
    QStringList parts{tr("Paused at tick %1").arg(frame()->tick), m_debugger.breakReason()};
    if (const std::vector<Ghost>& ghosts = m_ghosts.ghosts(); ghosts.size() == 1) {
        parts << (ghosts.front().parting
                      ? tr("since the edit, it differs from tick %1").arg(ghosts.front().parting->tick)
                      : tr("the edit changes no way, contact or event"));
    }
    if (const std::vector<std::string> keys = wordsOf(m_debugger.input().latched()); !keys.empty()) {
        parts << tr("latched: %1").arg(joined(keys, " "));
    }
    return parts;
}

Banner RunMode::banner() const {
    QStringList parts;
    if (m_document.isTrace()) {
        parts << (m_debugger.isLive() ? tr("Live trace, read-only") : tr("Recorded trace, read-only"));
    }
    for (const auto& [name, count] : frame()->pickups) {
        parts << tr("%1 × %2").arg(toQt(name), QString::number(count));
    }
    if (m_debugger.isSeeking()) {
        parts << tr("Working out tick %1…").arg(m_debugger.tick());
    } else if (!isPlaying()) {
        parts << pausedNews();
    } else if (m_debugger.isFallingBehind()) {
        parts << tr("This scene is too heavy for this speed, so it runs slower");
    } else if (frame()->tick < m_debugger.lastTick() && m_debugger.run() != nullptr) {
        parts << tr("Replaying the recorded input; a key or a click takes over");
    }
    if (frame()->bodies.empty() && m_debugger.run() != nullptr) {
        parts << tr("Nothing here moves. Add a player or a bouncer from the palette");
    }
    parts << (m_explainer.isInside() ? QString() : m_memory.recentEvent(frame()->tick, isPlaying()));
    parts.removeAll(QString());
    return {parts.join("   ·   "), Theme::current().emphasis};
}

void RunMode::paintCrosshair(QPainter& painter) const {
    if (const std::optional<Vec2> aim = crosshair(); aim && m_camera.visible().contains(Box::at(*aim))) {
        const QPointF at = m_camera.toScreen(*aim);
        painter.setPen(QPen(Theme::current().ink, 1.5));
        painter.setBrush(withAlpha(Theme::current().accent, 90));
        painter.drawEllipse(at, 6, 6);
        for (const Vec2 way : {leftward, rightward, upward, downward}) {
            painter.drawLine(at + toQt(way * 3), at + toQt(way * crosshairReach));
        }
    }
}

OverlaySpec RunMode::overlay(const char* name, Depth depth, std::function<void(const OverlayContext&)> paint,
                             std::function<bool()> isShown) {
    const auto withContext = [this, paint = std::move(paint)](QPainter& painter, Labels& labels) {
        paint({painter, labels, m_camera, *m_document.level(), *frame(), m_document.selection()});
    };
    return {name, depth, withContext, std::move(isShown)};
}

void RunMode::paintFindingsIn(const OverlayContext& view) const {
    const std::vector<Finding> shown =
        m_explainer.studiedBody() ? m_explainer.findings() : m_debugger.surveyor().survey().findingsAt(frame()->tick);
    paintFindings(view, m_debugger.frameBefore(), shown, shown.empty() ? -1 : m_explainer.subject().value_or(-1));
}

/// It gives way to editing, to a comparison of methods, and to a tick's steps, for which the view itself closes in.
void RunMode::addMagnifier(const OverlayContext& view) {
    m_magnifier.forgetArea();
    if (!m_overlays.magnifier || isPlaying() || m_explainer.isInside() || m_document.hasGesture() ||
        m_tools.current() != ToolKind::Select || m_ghosts.isComparing()) {
        return;
    }
    m_magnifier.addTo(view, *this, m_overlays.controls, [this](const OverlayContext& lens) {
        const Contact* contact = m_explainer.contact();
        const int body = contact != nullptr ? contact->a : m_explainer.subject().value_or(-1);
        paintContacts(lens, m_overlays, contact, body);
        if (m_overlays.active) {
            paintActiveSegments(lens, m_debugger.detailOf(body), contact);
        }
        paintFindingsIn(lens);
    });
}

/// Those of a whole tick. Most give way to a single step of it.
std::vector<OverlaySpec> RunMode::tickOverlays() {
    using View = const OverlayContext&;
    const auto outside = [this] { return !m_explainer.isInside(); };
    const auto when = [outside](const bool& wanted) { return [outside, &wanted] { return wanted && outside(); }; };
    const auto findings = [this](View view) { paintFindingsIn(view); };
    const auto gap = [this](View view) {
        if (const Result<Why>* answer = m_explainer.answer(); answer != nullptr && answer->has_value()) {
            paintGap(view, (*answer)->from, (*answer)->to);
        }
    };
    const auto testedCells = [this](View view) { paintTestedCells(view, detail()); };
    const auto trails = [this](View view) { paintTrails(view, m_memory); };
    const auto active = [this](View view) { paintActiveSegments(view, detail()); };
    const auto legend = [this](View view) { paintGhostLegend(view, m_ghosts.ghosts()); };
    const auto contacts = [this](View view) {
        const std::optional<int> studied = m_explainer.studiedBody();
        const Contact* focus = studied ? m_explainer.contact() : m_debugger.focus();
        (isMagnified() ? paintBareContacts : paintContacts)(view, m_overlays, focus, studied);
    };
    const auto nearMisses = [this](View view) { paintNearMisses(view, detail()); };
    const auto ghosts = [this](View view) { paintGhosts(view, m_ghosts.ghosts()); };
    return {
        overlay("tested cells", Depth::UnderSelection, testedCells, when(m_overlays.testedCells)),
        overlay("mechanics", Depth::UnderSelection, paintMechanics),
        overlay("trails", Depth::UnderSelection, trails, when(m_overlays.trail)),
        overlay("active segments", Depth::OverSelection, active, when(m_overlays.active)),
        overlay("legend", Depth::OverSelection, legend, outside),
        overlay("magnifier", Depth::OverSelection, [this](View view) { addMagnifier(view); }),
        overlay("health", Depth::OverSelection, paintHealth, when(m_overlays.health)),
        overlay("contacts", Depth::OverSelection, contacts, outside),
        overlay("near misses", Depth::OverSelection, nearMisses, when(m_overlays.closestPoint)),
        overlay("velocities", Depth::OverSelection, paintVelocities, when(m_overlays.velocity)),
        overlay("marks", Depth::OverSelection, paintMarks, outside),
        overlay("findings", Depth::OverSelection, findings, outside),
        overlay("ghosts", Depth::OverSelection, ghosts, outside),
        overlay("gap", Depth::OverSelection, gap, outside),
    };
}

std::vector<OverlaySpec> RunMode::overlaySpecs() {
    using View = const OverlayContext&;
    const auto step = [this](View view) {
        paintStep(view, m_explainer.steps(), m_explainer.stepIndex());
        if (m_overlays.active) {
            paintActiveSegments(view, detail()); // Last, since the step outlines the same edges.
        }
    };
    const auto names = [](View view) { addMarkerNames(view.painter, view.labels, view.camera, view.level); };
    const auto tool = [this](View view) { m_tools.paintTool(view.painter, view.labels); };
    std::vector<OverlaySpec> specs = tickOverlays();
    specs.push_back(overlay("step", Depth::OverSelection, step, [this] { return m_explainer.isInside(); }));
    specs.push_back(overlay("marker names", Depth::OverSelection, names));
    specs.push_back(overlay("tool", Depth::Tool, tool, [this] { return showsTool(); }));
    specs.push_back(overlay("crosshair", Depth::Tool, [this](View view) { paintCrosshair(view.painter); }));
    return specs;
}

} // namespace graze::ui
