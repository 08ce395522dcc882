#include "formats/import/doubts.h"

#include "formats/import/view.h"
#include "formats/import/words.h"
#include "level/level.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

template <class Items>
std::string listed(const Items& items) {
    constexpr std::size_t most = 20;
    return fmt::format("{}{}", fmt::join(std::span(items).first(std::min(items.size(), most)), ", "),
                       items.size() > most ? fmt::format(" and {} more", items.size() - most) : "");
}

/// The free width round `middle`, as far as `reach` to each side.
double freeWidthAt(const Level& level, Vec2 middle, double reach) {
    double left = middle.x - reach;
    double right = middle.x + reach;
    level.forStill({{left, middle.y}, {right, middle.y}}, [&](const Obstacle& obstacle) {
        const Box box = obstacle.shape.bounds();
        if (obstacle.surface->solid && !obstacle.surface->oneWay && box.min.y < middle.y && middle.y < box.max.y) {
            left = box.max.x <= middle.x ? std::max(left, box.max.x) : left;
            right = box.min.x >= middle.x ? std::min(right, box.min.x) : right;
        }
    });
    return right - left;
}

/// The least free width along `ladder`, which as an object may be many cells tall.
double shaftWidth(const Level& level, const Box& ladder, double reach) {
    const int heights = static_cast<int>(std::clamp(ladder.size().y / 8, 1.0, 256.0));
    double least = infinity;
    for (int i = 0; i < heights; ++i) {
        const Vec2 middle{ladder.centre().x, ladder.min.y + ladder.size().y * (i + 0.5) / heights};
        least = std::min(least, freeWidthAt(level, middle, reach));
    }
    return least;
}

/// Each once, though several rooms have a layer of that name.
std::vector<std::string> selectorsOfLayers(std::span<const SourceLayer* const> layers, std::string_view ending) {
    std::vector<std::string> all;
    std::set<std::string_view> seen;
    for (const SourceLayer* layer : layers) {
        if (seen.insert(layer->name()).second) {
            all.push_back(selectorOf(Rule::Kind::Layer, layer->name()) + std::string(ending));
        }
    }
    return all;
}

std::string likeliestRules(const LayerEvidence& evidence) {
    const std::vector<std::string> rules = selectorsOfLayers(evidence.likely, "=solid");
    return rules.empty() ? "SELECTOR=solid" : fmt::format("the likeliest: {}", listed(rules));
}

std::string doubtOfLayers(const LayerEvidence& evidence) {
    if (!evidence.unsure.empty()) {
        const std::string& name = evidence.unsure.front()->name();
        return fmt::format("no name says which cells are solid, so it took all of the layer {}. Confirm that with the "
                           "rule {}, or name the solid tiles, as in value:1-20=solid.",
                           inQuotes(name), fmt::join(selectorsOfLayers(evidence.unsure, "=solid"), " and "));
    }
    return evidence.likely.empty() ? ""
                                   : fmt::format("it left out cells that may be solid. If they are, add a rule; {}.",
                                                 likeliestRules(evidence));
}

/// Numbers with no name, of which only the game's code knows the meaning.
std::string doubtOfValues(const SourceMap& map, const Picker& picker, bool isSideView) {
    std::set<std::string> taken;
    std::set<std::string> left;
    forPickables(map, map.layers, [&](const Pickable& item, std::size_t) {
        if (item.tile == nullptr || item.tile->kind == SourceTile::Kind::Tile) {
            return;
        }
        const Pick pick = picker.pick(item);
        const std::string name =
            item.tile->valueName.empty() ? std::to_string(item.tile->value.value_or(0)) : item.tile->valueName;
        if (!pick.byRule && pick.role == Role::Solid && (pick.isOpen || item.tile->valueName.empty())) {
            taken.insert(item.layer.name() + "/" + name);
        } else if (pick.isOpen && isSideView) {
            left.insert(selectorOf(Rule::Kind::Value, name) + "=solid");
        }
    });
    if (taken.size() > 1) {
        return fmt::format("only the game's code knows what the grid's {} values mean, and it took all for solid. "
                           "Correct those that are not with a rule, such as value:2=none or value:2=ladder.",
                           taken.size());
    }
    return left.empty()
               ? ""
               : fmt::format(
                     "it does not know some of the grid's values. If they are solid, add a rule; the likeliest: {}.",
                     listed(std::vector(left.begin(), left.end())));
}

/// A game that has a grid for collision seldom reads another, whatever that one's values are called.
std::string doubtOfSecondGrid(const SourceMap& map, const Picker& picker) {
    const SourceLayer* own = nullptr;
    const SourceLayer* other = nullptr;
    forPickables(map, map.layers, [&](const Pickable& item, std::size_t) {
        if (item.tile != nullptr && item.tile->kind == SourceTile::Kind::IntGridValue) {
            const Pick pick = picker.pick(item);
            const bool isForCollision = hasWord(item.layer.name(), {"collision", "collider"});
            if (pick.role == Role::Solid && (isForCollision || !pick.byRule)) {
                (isForCollision ? own : other) = &item.layer;
            }
        }
    });
    return own == nullptr || other == nullptr
               ? ""
               : fmt::format(
                     "beside {}, it took cells of the layer {} for solid. If the game does not, add the rule {}=none.",
                     inQuotes(own->name()), inQuotes(other->name()), selectorOf(Rule::Kind::Layer, other->name()));
}

bool hasLiftUnder(const Scene& scene, const Box& column) {
    bool found = false;
    scene.objects.forEach([&](int, const Object& object) {
        found = found ||
                (isKinematic(kindOf(object.motion)) && object.surface.solid && boundsOf(object.shape).meets(column));
    });
    return found;
}

std::string doubtOfSpawn(const ImportReport& report, const LayerEvidence& evidence, const Scene& scene,
                         const Level& level) {
    const std::optional<int> player = scene.objects.find(report.player);
    if (!player) {
        return {};
    }
    const Box box = boundsOf(scene.objects[*player].shape);
    if (isInSolid(level, box.centre()) && isInSolid(level, {box.centre().x, box.min.y})) {
        return "the player starts inside a solid. If that is not solid in the game, say so with a rule, SELECTOR=none.";
    }
    const Box column{{box.min.x, box.centre().y}, {box.max.x, std::max(box.max.y, scene.extent().max.y)}};
    if (report.motion == MotionKind::Platformer && !meetsSolid(level, column) && !hasLiftUnder(scene, column)) {
        return fmt::format("the player has nothing to stand on. Say what is solid with a rule; {}.",
                           likeliestRules(evidence));
    }
    return {};
}

} // namespace

std::optional<Problem> checkSolids(const SourceMap& map, const Picker& picker) {
    if (map.isExport() || picker.findsAny(map.layers, {Role::Solid, Role::OneWay, Role::Ice})) {
        return std::nullopt;
    }
    std::vector<std::string> selectors = selectorsOfLayers(picker.evidence().likely, {});
    const std::set<std::string> likely(selectors.begin(), selectors.end());
    for (const Choice& choice : choicesIn(map, picker)) {
        if ((choice.kind != Rule::Kind::Value || map.isGrid || !map.definitions.empty()) &&
            !likely.contains(choice.selector())) {
            selectors.push_back(choice.selector());
        }
    }
    if (selectors.empty()) {
        return Problem{{}, "nothing is solid: the level is empty."};
    }
    return Problem{{},
                   fmt::format("nothing is solid{}. Say what is with a rule, SELECTOR=solid. It could pick: {}.",
                               picker.weighsEvidence() ? ", so the guess is unsure" : "", listed(selectors))};
}

std::vector<Problem> doubtsAbout(const ImportReport& report, const Picker& picker, const Scene& scene,
                                 const Level& level) {
    const SourceMap& map = report.map;
    std::vector<std::string> causes;
    if (!report.nothingSolid) {
        causes.push_back(doubtOfLayers(picker.evidence()));
        causes.push_back(doubtOfValues(map, picker, report.motion == MotionKind::Platformer));
        causes.push_back(doubtOfSecondGrid(map, picker));
        causes.push_back(doubtOfSpawn(report, picker.evidence(), scene, level));
        if (!picker.findsAny(map.layers, {Role::Solid, Role::Ice}) && picker.evidence().likely.empty() &&
            !map.hasOwnIds) {
            causes.emplace_back("all that there is to stand on is one-way. If some of it blocks from all sides, say so "
                                "with a rule, SELECTOR=solid.");
        }
    }
    std::vector<Problem> doubts;
    for (const std::string& cause : causes) {
        if (!cause.empty()) {
            doubts.push_back({{}, "the guess is unsure: " + cause});
        }
    }
    return doubts;
}

void checkLadders(const Level& level, const ImportReport& report, Notes& notes) {
    const double width = report.playerSize.x;
    std::optional<std::pair<double, Vec2>> narrowest;
    level.forStill(level.scene().extent(), [&](const Obstacle& ladder) {
        if (ladder.surface->climbable) {
            const double shaft = shaftWidth(level, ladder.shape.bounds(), width);
            if (shaft < (narrowest ? narrowest->first : width - touchTolerance)) {
                narrowest = {shaft, ladder.shape.bounds().min};
            }
        }
    });
    if (narrowest) {
        notes.add(report.player,
                  fmt::format("the player is {} px wide, but the ladder's shaft at {} only {} px. Give "
                              "the player the size of its hit box.",
                              roundedText(width), roundedText(narrowest->second), roundedText(narrowest->first)));
    }
}

} // namespace graze::core
