#include "formats/import/view.h"

#include "formats/common/files.h"
#include "formats/import/words.h"
#include "level/level.h"

namespace graze::core {
namespace {

/// A sign of a side view has a weight above 0, and one of a view from above a weight below it.
struct Sign {
    double weight = 0;
    std::string_view reason;
};

/// How many things have a solid right under them, and how many one right over them or beside them.
class Leaning {
public:
    Leaning(const Level& level, double reach) : m_level(level), m_reach(reach) {}

    void add(const Box& box) {
        const Vec2 middle = box.centre();
        if (m_count >= mostThings || isInSolid(m_level, middle + upward * m_reach)) {
            return;
        }
        const auto meets = [&](Vec2 from, Vec2 way) {
            return meetsSolid(m_level, Box::at(from).grown(0.01).swept(way * m_reach)) ? 1 : 0;
        };
        ++m_count;
        m_standing += meets({middle.x, box.max.y}, downward);
        const double side = std::min(middle.y, box.max.y - 3 * m_reach); // Clear of a floor that it is sunk in.
        m_others += (2 * meets({middle.x, box.min.y}, upward) + meets({box.min.x, side}, leftward) +
                     meets({box.max.x, side}, rightward)) /
                    4.0;
    }

    /// Up to 3 if they stand, and -1 if many do not.
    [[nodiscard]] double weight() const {
        const double surplus = m_standing - m_others;
        if (surplus >= 0.3 * m_count) {
            return std::min(surplus, 3.0);
        }
        return m_count >= 4 && surplus <= 0.1 * m_count ? -1 : 0;
    }

private:
    static constexpr int mostThings = 2000;

    const Level& m_level;
    double m_reach;
    int m_count = 0;
    double m_standing = 0;
    double m_others = 0;
};

Sign signOfThings(const SourceMap& map, const Picker& picker, const Level& level) {
    Leaning things(level, map.cellSize.y / 4);
    for (const SourceLayer& layer : map.layers) {
        for (const SourceObject& object : layer.objects) {
            if (const Role role = picker.pick(pickableOf(map, layer, object)).role;
                !isFooting(role) && (role != Role::Pickup || object.shapes[0].kind == ShapeKind::Point)) {
                const Box box = boxOf(object);
                // A point may mark a thing's middle or its feet.
                things.add(box.size() == Vec2{} ? box.grown(map.cellSize.y / 2) : box);
            }
        }
    }
    const double weight = things.weight();
    return {weight, weight > 0 ? "its things stand on solids" : "its things do not stand on solids"};
}

Sign signOfSpikes(const SourceMap& map, const Level& level) {
    Leaning spikes(level, map.cellSize.y / 4);
    for (int index = 0; index < std::ssize(level.scene().layers); ++index) {
        const Layer& layer = level.scene().layers[static_cast<std::size_t>(index)];
        for (const Cell cell : sampleOf(layer.cells)) {
            if (level.tilesOf(index)[layer.cells.at(cell)].type.surface.deadly) {
                spikes.add(layer.boxOf({cell, cell}));
            }
        }
    }
    return {std::max(spikes.weight(), 0.0), "its hazards point up from solids"};
}

/// Grass, torches and signs stand on the ground more than they hang from ceilings.
Sign signOfArt(const SourceMap& map, const Level& level) {
    double most = 0;
    for (const SourceLayer& layer : std::span(map.layers).first(std::min<std::size_t>(map.layers.size(), 64))) {
        const Layer grid{.cellSize = layer.cellSize, .offset = layer.offset};
        Leaning art(level, grid.cellSize.y / 4);
        const std::vector<Cell> cells =
            layer.sheets.empty() ? std::vector<Cell>() : sampleOf(layer.sheets.front().cells);
        for (const Cell cell : cells.size() >= 4 ? std::span(cells) : std::span<const Cell>()) {
            art.add(grid.boxOf({cell, cell}));
        }
        most = std::max(most, art.weight());
    }
    return {most * 0.75, "its scenery stands on solids"};
}

/// Things that few games have but those with gravity, in this level or in another of its project.
Sign signOfWords(const SourceMap& map) {
    bool found = false;
    for (const std::vector<SourceLayer>* layers : {&map.layers, &map.definitions}) {
        forPickables(map, *layers, [&](const Pickable& item, std::size_t) {
            found = found ||
                    item.isCalled({"spike", "slope", "jump", "gravity", "lift", "elevator", "rope", "ceiling"}) ||
                    hasWord(item.layer.name(), {"spike", "slope", "sky"});
        });
    }
    return {found ? 1.5 : 0, "it has things such as spikes and slopes"};
}

/// Whether the solid at `middle` runs `along` for two to a dozen cells, with air at both ends and on both sides.
bool isFreeBar(const Level& level, Vec2 middle, Vec2 along, Vec2 across) {
    constexpr int longest = 12; // cells
    if (isInSolid(level, middle - along)) {
        return false;
    }
    int cells = 0;
    for (; cells <= longest && isInSolid(level, middle); ++cells, middle = middle + along) {
        if (isInSolid(level, middle - across) || isInSolid(level, middle + across)) {
            return false;
        }
    }
    return cells >= 2 && cells <= longest;
}

Sign signOfBars(const SourceMap& map, const Level& level) {
    const Box inner = level.scene().extent().grown(-1);
    int lying = 0;
    int upright = 0;
    for (const Layer& layer : level.scene().layers) {
        const Vec2 right{layer.cellSize.x, 0};
        const Vec2 down{0, layer.cellSize.y};
        for (const Cell cell : sampleOf(layer.cells)) {
            const Vec2 middle = layer.boxOf({cell, cell}).centre();
            lying += inner.contains(Box::between(middle - down, middle + down)) && isFreeBar(level, middle, right, down)
                         ? 1
                         : 0;
            upright +=
                inner.contains(Box::between(middle - right, middle + right)) && isFreeBar(level, middle, down, right)
                    ? 1
                    : 0;
        }
    }
    level.scene().objects.forEach([&](int, const Object& object) {
        const Box box = boundsOf(object.shape);
        if (object.surface.solid && !object.isMarker() && inner.min.y < box.min.y && box.max.y < inner.max.y &&
            std::min(box.size().x, box.size().y) <= 4 * map.cellSize.y) {
            lying += box.size().x >= 2 * box.size().y ? 1 : 0;
            upright += box.size().y >= 2 * box.size().x ? 1 : 0;
        }
    });
    return {lying >= 3 * upright ? std::min(lying, 4) * 0.75 : 0, "platforms hang in it"};
}

/// From above, a level is as closed at its top as at its bottom.
Sign signOfSky(const SourceMap& map, const Level& level) {
    constexpr int probes = 64;
    const Box box = level.scene().extent();
    int surplus = 0;
    for (int i = 0; i < probes && !box.empty(); ++i) {
        const double x = box.min.x + box.size().x * (i + 0.5) / probes;
        const double deep = std::min(box.size().y / 3, 16 * map.cellSize.y);
        surplus += meetsSolid(level, {{x - 0.01, box.max.y - deep}, {x + 0.01, box.max.y}}) ? 1 : 0;
        surplus -= meetsSolid(level, {{x - 0.01, box.min.y}, {x + 0.01, box.min.y + deep}}) ? 1 : 0;
    }
    return {2 * surplus > probes ? 2.5 : 0, "it has ground below and sky above"};
}

Sign signOfSpawn(const SourceMap& map, const Level& level, const Box& spawn) {
    const Box feet{{spawn.min.x - 0.01, spawn.max.y}, {spawn.max.x + 0.01, spawn.max.y}};
    const bool lands = meetsSolid(level, feet.swept(downward * (2.5 * map.cellSize.y)));
    return {lands ? 0.75 : -0.5, lands ? "its player starts over a solid" : "its player starts far from any floor"};
}

Sign signOfName(const SourceMap& map, const std::filesystem::path& path) {
    std::string names = pathText(path.stem());
    std::ranges::for_each(map.images, [&](const SourceImage& image) { names += " " + pathText(image.path.stem()); });
    const bool side = hasWord(names, {"platformer", "sidescroller", "sideview"});
    const bool above = hasWord(names, {"topdown", "rpg", "overworld", "town", "village", "roguelike"});
    return {(side ? 3.0 : 0) - (above ? 3.0 : 0), "the names of its files say so"};
}

View weighed(std::span<const Sign> signs) {
    constexpr double enough = 2;
    double sum = 0;
    for (const Sign& sign : signs) {
        sum += sign.weight;
    }
    const bool isSide = sum >= enough;
    const Sign& best = isSide ? *std::ranges::max_element(signs, {}, &Sign::weight)
                              : *std::ranges::min_element(signs, {}, &Sign::weight);
    return {isSide ? MotionKind::Platformer : MotionKind::Walk,
            std::string(isSide || best.weight < 0 ? best.reason : "nothing in it speaks of gravity"),
            isSide || sum <= -1};
}

template <class Test>
bool anyStillSolid(const Level& level, const Box& box, Test test) {
    bool found = false;
    level.forStill(box, [&](const Obstacle& obstacle) {
        found = found || (obstacle.surface->solid && !obstacle.thing.isEdge() && test(obstacle.shape));
    });
    return found;
}

} // namespace

bool isInSolid(const Level& level, Vec2 point) {
    return anyStillSolid(level, Box::at(point), [&](const Placed& shape) { return contains(shape, point); });
}

bool meetsSolid(const Level& level, const Box& box) {
    return anyStillSolid(level, box, [&](const Placed& shape) { return overlaps(Convex::box(box), shape); });
}

View viewByRoles(const SourceMap& map, const Picker& picker) {
    if (map.hero) {
        return {kindOf(map.hero->motion)};
    }
    const auto climbs = [&](std::span<const SourceLayer> layers) {
        return picker.findsAny(layers, {Role::OneWay, Role::Ladder});
    };
    return {climbs(map.layers) || climbs(map.definitions) ? MotionKind::Platformer : MotionKind::Walk};
}

View viewOf(const SourceMap& map, const Picker& picker, const Level& level, const std::optional<Box>& spawn,
            const std::filesystem::path& path) {
    const View byRoles = viewByRoles(map, picker);
    if (map.hero) {
        return byRoles;
    }
    const LayerEvidence& evidence = picker.evidence();
    std::vector<Sign> signs{
        {byRoles.motion == MotionKind::Platformer ? 5.0 : 0, "it has one-way solids or ladders"},
        {evidence.thickPlatforms.empty() ? 0 : 5.0, "it has platforms"},
        {picker.findsAny(map.layers, {Role::Spring}) ? 2.0 : 0, "it has springs"},
        {evidence.hasGroundToStandOn ? 4.0 : 0, "its ground has air above it"},
        {std::ranges::any_of(evidence.unsure, [](const SourceLayer* own) { return hasWord(own->name(), {"floor"}); })
             ? 3.0
             : 0,
         "its floor has air above it"},
        {evidence.hasFloorToWalkOver ? -5.0 : 0, "it has a floor under its things"},
        signOfName(map, path),
        signOfWords(map),
        signOfArt(map, level),
        signOfThings(map, picker, level),
        signOfSpikes(map, level),
        signOfBars(map, level),
        signOfSky(map, level)};
    if (spawn) {
        signs.push_back(signOfSpawn(map, level, *spawn));
    }
    return weighed(signs);
}

} // namespace graze::core
