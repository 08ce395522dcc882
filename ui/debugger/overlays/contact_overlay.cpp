#include "analysis/contact_changes.h"
#include "analysis/placing.h"
#include "canvas/painting/penetration.h"
#include "canvas/painting/raster.h"
#include "canvas/painting/screen_shapes.h"
#include "common/text.h"
#include "common/theme.h"
#include "debugger/overlays/overlays.h"
#include "debugger/wording.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr std::size_t mostLabelled = 3;       // contacts
constexpr std::size_t mostDrawn = 150;        // contacts with a ghost
constexpr std::size_t mostContactArrows = 40; // contacts; past it, arrows are 1 px lines
constexpr double shortArrow = 18;             // screen px
constexpr double smallestGhost = 16;          // screen px
constexpr double dimensionGap = 14;           // screen px between a dimension line and what it measures

/// An object's outline on screen, moved so that its box is `box`. A hurtbox, which has another size, is that box.
QPainterPath objectPathIn(const OverlayContext& view, int object, const Box& box) {
    Shape shape = collidingShape(view.frame, object);
    const Box own = boundsOf(shape);
    QPainterPath path;
    if (length(own.size() - box.size()) > touchTolerance) {
        path.addRect(view.camera.clippedToScreen(box));
        return path;
    }
    shape.at = shape.at + (box.min - own.min);
    return screenPath(view.camera, shape);
}

void paintGhost(const OverlayContext& view, const Contact& contact) {
    const Theme& theme = Theme::current();
    QPainter& painter = view.painter;
    const QPainterPath ghost = objectPathIn(view, contact.a, contact.wanted);
    const QPainterPath other = thingPath(view, contact.b, contact.other);
    paintOverlap(painter, ghost, other);
    const QPen dashes(withAlpha(theme.ink, 220), 1.2, Qt::DashLine);
    painter.strokePath(ghost, dashes);
    // Two bouncers overlap only where both wanted to be.
    if (contact.b.isObject() && isBouncer(kindOf(view.frame.scene->objects[contact.b.index].motion))) {
        painter.strokePath(other, dashes);
    }
}

/// A label that is placed only once all contacts are drawn, so that it keeps clear of them.
struct PendingLabel {
    QString text;
    QPointF anchor;
    QPointF way;
    QColor color;
    bool bold;
};

class ContactPainter {
public:
    ContactPainter(const OverlayContext& view, const Contact& contact)
        : m_view(view), m_contact(contact), m_theme(Theme::current()) {
        m_body = boxOf(view.level, view.frame, *view.frame.body(contact.a));
        m_area = view.camera.clippedToScreen(m_body.joined(contact.wanted));
    }

    [[nodiscard]] const QRectF& area() const { return m_area; }

    /// Runs from the point of contact through the body, to end clear of it.
    PendingLabel paintDirection(bool labelled) const {
        constexpr double beyond = 26;   // screen px
        constexpr double longest = 150; // screen px
        const Vec2 normal = m_contact.normal;
        const QPointF from = m_view.camera.toScreen(m_contact.point);
        const double through = (dot(m_body.centre() - m_contact.point, normal) +
                                (std::abs(normal.x) * m_body.size().x + std::abs(normal.y) * m_body.size().y) / 2) *
                               m_view.camera.zoom;
        const QPointF to =
            from + toQt(normal * (labelled ? std::clamp(through + beyond, beyond, longest) : shortArrow));
        paintArrow(m_view.painter, from, to, m_theme.ink, labelled ? 2.5 : 1.5);
        if (labelled) {
            m_view.labels.keepClear(QRectF(from, to).normalized().adjusted(-2, -2, 2, 2));
        }
        const QString side = Text::tr("%1 side").arg(sideName(m_contact.side()));
        return {offsetIsDepth() ? side : Text::tr("%1, %2 deep").arg(side, offsetText(m_contact.depth)), to,
                toQt(normal), m_theme.ink, true};
    }

    /// The offset along `axis`, as a dimension line beside the overlap, on the side away from the arrow.
    [[nodiscard]] std::optional<PendingLabel> paintOffset(Vec2 axis, bool stressed = true) const {
        const Side side = m_contact.side();
        const bool alongNormal = (axis.x != 0) == (side == Side::Left || side == Side::Right);
        const Box box = m_contact.b.isEdge() ? m_contact.wanted.clippedTo(m_contact.other)
                                             : offsetBox(m_contact.wanted, m_contact.other);
        const QRectF span = m_view.camera.clippedToScreen(box);
        if ((m_contact.b.isEdge() && !alongNormal) || !box.meets(m_view.camera.visible())) {
            return std::nullopt;
        }
        const QRectF around = m_view.camera.clippedToScreen(m_contact.wanted).united(span);
        const Vec2 out =
            axis.x != 0 ? (side == Side::Bottom ? downward : upward) : (side == Side::Left ? leftward : rightward);
        const double level = axis.x != 0 ? (out.y < 0 ? around.top() : around.bottom()) + out.y * dimensionGap
                                         : (out.x < 0 ? around.left() : around.right()) + out.x * dimensionGap;
        const QLineF line = axis.x != 0 ? QLineF(span.left(), level, span.right(), level)
                                        : QLineF(level, span.top(), level, span.bottom());
        const bool bold = alongNormal && stressed && offsetIsDepth();
        const QColor color = bold ? m_theme.emphasis : withAlpha(m_theme.ink, 200);
        const QPointF serif = toQt(out * 5);
        m_view.painter.setPen(QPen(color, bold ? 2 : 1, Qt::SolidLine, Qt::FlatCap));
        m_view.painter.drawLines(
            {line, QLineF(line.p1() - serif, line.p1() + serif), QLineF(line.p2() - serif, line.p2() + serif)});
        m_view.labels.keepClear(QRectF(line.p1() - serif, line.p2() + serif).normalized());
        const QString form = axis.x != 0 ? Text::tr("x %1") : Text::tr("y %1");
        const QString text = form.arg(offsetText(dot(box.size(), axis)));
        return PendingLabel{offsetIsDepth() ? text : Text::tr("box %1").arg(text), line.center() + serif, toQt(out),
                            color, bold};
    }

private:
    /// On a slope or a curve, or in a polygon's hollow, the boxes overlap far more than the shapes do.
    [[nodiscard]] bool offsetIsDepth() const {
        const bool isPolygon =
            m_contact.b.isObject() && !m_view.level.scene().objects[m_contact.b.index].shape.points.empty();
        const double offset = std::abs(dot(offsetBox(m_contact.wanted, m_contact.other).size(), m_contact.normal));
        return isAxisAligned(m_contact.normal) && (!isPolygon || offsetText(offset) == offsetText(m_contact.depth));
    }

    const OverlayContext& m_view;
    const Contact& m_contact;
    const Theme& m_theme;
    Box m_body;
    QRectF m_area;
};

/// Draws a 1 px arrow for every contact, scaled to its body, and a ghost for the first `mostDrawn` that are large
/// enough to see.
void paintCrowd(const OverlayContext& view, const Overlays& shown, std::span<const Contact* const> contacts) {
    Raster raster(view.painter);
    const QRgb ink = Theme::current().ink.rgb();
    std::size_t ghosts = 0;
    for (const Contact* contact : contacts) {
        const double size = contact->wanted.size().x * view.camera.zoom;
        if (shown.penetration && size > smallestGhost && ++ghosts <= mostDrawn) {
            paintGhost(view, *contact);
        }
        if (shown.direction) {
            const Vec2 arrow = contact->normal * (size > 0 ? std::min(shortArrow, 2 * size) : shortArrow);
            const QPointF from = view.camera.toScreen(contact->point);
            const QPointF tip = from + toQt(arrow);
            raster.line({from, tip}, ink);
            for (const double side : {-0.2, 0.2}) {
                raster.line({tip, tip - toQt(arrow * 0.35 + perpendicular(arrow) * side)}, ink);
            }
        }
    }
}

bool isSelected(const OverlayContext& view, const Contact& contact) {
    return view.selection.contains(contact.a) || (contact.b.isObject() && view.selection.contains(contact.b.index));
}

/// The focus, then those of the selection, or all if they are few.
std::vector<const Contact*> toLabel(const OverlayContext& view, std::span<const Contact* const> inView,
                                    const Contact* focus) {
    std::vector<const Contact*> labelled;
    if (std::ranges::find(inView, focus) != inView.end()) {
        labelled.push_back(focus);
    }
    for (const Contact* contact : inView) {
        // Two sets of dimension lines round one body could not be told apart.
        const bool taken = std::ranges::any_of(labelled, [&](const Contact* other) { return other->a == contact->a; });
        if (!taken && labelled.size() < mostLabelled && (inView.size() <= mostLabelled || isSelected(view, *contact))) {
            labelled.push_back(contact);
        }
    }
    return labelled;
}

/// The new ones first.
std::vector<const Contact*> contactsInView(const OverlayContext& view, const Contact* focus, std::optional<int> only) {
    std::vector<const Contact*> inView;
    const Box nearby = view.camera.visible(100);
    for (const Contact& contact : view.frame.contacts) {
        // A floor that a platformer runs on is in every tick, and would only be in the way.
        const bool routine = !contact.isNew && &contact != focus && isResting(view.frame, contact);
        if (!routine && contact.a == only.value_or(contact.a) && contact.hasNormal() &&
            nearby.contains(Box::at(contact.point))) {
            inView.push_back(&contact);
        }
    }
    std::ranges::stable_sort(inView, {}, [](const Contact* c) { return std::pair(!c->isNew, c->kind); });
    return inView;
}

void paintAll(const OverlayContext& view, const Overlays& shown, std::vector<const Contact*> inView,
              const std::vector<const Contact*>& labelled) {
    std::erase_if(inView, [&](const Contact* contact) { return std::ranges::count(labelled, contact) > 0; });
    if (inView.size() > mostContactArrows) {
        paintCrowd(view, shown, std::exchange(inView, {}));
    }
    inView.insert(inView.begin(), labelled.begin(), labelled.end());

    std::vector<PendingLabel> notes;
    for (std::size_t i = 0; i < inView.size(); ++i) {
        const ContactPainter contact(view, *inView[i]);
        const bool hasLabels = i < labelled.size();
        if (hasLabels) {
            view.labels.keepClear(contact.area());
        }
        if (shown.penetration && (hasLabels || contact.area().width() > smallestGhost)) {
            paintGhost(view, *inView[i]);
        }
        if (shown.direction) {
            const PendingLabel note = contact.paintDirection(hasLabels);
            notes.insert(notes.end(), hasLabels ? 1 : 0, note);
        }
        for (const Vec2 axis : {rightward, downward}) {
            if (const auto note = shown.penetration && hasLabels ? contact.paintOffset(axis) : std::nullopt) {
                notes.push_back(*note);
            }
        }
    }
    for (const PendingLabel& note : notes) {
        view.labels.add(note.text, note.anchor, note.way, note.color, note.bold);
    }
}

} // namespace

QPainterPath thingPath(const OverlayContext& view, const Thing& thing, const Box& box) {
    if (thing.isObject()) {
        return box.empty() ? screenPath(view.camera, collidingShape(view.frame, thing.index))
                           : objectPathIn(view, thing.index, box);
    }
    if (thing.isCell() && thing.glyph != emptyGlyph) {
        return cellPath(view.camera, view.level, thing);
    }
    QPainterPath path;
    path.addRect(view.camera.clippedToScreen(box));
    return path;
}

void paintOffsets(const OverlayContext& view, const Contact& contact, bool stressed) {
    const ContactPainter painter(view, contact);
    for (const std::optional<PendingLabel>& note :
         {painter.paintOffset(rightward, stressed), painter.paintOffset(downward, stressed)}) {
        if (note) {
            view.labels.add(note->text, note->anchor, note->way, note->color, note->bold);
        }
    }
}

void paintContacts(const OverlayContext& view, const Overlays& shown, const Contact* focus, std::optional<int> only) {
    const std::vector<const Contact*> inView = contactsInView(view, focus, only);
    paintAll(view, shown, inView, toLabel(view, inView, focus));
}

void paintBareContacts(const OverlayContext& view, const Overlays& shown, const Contact* focus,
                       std::optional<int> only) {
    paintAll(view, shown, contactsInView(view, focus, only), {});
}

} // namespace graze::ui
