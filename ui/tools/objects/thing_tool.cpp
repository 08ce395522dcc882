#include "common/text.h"
#include "tools/snapper.h"
#include "tools/tool.h"

namespace graze::ui {
namespace {

/// Places one of the palette's ready-made things.
class ThingTool final : public Tool {
public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;

private:
    [[nodiscard]] Draft placed(Draft draft, const PointerEvent& event) const;
    [[nodiscard]] Vec2 centreAt(const Draft& draft, const PointerEvent& event) const;

    Draft m_start;
};

/// The move that puts `box` in the middle of as many whole cells as it needs.
Vec2 shiftOntoGrid(const Layer& grid, const Box& box) {
    const auto along = [&](double Vec2::*axis) {
        const double cell = grid.cellSize.*axis;
        const double half = std::max(1.0, std::ceil(box.size().*axis / cell - 1e-9)) * cell / 2;
        const double centre = box.centre().*axis - grid.offset.*axis;
        return std::round((centre - half) / cell) * cell + half - centre;
    };
    return {along(&Vec2::x), along(&Vec2::y)};
}

/// px down to the first floor from `rise` px above to `drop` px below, if the shape fits there. Objects from `firstNew`
/// on are not in the way.
std::optional<double> dropToFloor(const Level& level, const Convex& shape, double rise, double drop, int firstNew) {
    const Convex high = shape.movedBy(upward * rise);
    const Vec2 fall = downward * (rise + drop);
    std::optional<double> share;
    bool fits = true;
    level.forStill(high.bounds().swept(fall), [&](const Obstacle& other) {
        if (!other.surface->solid || (other.thing.isObject() && other.thing.index >= firstNew)) {
            return;
        }
        if (overlaps(high, other.shape)) {
            fits = fits && other.surface->oneWay;
        } else if (const std::optional<Hit> hit = firstOverlap(high, fall, other.shape)) {
            share = std::min(share.value_or(1), hit->time);
        }
    });
    constexpr double precision = 1e8; // Takes the rounding of the time off a whole number of px.
    return fits && share ? std::optional(std::round((*share * fall.y - rise) * precision) / precision) : std::nullopt;
}

/// Stands a shape on the floor near `pointer`, or else on the grid's line below that.
void stand(Shape& shape, const Level& level, const Layer& grid, double pointer, int firstNew) {
    constexpr double deepest = 4; // cells
    const double line = grid.placeOf(grid.cellAt({0, pointer})).y + grid.cellSize.y;
    shape.at.y += line - boundsOf(shape).max.y;
    for (const double rise : {0.0, 0.5, 1.0}) { // The pointer may be a little in the floor.
        if (const std::optional<double> drop = dropToFloor(level, Convex::box(boundsOf(shape)), rise * grid.cellSize.y,
                                                           deepest * grid.cellSize.y, firstNew)) {
            shape.at.y += *drop;
            return;
        }
    }
}

Vec2 ThingTool::centreAt(const Draft& draft, const PointerEvent& event) const {
    const int first = draft.scene.objects.size();
    const std::vector<int> previewed{first, first + 1};
    const Snapper snapper(m_context, event.modifiers, previewed);
    if (m_context.thing.placing == Placing::Itself) {
        return snapper.point(event.at);
    }
    // The thing's sides snap, not its centre. To measure them, it is first added to a scene without objects, where that
    // is cheap.
    Draft trial{{.layers = draft.scene.layers}, {}};
    m_context.thing.add(trial, {}, m_context.gridLayer().cellSize);
    return snapper.shift(boundsOf(trial.scene.objects[trial.selection.objects.front()].shape), event.at);
}

Draft ThingTool::placed(Draft draft, const PointerEvent& event) const {
    const ReadyMade& thing = m_context.thing;
    const Layer grid = m_context.gridLayer();
    const int first = draft.scene.objects.size();
    const bool aligns = (thing.placing == Placing::OnGrid || thing.placing == Placing::OnFloor) &&
                        !event.modifiers.testFlag(Qt::ControlModifier);
    const bool takesGrid = aligns && m_context.snapping.grid;
    thing.add(draft, takesGrid ? event.at : centreAt(draft, event), grid.cellSize);
    for (int index = first; index < draft.scene.objects.size() && aligns; ++index) {
        Shape& shape = draft.scene.objects.edit(index).shape;
        shape.at = takesGrid ? shape.at + shiftOntoGrid(grid, boundsOf(shape)) : shape.at;
        constexpr double precision = 1e6; // The pointer's own fraction leaves rounding behind.
        shape.at = Vec2{std::round(shape.at.x * precision), std::round(shape.at.y * precision)} / precision;
        if (thing.placing == Placing::OnFloor) {
            stand(shape, *m_context.document.level(), grid, event.at.y, first);
        }
    }
    return draft;
}

bool ThingTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton) {
        return false;
    }
    m_start = m_context.document.draft();
    drag(event);
    return true;
}

void ThingTool::drag(const PointerEvent& event) {
    m_context.document.preview(placed(m_start, event));
}

void ThingTool::release(const PointerEvent& event) {
    drag(event);
    m_context.commit(Text::tr("Add %1").arg(m_context.thing.name));
    m_context.thingPlaced();
}

void ThingTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                      bool dragging) const {
    if (!pointer || dragging) {
        return;
    }
    const Draft draft = placed(m_context.document.draft(), *pointer);
    for (int index = m_context.document.scene().objects.size(); index < draft.scene.objects.size(); ++index) {
        paintPreview(painter, draft.scene.objects[index].shape);
    }
}

} // namespace

ToolSpec describeTool(ToolTag<ToolKind::Thing>) {
    return {.text = {},
            .key = {},
            .icon = nullptr,
            .tip = Text::tr("Click to place it."),
            .group = ToolGroup::Hidden,
            .make = toolFactory<ThingTool>()};
}

} // namespace graze::ui
