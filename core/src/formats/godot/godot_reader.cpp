#include "formats/godot/godot_reader.h"

#include "formats/godot/bodies.h"
#include "formats/godot/hero.h"
#include "formats/godot/tile_maps.h"
#include "formats/godot/transforms.h"
#include "formats/godot/visitor.h"
#include "formats/import/import_request.h"
#include "formats/import/input_file.h"
#include "formats/import/pickable.h"
#include "model/scene.h"

#include <fmt/format.h>

namespace graze::core {
namespace godot {
namespace {

/// What moves would leave its picture behind.
bool standsStill(const SceneNode& node) {
    for (const SceneNode* own = &node; own != nullptr; own = own->parent) {
        if (own->kind == Kind::Character || own->kind == Kind::Area) {
            return false;
        }
    }
    return !node.tour;
}

SourceSprite spriteOf(const SceneNode& node, Project& project) {
    const auto count = [&](std::string_view key, double least) {
        return static_cast<int>(std::clamp(numberOf(node, key, least), least, 1e6));
    };
    SourceSprite sprite{project.picture(node.find("texture")),
                        {},
                        flagOf(node, "centered", true),
                        {count("hframes", 1), count("vframes", 1)}};
    sprite.frame = {count("frame", 0) % sprite.frames.column, count("frame", 0) / sprite.frames.column};
    if (const std::optional<Value> region = flagOf(node, "region_enabled") ? node.find("region_rect") : std::nullopt) {
        const std::vector<double> part = region->numbers(4);
        sprite.picture.part = {{part[0], part[1]}, {part[2], part[3]}};
    }
    const bool mirrors = sprite.isCentred;
    sprite.placement = node.world.after({{mirrors && flagOf(node, "flip_h") ? -1.0 : 1.0, 0},
                                         {0, mirrors && flagOf(node, "flip_v") ? -1.0 : 1.0},
                                         vectorOf(node, "offset")});
    return sprite;
}

std::string clearColourOf(const Project& project) {
    std::optional<Value> colour = project.setting("rendering", "environment/defaults/default_clear_color");
    colour = colour ? colour : project.setting("rendering", "environment/default_clear_color");
    std::string text = "#";
    for (const Value& part : colour && colour->type() == "Color" ? colour->items() : std::vector<Value>()) {
        text += fmt::format("{:02x}", std::lround(std::clamp(part.ifNumber().value_or(0), 0.0, 1.0) * 255));
    }
    return colour ? text.substr(0, 7) : "";
}

class LevelReader {
public:
    LevelReader(Project& project, const Progress& progress)
        : m_project(project), m_map(project.map()), m_progress(progress), m_tree(project, project.level(), progress) {}

    void read() {
        placeNodes(m_tree, m_project);
        const SceneNode* own = findPlayer(m_tree, m_project);
        const std::optional<Visitor> visitor = own != nullptr ? std::nullopt : findVisitor(m_project, m_progress);
        const SceneNode* player = visitor && visitor->placement ? visitor->player : own;
        const Physics physics{player != nullptr ? std::optional(Layers::of(*player)) : std::nullopt,
                              m_project.level().isOld()};
        BodyReader bodies(m_project, physics, player);
        if (visitor) {
            welcome(*visitor, bodies);
        } else if (own != nullptr) {
            m_map.hero = {motionOfPlayer(*own, m_project), {}};
        }
        for (const SceneNode& node : m_tree.nodes()) {
            reachOrStop(m_progress, 0.4);
            if (!node.isLeftOut) {
                addArt(node, physics);
                bodies.add(node);
            }
        }
        std::ranges::move(bodies.finish(stackLayers()), std::back_inserter(m_map.layers));
        leaveToWordsIfShapeless();
    }

private:
    void welcome(const Visitor& visitor, BodyReader& bodies) {
        const std::string scene = m_project.labelOf(visitor.tree->nodes().front().scenes.back()->path());
        m_map.remarks.push_back(
            visitor.placement
                ? fmt::format("The level holds no player, so it has that of {}, which holds the level.", scene)
                : fmt::format("The level holds no player. Its size and numbers are those of {}.", scene));
        const Box box = boxOf({.shapes = shapesOfPlayer(*visitor.player, m_project)});
        m_map.hero = {motionOfPlayer(*visitor.player, m_project),
                      box.size().x > 0 && box.size().y > 0 ? std::optional(box.size()) : std::nullopt};
        if (visitor.placement) {
            bodies.addVisitor(*visitor.player, *visitor.placement);
        } else if (!box.empty()) {
            bodies.setFeet(Vec2{box.centre().x, box.max.y} - visitor.player->world.origin);
        }
    }

    void addArt(const SceneNode& node, const Physics& physics) {
        if (node.kind == Kind::Tiles) {
            std::ranges::move(readTileMap(node, m_project, physics), std::back_inserter(m_stack));
            if (node.tour) {
                m_map.notes.add(node.path(), "an animation moves these tiles, and Graze's layers stand still.");
            }
        } else if (node.kind == Kind::Sprite && node.isVisible && standsStill(node)) {
            if (m_stack.empty() || m_stack.back().z != node.z || !m_stack.back().layer.isArt) {
                m_stack.push_back({node.z, {.labels = {{}}, .isArt = true}});
            }
            m_stack.back().layer.sprites.push_back(spriteOf(node, m_project));
        }
    }

    /// Gives the box round their cells. The map's grid is that of the fullest.
    Box stackLayers() {
        std::ranges::stable_sort(m_stack, {}, &Stacked::z);
        Box box;
        std::size_t most = 0;
        for (auto& [z, layer] : m_stack) {
            if (const std::size_t cells = layer.sheets.empty() ? 0 : layer.sheets.front().cells.filled(); cells > 0) {
                box = box.joined(Layer{.cellSize = layer.cellSize, .offset = layer.offset}.boxOf(
                    layer.sheets.front().cells.extent()));
                m_map.cellSize = cells > most ? layer.cellSize : m_map.cellSize;
                most = std::max(most, cells);
            }
            std::ranges::for_each(layer.objects, [&](const SourceObject& object) { box = box.joined(boxOf(object)); });
            m_map.layers.push_back(std::move(layer));
        }
        return box;
    }

    /// A game whose tiles have no shape, and that has no solid body, has collision of its own.
    void leaveToWordsIfShapeless() {
        const auto hasBodies = [](const SourceLayer& layer) {
            return std::ranges::any_of(layer.objects, [](const SourceObject& own) {
                return own.traits.nature == Nature::Solid || own.traits.nature == Nature::OneWay;
            });
        };
        const bool hasDisabledTiles = std::ranges::any_of(m_tree.nodes(), [](const SceneNode& node) {
            return node.kind == Kind::Tiles && !flagOf(node, "collision_enabled", true);
        });
        if (!hasDisabledTiles && std::ranges::none_of(m_map.layers, hasBodies) &&
            std::ranges::all_of(m_map.tiles, [](const SourceTile& tile) { return tile.shapes.empty(); })) {
            std::ranges::for_each(m_map.tiles, [](SourceTile& tile) { tile.traits.nature = Nature::Unstated; });
        }
    }

    Project& m_project;
    SourceMap& m_map;
    const Progress& m_progress;
    NodeTree m_tree;
    std::vector<Stacked> m_stack;
};

} // namespace
} // namespace godot

SourceMap readGodot(InputFile& input, const ImportRequest& request) {
    SourceMap map;
    map.hasOwnIds = true;
    godot::Project project(input.takeText(), input.path(), input.source(), map);
    godot::LevelReader(project, request.progress).read();
    map.background = godot::clearColourOf(project);
    return map;
}

} // namespace graze::core
