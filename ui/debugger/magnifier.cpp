#include "debugger/magnifier.h"

#include "analysis/contact_changes.h"
#include "analysis/placing.h"
#include "canvas/close_up.h"
#include "common/theme.h"
#include "debugger/stages.h"

#include <QPainter>
#include <QPainterPath>

namespace graze::ui {
namespace {

constexpr double leastGain = 1.6;      // times the view's zoom; with less, the view is close enough
constexpr double readableSize = 80;    // screen px of the subject, from which the view is close enough too
constexpr double cornerRadius = 7;     // screen px
constexpr double labelShare = 0.28;    // of the lens, on each side of the subject
constexpr Vec2 smallestLens{220, 140}; // screen px
constexpr Vec2 largestLens{440, 340};

/// With no size if the view is too small for it.
Camera lensFor(const Box& subject, const Camera& view) {
    const double height = std::max(view.screen.y * 0.6, std::min(240.0, view.screen.y - 60)); // A low view is filled.
    const Vec2 size{
        std::floor(std::min(std::max(view.screen.x * 0.38, std::min(300.0, view.screen.x / 2)), largestLens.x)),
        std::floor(std::min(height, largestLens.y))};
    if (size.x < smallestLens.x || size.y < smallestLens.y) {
        return {subject.centre(), view.zoom, {}};
    }
    Camera lens{{}, 1, size * (1 - 2 * labelShare)};
    lens.fit(subject.joined(Box::at(subject.centre()).grown(1)), 0);
    lens.screen = size;
    return lens;
}

/// Beside `spot`: first on the side that has more room, and level with it or above, where less of a level tends to be.
QRectF placeBeside(const OverlayContext& view, const QRectF& spot, QSizeF size) {
    constexpr double gap = 28;
    const QRectF room = QRectF({}, toQt(view.camera.screen)).adjusted(10, 44, -16, -16); // Clear of banner and bars.
    const double toRight = std::min(spot.right() + gap, room.right() - size.width());
    const double toLeft = std::max(spot.left() - gap - size.width(), room.left());
    const bool rightFirst = spot.center().x() < room.center().x();
    const double lowest = std::max(room.top(), room.bottom() - size.height());
    QRectF first;
    for (const double y : {std::clamp(spot.bottom() - size.height(), room.top(), lowest), room.top(), lowest}) {
        for (const double x : {rightFirst ? toRight : toLeft, rightFirst ? toLeft : toRight}) {
            const QRectF area(QPointF(std::round(x), std::round(y)), size);
            if (!area.intersects(spot) && view.labels.isFree(area)) {
                return area;
            }
            first = first.isNull() ? area : first;
        }
    }
    return first;
}

/// A frame round what is magnified, and two lines from it to the lens.
void paintLeads(QPainter& painter, const QRectF& spot, const QRectF& lens) {
    const bool toRight = lens.center().x() > spot.center().x();
    const double from = toRight ? spot.right() : spot.left();
    const double to = toRight ? lens.left() : lens.right();
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(withAlpha(Theme::current().accent, 130), 1));
    painter.drawLines({QLineF(from, spot.top(), to, lens.top() + cornerRadius),
                       QLineF(from, spot.bottom(), to, lens.bottom() - cornerRadius)});
    painter.setPen(QPen(Theme::current().accent, 1.5));
    painter.drawRoundedRect(spot, 3, 3);
}

QRectF closeMarkIn(const QRectF& lens) {
    return {lens.right() - 26, lens.top() + 6, 20, 20};
}

void paintLens(QPainter& painter, const QRectF& area, const QImage& picture) {
    const Theme& theme = Theme::current();
    QPainterPath rim;
    rim.addRoundedRect(area, cornerRadius, cornerRadius);
    painter.strokePath(rim.translated(0, 1), QPen(QColor(0, 0, 0, 40), 7));
    painter.setClipPath(rim);
    painter.drawImage(area.topLeft(), picture);
    painter.setClipping(false);
    painter.strokePath(rim, QPen(theme.accent, 2));
}

void paintCloseMark(QPainter& painter, const QRectF& area) {
    const Theme& theme = Theme::current();
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.labelBack);
    painter.drawEllipse(closeMarkIn(area));
    const QRectF cross = closeMarkIn(area).adjusted(6, 6, -6, -6);
    painter.setPen(QPen(theme.muted, 1.5));
    painter.drawLines({QLineF(cross.topLeft(), cross.bottomRight()), QLineF(cross.bottomLeft(), cross.topRight())});
}

} // namespace

Magnifier::Magnifier(const Document& document, Debugger& debugger, const Explainer& explainer)
    : m_document(document), m_debugger(debugger), m_explainer(explainer) {
    connect(&debugger, &Debugger::playheadMoved, this,
            [this] { m_isDismissed = std::exchange(m_isRedoing, m_isRedoing && m_debugger.isSeeking()); });
    // What matters after an edit is the ghost of the run as it was, which the lens would cover.
    connect(&debugger.runEditor(), &RunEditor::redone, this, [this] {
        m_isDismissed = true;
        m_isRedoing = m_debugger.isSeeking();
    });
}

Box Magnifier::subject() const {
    const Frame& frame = *m_debugger.frame();
    Box box;
    const Contact* contact = m_explainer.contact();
    if (contact != nullptr && contact->hasNormal() &&
        (contact == m_debugger.focus() || !isResting(frame, *contact) || (contact->isNew && frame.tick > 1))) {
        box = boxOf(*m_document.level(), frame, *frame.body(contact->a)).joined(contact->wanted);
    }
    if (const std::vector<Finding> findings = m_explainer.findings(); !findings.empty()) {
        box = box.joined(Box::at(findings.front().at));
        for (const auto& [stage, shape] :
             stagesOf(m_debugger.frameBefore(), frame, m_explainer.subject().value_or(-1))) {
            box = box.joined(boundsOf(shape));
        }
    }
    return box;
}

/// On screen, as far as it is near `spot`. The user may want to drag it.
QRectF Magnifier::areaOfThingMet(const Camera& camera, const QRectF& spot) const {
    constexpr double near = 90; // screen px
    const Contact* contact = m_explainer.contact();
    return contact != nullptr && contact->b.isObject()
               ? camera.clippedToScreen(contact->other) & spot.adjusted(-near, -near, near, near)
               : QRectF();
}

void Magnifier::addTo(const OverlayContext& view, const CanvasMode& mode, bool isClosable, const Painting& paint) {
    const Box shown = m_isDismissed || m_debugger.isSeeking() ? Box{} : subject();
    if (shown.empty() || !shown.meets(view.camera.visible()) || !std::isfinite(length(shown.size()))) {
        return;
    }
    const Camera lens = lensFor(shown, view.camera);
    if (lens.zoom < leastGain * view.camera.zoom ||
        std::max(shown.size().x, shown.size().y) * view.camera.zoom >= readableSize) {
        return;
    }
    const QRectF spot = view.camera.toScreen(shown).adjusted(-9, -9, 9, 9);
    m_area = placeBeside(view, spot.united(areaOfThingMet(view.camera, spot)), {lens.screen.x, lens.screen.y});
    CloseUp closeUp = drawCloseUp(m_document, mode, lens, view.painter, [&](QPainter& painter, Labels& labels) {
        labels.keepClear(closeMarkIn({{}, m_area.size()}));
        paint({painter, labels, lens, view.level, view.frame, view.selection});
    });
    for (auto& [text, place] : closeUp.labels) {
        place.translate(m_area.topLeft());
    }
    paintLeads(view.painter, spot, m_area);
    view.labels.keepClear(spot);
    const auto paintPanel = [area = m_area, picture = closeUp.picture, isClosable](QPainter& painter) {
        paintLens(painter, area, picture);
        if (isClosable) {
            paintCloseMark(painter, area);
        }
    };
    view.labels.addPanel(m_area, paintPanel, closeUp.labels);
}

} // namespace graze::ui
