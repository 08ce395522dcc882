#pragma once

#include "formats/godot/project.h"
#include "model/progress.h"

#include <deque>

namespace graze::core::godot {

/// What Graze makes of a node's type.
enum class Kind : std::uint8_t {
    Plain, ///< It has no place.
    Spatial,
    Control,
    CanvasLayer,
    Parallax,
    StaticBody,
    Character,
    RigidBody,
    Area,
    Shape,
    Tiles,
    Sprite,
    Marker,
    Path,
    PathFollow,
    Remote,
    Animator,
};

/// How an animation or a path takes a node round.
struct Tour {
    std::vector<Vec2> steps; ///< px in the level, from where it starts, which is not listed.
    double seconds = 0;      ///< For a round trip; 0 if only a script knows.
    bool isCircuit = false;  ///< Else it goes there and back.
};

struct SceneNode {
    std::string name;
    std::string type;
    Kind kind = Kind::Plain;
    SceneNode* parent = nullptr;
    std::vector<SceneNode*> children;
    std::size_t depth = 0;
    std::vector<const Section*> sections; ///< What is said of it, with the overrides last.
    std::vector<const TextFile*> scenes;  ///< Those whose root it is, the outermost last.
    Vec2 shift;                           ///< px that it is moved by as the scene of a cell.
    bool isLeftOut = false;

    // Set by `placeNodes`.
    Affine world;
    std::shared_ptr<const Tour> tour; ///< Its own, or that of what carries it.
    bool turns = false;
    bool isVisible = true;
    double z = 0;

    [[nodiscard]] std::optional<Value> find(std::string_view key) const;

    /// From the level's root, which is called by its name.
    [[nodiscard]] std::string path() const;
    [[nodiscard]] std::vector<std::string> groups() const;
    [[nodiscard]] bool isOld() const { return sections.front()->file->isOld(); }
    [[nodiscard]] bool isBody() const {
        return kind == Kind::StaticBody || kind == Kind::Character || kind == Kind::RigidBody;
    }
};

/// A scene with its instances and overrides worked in. A node comes after its parent.
class NodeTree {
public:
    /// Throws a `ReadError`.
    NodeTree(Project& project, const TextFile& scene, const Progress& progress);

    [[nodiscard]] std::deque<SceneNode>& nodes() { return m_nodes; }
    [[nodiscard]] const std::deque<SceneNode>& nodes() const { return m_nodes; }

    /// Where a `NodePath` leads from `from`. Null if nowhere.
    [[nodiscard]] SceneNode* follow(SceneNode& from, std::string_view path) const;

private:
    SceneNode* addScene(const TextFile& scene, SceneNode* parent, const std::string& name);
    SceneNode* addNode(const Section& section, SceneNode* parent, const std::string& name);
    void addChild(const Section& section, SceneNode& root);
    void addScenesOfCells(SceneNode& tiles);

    Project& m_project;
    const Progress& m_progress;
    std::deque<SceneNode> m_nodes;
    std::map<std::pair<const SceneNode*, std::string_view>, SceneNode*> m_byName;
    std::vector<const TextFile*> m_open; ///< The scenes that are being added, from the outermost.
    std::size_t m_sectionCount = 0;
};

} // namespace graze::core::godot
