#include "formats/godot/visitor.h"

#include "formats/common/json_fields.h"
#include "formats/godot/hero.h"
#include "formats/godot/transforms.h"
#include "formats/import/import_request.h"
#include "formats/import/words.h"

namespace graze::core::godot {
namespace {

constexpr std::size_t mostScenesTried = 8;

std::optional<Affine> inverseOf(const Affine& map) {
    const double area = cross(map.x, map.y);
    if (std::abs(area) < 1e-6) {
        return std::nullopt;
    }
    Affine inverse{Vec2{map.y.y, -map.x.y} / area, Vec2{-map.y.x, map.x.x} / area, {}};
    inverse.origin = -inverse.along(map.origin);
    return inverse;
}

std::optional<Visitor> visitorIn(const std::filesystem::path& path, Project& project, const Progress& progress) {
    const Notes notes = project.map().notes;
    Visitor visitor;
    try {
        visitor.tree =
            std::make_unique<NodeTree>(project, project.open(path, project.level().sections().front()), progress);
        placeNodes(*visitor.tree, project);
        visitor.player = findPlayer(*visitor.tree, project);
    } catch (const ReadError&) { // A broken scene that nobody asked for need not keep the level from opening.
        reachOrStop(progress, 0.3);
    }
    project.map().notes = notes;
    if (visitor.player == nullptr) {
        return std::nullopt;
    }
    for (const SceneNode& node : visitor.tree->nodes()) {
        if (!visitor.placement && std::ranges::count(node.scenes, &project.level()) > 0) {
            const std::optional<Affine> back = inverseOf(node.world);
            const Affine root{
                .origin = vectorOf(*std::ranges::find(project.level().sections(), "node", &Section::tag), "position")};
            visitor.placement = back ? std::optional(root.after(*back)) : std::nullopt;
        }
    }
    return visitor;
}

} // namespace

std::optional<Visitor> findVisitor(Project& project, const Progress& progress) {
    std::vector<std::filesystem::path> holders =
        project.scenesWith("res://" + project.labelOf(project.level().path()) + '"');
    holders.resize(std::min(holders.size(), mostScenesTried));
    for (const std::filesystem::path& path : holders) {
        if (std::optional<Visitor> visitor = visitorIn(path, project, progress); visitor && visitor->placement) {
            return visitor;
        }
    }
    std::size_t tried = 0;
    for (const std::filesystem::path& path : project.filesWith(".tscn")) {
        const std::string name = stemOf(path);
        if (hasWord(name, {"player", "hero"}) && saysWhatItIs(name) && path != project.level().path() &&
            ++tried <= mostScenesTried) {
            if (std::optional<Visitor> visitor = visitorIn(path, project, progress)) {
                return visitor;
            }
        }
    }
    return std::nullopt;
}

} // namespace graze::core::godot
