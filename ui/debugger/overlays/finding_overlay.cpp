#include "analysis/placing.h"
#include "canvas/painting/penetration.h"
#include "canvas/painting/screen_shapes.h"
#include "common/text.h"
#include "common/theme.h"
#include "debugger/overlays/overlays.h"
#include "debugger/stages.h"
#include "debugger/wording.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr std::size_t mostMarked = 4;   // findings
constexpr double leastApart = 6;        // screen px between two places of a body that are drawn apart
constexpr double smallestLabelled = 24; // screen px

struct StageLook {
    QString name;
    QPen pen;
};

StageLook lookOf(Stage stage, const QColor& color) {
    switch (stage) {
    case Stage::Was: return {Text::tr("was"), QPen(Theme::current().muted, 1.5, Qt::DotLine)};
    case Stage::Heading: return {Text::tr("heading"), QPen(Theme::current().accent, 1.5, Qt::DashLine)};
    case Stage::Ended: break;
    }
    return {Text::tr("ended"), QPen(color, 2)};
}

void paintStages(const OverlayContext& view, const Frame& before, int object, const QColor& color) {
    std::vector<std::pair<Stage, Shape>> stages = stagesOf(before, view.frame, object);
    if (stages.size() < 2) {
        return;
    }
    const Vec2 start = boundsOf(stages.front().second).centre();
    const Vec2 end = boundsOf(stages.back().second).centre();
    std::erase_if(stages, [&](const auto& stage) {
        const Vec2 own = boundsOf(stage.second).centre();
        const auto isAt = [&](Vec2 place) { return length(own - place) * view.camera.zoom < leastApart; };
        return stage.first != Stage::Ended &&
               (isAt(end) || (stage.first == Stage::Heading && own != start && isAt(start)));
    });
    Box all;
    for (const auto& [stage, shape] : stages) {
        const QPen pen = lookOf(stage, color).pen;
        view.painter.strokePath(screenPath(view.camera, shape), pen);
        if (const auto line = screenLine(view.camera, start, boundsOf(shape).centre());
            line && line->length() >= leastApart) {
            paintArrow(view.painter, line->p1(), line->p2(), pen.color(), 1.5);
        }
        all = all.joined(boundsOf(shape));
        view.labels.keepClear(view.camera.clippedToScreen(boundsOf(shape)));
    }
    for (const auto& [stage, shape] : stages.size() > 1 ? stages : decltype(stages)()) {
        const Box box = boundsOf(shape);
        if (length(box.size()) * view.camera.zoom >= smallestLabelled && box.meets(view.camera.visible())) {
            const Vec2 away = box.centre() - all.centre();
            const Vec2 way = std::abs(away.x) > std::abs(away.y) ? unit({away.x, 0}) : unit({0, away.y});
            const Vec2 edge = box.centre() + Vec2{way.x * box.size().x, way.y * box.size().y} / 2;
            const StageLook look = lookOf(stage, color);
            view.labels.add(look.name, view.camera.toScreen(edge), toQt(way), look.pen.color());
        }
    }
}

} // namespace

void paintFindings(const OverlayContext& view, const Frame& before, std::span<const Finding> findings, int subject) {
    const auto own =
        subject < 0 ? findings.end() : std::ranges::find(findings, view.frame.scene->objects[subject].id, &Finding::a);
    if (own != findings.end()) {
        paintStages(view, before, subject, colorOf(*own));
    }
    for (const Finding& finding : findings.first(std::min(findings.size(), mostMarked))) {
        if (view.camera.visible().contains(Box::at(finding.at))) {
            const QPointF at = view.camera.toScreen(finding.at);
            view.painter.setPen(QPen(colorOf(finding), 2));
            view.painter.setBrush(Qt::NoBrush);
            view.painter.drawEllipse(at, 8, 8);
            view.labels.add(toQt(keyword(finding.kind)), at + QPointF(0, 8), {0, 1}, colorOf(finding), true);
        }
    }
}

} // namespace graze::ui
