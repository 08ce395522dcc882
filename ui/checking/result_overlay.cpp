#include "checking/result_overlay.h"

#include "canvas/painting/labels.h"
#include "canvas/painting/looks.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"

#include <QPainter>

namespace graze::ui {
namespace {

void strokeWay(QPainter& painter, const Camera& camera, const std::vector<Vec2>& way, const QPen& pen) {
    if (way.size() > 1) {
        painter.strokePath(screenPath(camera, {way}, {}), pen);
    }
}

} // namespace
namespace {

constexpr Tick tightJump = 3; // ticks in which a press works, at most

} // namespace

void ResultOverlay::show(Drawing drawing) {
    m_drawing = std::move(drawing);
    m_reachPicture = {};
}

QString ResultOverlay::slackText(const JumpSlack& jump) {
    const auto count = [](Tick ticks) {
        return ticks >= mostJumpSlack ? tr("%1+").arg(ticks) : QString::number(ticks);
    };
    return jump.earlier + jump.later == 0 ? tr("this tick only")
                                          : tr("%1 early, %2 late").arg(count(jump.earlier), count(jump.later));
}

void ResultOverlay::paint(QPainter& painter, Labels* labels, const Camera& camera) {
    const Theme& theme = Theme::current();
    paintReach(painter, camera);
    for (const std::vector<Vec2>& leg : m_drawing.way) {
        strokeWay(painter, camera, leg, QPen(m_drawing.arrives ? legible(passGreen) : theme.warning, 2));
    }
    if (m_drawing.place && camera.visible(16).contains(Box::at(*m_drawing.place))) {
        painter.setPen(QPen(theme.emphasis, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(camera.toScreen(*m_drawing.place), 6, 6);
    }
    if (labels == nullptr) {
        return;
    }
    for (const Box& subject : subjects()) {
        labels->keepClear(camera.clippedToScreen(subject));
    }
    paintNearest(painter, *labels, camera);
    paintHelps(painter, *labels, camera);
    paintTargets(painter, *labels, camera);
    paintJumps(painter, *labels, camera);
}

/// The things that the card and the labels speak of.
std::vector<Box> ResultOverlay::subjects() const {
    std::vector<Box> boxes;
    if (const std::optional<NearestApproach>& nearest = m_drawing.nearest) {
        boxes = {nearest->player, Box::at(nearest->target).grown(8)};
    }
    if (m_drawing.place) {
        boxes.push_back(Box::at(*m_drawing.place).grown(4));
    }
    if (!m_drawing.way.empty()) {
        boxes.insert(boxes.end(),
                     {Box::at(m_drawing.way.front().front()).grown(8), Box::at(m_drawing.way.back().back()).grown(12)});
    }
    std::ranges::transform(m_drawing.jumps, std::back_inserter(boxes), &JumpSlack::player);
    std::ranges::transform(m_drawing.helps, std::back_inserter(boxes), &Help::player);
    std::ranges::for_each(m_drawing.targets, [&](const auto& target) { boxes.push_back(target.first); });
    return boxes;
}

double ResultOverlay::hiddenBy(const QRectF& area, const Camera& camera) const {
    constexpr double subjectWeight = 200; // ticks of a way
    const Box under = Box::between(camera.toWorld(area.topLeft()), camera.toWorld(area.bottomRight()));
    const auto pointsOf = [&](const std::vector<Vec2>& way) {
        return static_cast<double>(std::ranges::count_if(way, [&](Vec2 at) { return under.contains(Box::at(at)); }));
    };
    double hidden = 0;
    for (const std::vector<Vec2>& leg : m_drawing.way) {
        hidden += pointsOf(leg);
    }
    for (const Help& help : m_drawing.helps) {
        hidden += 4 * pointsOf(help.way);
    }
    const auto isUnder = [&](const Box& box) { return box.meets(under); };
    return hidden + subjectWeight * static_cast<double>(std::ranges::count_if(subjects(), isUnder)) +
           static_cast<double>(std::ranges::count_if(m_drawing.reach, isUnder)) / subjectWeight;
}

void ResultOverlay::paintHelps(QPainter& painter, Labels& labels, const Camera& camera) const {
    for (const Help& help : m_drawing.helps) {
        const QColor color = help.key == "jumps" ? Theme::current().accent : legible(portalPurple);
        strokeWay(painter, camera, help.way, QPen(color, 2, Qt::DashLine));
        if (const QRectF ghost = camera.clippedToScreen(help.player); !ghost.isEmpty()) {
            painter.setPen(QPen(color, 1.5));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(ghost);
            labels.add(toQt(help.label), {ghost.center().x(), ghost.bottom()}, {0, 1}, color, true);
        }
    }
}

void ResultOverlay::paintTargets(QPainter& painter, Labels& labels, const Camera& camera) const {
    for (const auto& [box, verdict] : m_drawing.targets) {
        if (const QRectF area = camera.clippedToScreen(box); !area.isEmpty()) {
            const QColor color = verdict == Verdict::Found ? legible(passGreen) : Theme::current().warning;
            painter.setPen(QPen(color, 2));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(area.adjusted(-4, -4, 4, 4), 4, 4);
            if (verdict != Verdict::Found) {
                labels.add(verdict == Verdict::None ? tr("no way") : tr("undecided"),
                           {area.center().x(), area.top() - 4}, {0, -1}, color, true);
            }
        }
    }
}

void ResultOverlay::paintReach(QPainter& painter, const Camera& camera) {
    if (m_drawing.reach.empty()) {
        return;
    }
    if (m_reachPicture.isNull() || camera != m_reachCamera) {
        m_reachCamera = camera;
        m_reachPicture = QImage(toQt(camera.screen).toPoint().x(), toQt(camera.screen).toPoint().y(),
                                QImage::Format_ARGB32_Premultiplied);
        m_reachPicture.fill(Qt::transparent);
        QPainter own(&m_reachPicture);
        for (const Box& box : m_drawing.reach) {
            if (const QRectF area = camera.clippedToScreen(box); !area.isEmpty()) {
                own.fillRect(area.toAlignedRect(), QColor(passGreen));
            }
        }
    }
    painter.save();
    painter.setOpacity(0.26);
    painter.drawImage(0, 0, m_reachPicture);
    painter.restore();
}

void ResultOverlay::paintNearest(QPainter& painter, Labels& labels, const Camera& camera) const {
    if (!m_drawing.nearest) {
        return;
    }
    const NearestApproach& nearest = *m_drawing.nearest;
    const QColor color = Theme::current().warning;
    painter.strokePath(screenPath(camera, {{nearest.player.centre(), nearest.target}}, {}),
                       QPen(color, 1, Qt::DashLine));
    if (const QRectF ghost = camera.clippedToScreen(nearest.player); !ghost.isEmpty()) {
        painter.setPen(QPen(color, 2));
        painter.setBrush(withAlpha(color, 70));
        painter.drawRect(ghost);
        labels.add(tr("nearest: %1 px away").arg(shown(nearest.gap)), {ghost.center().x(), ghost.top()}, {0, -1}, color,
                   true);
    }
}

void ResultOverlay::paintJumps(QPainter& painter, Labels& labels, const Camera& camera) const {
    for (const JumpSlack& jump : m_drawing.jumps) {
        if (const QRectF ghost = camera.clippedToScreen(jump.player); !ghost.isEmpty()) {
            const bool tight = jump.earlier + jump.later < tightJump;
            const QColor color = tight ? Theme::current().warning : legible(passGreen);
            painter.setPen(QPen(color, 1.5));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(ghost);
            labels.add(slackText(jump), {ghost.center().x(), ghost.bottom()}, {0, 1}, color, tight);
        }
    }
}

} // namespace graze::ui
