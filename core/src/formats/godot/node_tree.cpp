#include "formats/godot/node_tree.h"

#include "formats/common/files.h"
#include "formats/godot/cells.h"
#include "formats/import/import_request.h"
#include "model/limits.h"
#include "model/text.h"

#include <fmt/format.h>

namespace graze::core::godot {
namespace {

Kind kindOfType(std::string_view type) {
    static const std::map<std::string_view, Kind> kinds{{"CanvasLayer", Kind::CanvasLayer},
                                                        {"ParallaxBackground", Kind::Parallax},
                                                        {"ParallaxLayer", Kind::Parallax},
                                                        {"Parallax2D", Kind::Parallax},
                                                        {"StaticBody2D", Kind::StaticBody},
                                                        {"AnimatableBody2D", Kind::StaticBody},
                                                        {"CharacterBody2D", Kind::Character},
                                                        {"KinematicBody2D", Kind::Character},
                                                        {"RigidBody2D", Kind::RigidBody},
                                                        {"Area2D", Kind::Area},
                                                        {"CollisionShape2D", Kind::Shape},
                                                        {"CollisionPolygon2D", Kind::Shape},
                                                        {"TileMap", Kind::Tiles},
                                                        {"TileMapLayer", Kind::Tiles},
                                                        {"Sprite", Kind::Sprite},
                                                        {"Sprite2D", Kind::Sprite},
                                                        {"Marker2D", Kind::Marker},
                                                        {"Position2D", Kind::Marker},
                                                        {"Path2D", Kind::Path},
                                                        {"PathFollow2D", Kind::PathFollow},
                                                        {"RemoteTransform2D", Kind::Remote},
                                                        {"AnimationPlayer", Kind::Animator},
                                                        {"YSort", Kind::Spatial},
                                                        {"CanvasGroup", Kind::Spatial},
                                                        {"CanvasModulate", Kind::Spatial},
                                                        {"AnimatedSprite", Kind::Spatial}};
    if (const auto known = kinds.find(type); known != kinds.end()) {
        return known->second;
    }
    const bool isControl = type == "Control" || type == "Panel" || type.ends_with("Label") || type.ends_with("Rect") ||
                           type.ends_with("Container");
    return type.ends_with("2D") ? Kind::Spatial : (isControl ? Kind::Control : Kind::Plain);
}

} // namespace

std::optional<Value> SceneNode::find(std::string_view key) const {
    for (auto section = sections.rbegin(); section != sections.rend(); ++section) {
        if (const std::optional<Value> value = (*section)->find(key)) {
            return value->written() == "null" ? std::nullopt : value;
        }
    }
    return std::nullopt;
}

std::string SceneNode::path() const {
    return parent == nullptr || parent->parent == nullptr ? name : parent->path() + "/" + name;
}

std::vector<std::string> SceneNode::groups() const {
    std::vector<std::string> all;
    for (const Section* section : sections) {
        if (const std::optional<Value> listed = section->attribute("groups")) {
            listed->forItems([&](const Value& group) { all.push_back(group.text()); });
        }
    }
    return all;
}

NodeTree::NodeTree(Project& project, const TextFile& scene, const Progress& progress)
    : m_project(project), m_progress(progress) {
    addScene(scene, nullptr, {});
    for (std::size_t index = 0; index < m_nodes.size(); ++index) { // NOLINT(modernize-loop-convert): it grows.
        if (m_nodes[index].kind == Kind::Tiles && !m_nodes[index].isLeftOut) {
            addScenesOfCells(m_nodes[index]);
        }
    }
}

SceneNode* NodeTree::follow(SceneNode& from, std::string_view path) const {
    SceneNode* node = &from;
    while (node != nullptr && !path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        if (name == "..") {
            node = node->parent;
        } else if (name != "." && !name.empty()) {
            const auto child = m_byName.find({node, name.substr(name.starts_with('%') ? 1 : 0)});
            node = child != m_byName.end() ? child->second : nullptr;
        }
    }
    return node;
}

/// An empty `name` keeps that of the scene's root.
SceneNode* NodeTree::addScene(const TextFile& scene, SceneNode* parent, const std::string& name) {
    m_open.push_back(&scene);
    scene.countWork(scene.sections().size());
    SceneNode* root = nullptr;
    for (const Section& section : scene.sections()) {
        if (section.tag != "node") {
            continue;
        }
        if (constexpr std::size_t nodesPerReport = 1024; ++m_sectionCount % nodesPerReport == 0) {
            reachOrStop(m_progress, 0.2);
        }
        if (m_sectionCount > 2 * limits::objects) {
            section.fail("with its instances, the scene has more nodes than the limit of 2,000,000. Split it.");
        }
        if (root != nullptr) {
            addChild(section, *root);
        } else {
            root = addNode(section, parent, name.empty() ? section.attributeText("name") : name);
            root->scenes.push_back(&scene);
        }
    }
    if (root == nullptr) {
        const Section& header = scene.sections().front();
        header.fail(
            header.tag == "gd_scene"
                ? "the scene has no nodes; the file may be cut short. Save it again from Godot, or restore a copy."
                : "this is a Godot resource, not a scene. Open a .tscn file that uses it.");
    }
    m_open.pop_back();
    return root;
}

SceneNode* NodeTree::addNode(const Section& section, SceneNode* parent, const std::string& name) {
    constexpr std::size_t deepest = 4 * limits::nesting;
    const bool isLeftOut = parent != nullptr && parent->isLeftOut;
    const std::optional<Value> instance = isLeftOut ? std::nullopt : section.attribute("instance");
    const TextFile* scene = instance ? m_project.scene(*instance) : nullptr;
    if (std::ranges::count(m_open, scene) > 0) {
        section.fail(fmt::format("the scenes hold each other in a circle, through {}. Take one out of the other.",
                                 m_project.labelOf(scene->path())));
    }
    if (m_open.size() > limits::nesting || (parent != nullptr && parent->depth >= deepest)) {
        section.fail("scenes are nested past the limit of 64, or nodes past that of 256. Flatten them, and check that "
                     "no scene is a tile of itself.");
    }
    SceneNode* node = scene != nullptr ? addScene(*scene, parent, name) : nullptr;
    if (node == nullptr) {
        node = &m_nodes.emplace_back(
            SceneNode{.name = name.empty() ? "node" : name, .type = section.attributeText("type"), .parent = parent});
        section.file->countWork(name.size());
        node->kind = kindOfType(node->type);
        node->isLeftOut = isLeftOut || node->kind == Kind::Parallax || (instance && scene == nullptr);
        if (parent != nullptr) {
            node->depth = parent->depth + 1;
            parent->children.push_back(node);
            m_byName.emplace(std::pair(parent, std::string_view(node->name)), node);
        }
    }
    node->sections.push_back(&section);
    return node;
}

void NodeTree::addChild(const Section& section, SceneNode& root) {
    const std::string name = section.attributeText("name");
    if (!section.attribute("parent")) {
        section.fail("a second node has no parent. Save the scene again from Godot, or restore a copy.");
    }
    SceneNode* parent = follow(root, section.attributeText("parent"));
    const bool isNew =
        section.attribute("type") || section.attribute("instance") || section.attribute("instance_placeholder");
    SceneNode* known = parent != nullptr && !isNew ? follow(*parent, name) : nullptr;
    if (parent != nullptr && (isNew || parent->isLeftOut)) {
        addNode(section, parent, name);
    } else if (known != nullptr && known->sections.size() < 2 * limits::nesting) {
        known->sections.push_back(&section);
    } else if (!root.isLeftOut) {
        m_project.map().notes.add(
            fmt::format("{}: {}/{}", m_project.labelOf(section.file->path()), section.attributeText("parent"), name),
            "this node is left out, since what it changes or hangs from is gone.");
    }
}

void NodeTree::addScenesOfCells(SceneNode& tiles) {
    const Section* tileSet = m_project.resource(tiles.find("tile_set"));
    std::map<int, const Section*> collections;
    for (const Pair& source : tileSet != nullptr ? tileSet->startingWith("sources/") : std::span<const Pair>()) {
        const Section* own = m_project.resource(Value(*tileSet->file, source.value));
        if (own != nullptr && typeOf(*own) == "TileSetScenesCollectionSource") {
            collections[indexAfter(source.key, "sources/")] = own;
        }
    }
    if (collections.empty()) {
        return;
    }
    const Vec2 size = vectorOf(*tileSet, "tile_size", {16, 16});
    for (const CellLayer& layer : cellLayersOf(tiles)) {
        forCellsOf(layer, [&](const PlacedCell& cell) {
            const auto collection = collections.find(cell.tile.source);
            const std::optional<Value> reference =
                collection != collections.end() && layer.isEnabled
                    ? collection->second->find(fmt::format("scenes/{}/scene", cell.tile.alternative))
                    : std::nullopt;
            if (const TextFile* scene = reference ? m_project.scene(*reference) : nullptr) {
                const std::string name = fmt::format("{}@{},{}", stemOf(scene->path()), cell.at.column, cell.at.row);
                addScene(*scene, &tiles, name)->shift = {(cell.at.column + 0.5) * size.x, (cell.at.row + 0.5) * size.y};
            }
        });
    }
}

} // namespace graze::core::godot
