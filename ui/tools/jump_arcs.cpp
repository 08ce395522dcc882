#include "tools/jump_arcs.h"

#include "canvas/painting/looks.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr std::size_t mostSpringsShown = 4;

/// The selected platformer or, for a selected spring, the first.
std::optional<int> jumperFor(const Level& level, const std::vector<int>& selected) {
    if (selected.size() != 1) {
        return std::nullopt;
    }
    const Object& object = level.scene().objects[selected.front()];
    if (kindOf(object.motion) == MotionKind::Platformer) {
        return selected.front();
    }
    for (const int player : object.surface.spring ? level.groups().players : std::vector<int>()) {
        if (level.bodies()[player].motion == MotionKind::Platformer) {
            return level.bodies()[player].object;
        }
    }
    return std::nullopt;
}

QColor colorOf(const JumpArc& arc) {
    const Theme& theme = Theme::current();
    return std::array{
        theme.emphasis,          theme.tapArc,          theme.accent,       theme.laterArc, legible(checkpointTeal),
        legible(checkpointTeal), legible(portalPurple), legible(springPink)}[static_cast<std::size_t>(arc.kind)];
}

} // namespace

QString JumpArcs::nameOf(const JumpArc& arc) {
    const QString name =
        std::array{tr("held"), tr("tap"),     tr("running"),    tr("jump %1").arg(arc.jumps),
                   tr("dash"), tr("dash up"), tr("wall jumps"), tr("spring")}[static_cast<std::size_t>(arc.kind)];
    return arc.dies ? tr("%1: dies").arg(name) : name;
}

void JumpArcs::update(const std::shared_ptr<const Level>& level, int object, Vec2 place, double drop) {
    if (level != m_level || object != m_object) {
        m_trial.emplace(*level, object);
        m_level = level;
        m_object = object;
        m_place.reset();
    }
    if (std::exchange(m_place, place) != place) {
        m_arcs = drop > 0 ? m_trial->arcsFrom(place, drop) : std::vector<JumpArc>();
        std::ranges::move(m_trial->springArcs(place, drop > 0 ? mostSpringsShown : 1), std::back_inserter(m_arcs));
    }
}

void JumpArcs::paint(QPainter& painter, Labels& labels, const ToolContext& context,
                     const std::optional<PointerEvent>& pointer) {
    const std::vector<int>& selected = context.document.selection().objects;
    const Scene& scene = context.document.scene();
    const std::optional<int> jumper = shown ? jumperFor(*context.document.level(), selected) : std::nullopt;
    if (!jumper) {
        m_arcs.clear();
        m_place.reset();
        return;
    }
    Shape shape = scene.objects[*jumper].shape;
    shape.angle = 0;
    const Box own = context.document.level()->objects().hullOf(*jumper).bounds();
    const Vec2 feet{own.centre().x, own.max.y};
    const bool atCursor = fromCursor && pointer;
    const Vec2 place =
        atCursor ? Vec2{std::round(pointer->at.x - feet.x), std::round(pointer->at.y - feet.y)} : shape.at;
    if (*jumper == selected.front()) {
        update(context.document.level(), *jumper, place, atCursor ? 2 * own.size().y : infinity);
    } else {
        update(context.document.level(), *jumper, boundsOf(scene.objects[selected.front()].shape).centre(), 0);
    }

    const auto paintGhost = [&](Vec2 at, const QColor& color) {
        shape.at = at;
        painter.strokePath(screenPath(context.camera, shape), QPen(color, 1, Qt::DashLine));
    };
    for (const JumpArc& arc : m_arcs) {
        const QColor color = withAlpha(colorOf(arc), arc.way < 0 ? 130 : 255);
        painter.strokePath(screenPath(context.camera, {arc.places}, feet), QPen(color, 1.5));
        const Vec2 top = std::ranges::min(arc.places, {}, &Vec2::y);
        const bool isUpright = arc.way == 0;
        paintGhost(isUpright ? top : arc.places.back(), arc.dies ? QColor(hazardOrange) : color);
        if (arc.kind == JumpArc::Kind::Held) {
            paintGhost(arc.places.front(), Theme::current().ink);
            labels.keepClear(context.camera.clippedToScreen(own.movedBy(arc.places.front())));
        }
        if (arc.kind == JumpArc::Kind::Spring ? isUpright : arc.way >= 0 || arc.kind == JumpArc::Kind::Wall) {
            const Vec2 anchor = top + (isUpright ? Vec2{feet.x, own.min.y} : feet);
            labels.add(nameOf(arc), context.camera.toScreen(anchor), arc.way > 0 ? QPointF(0.6, -0.8) : QPointF(0, -1),
                       color);
        }
    }
}

} // namespace graze::ui
