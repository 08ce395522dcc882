#include "formats/godot/transforms.h"

#include "formats/godot/tours.h"
#include "geometry/trig.h"
#include "model/limits.h"
#include "model/text.h"

#include <fmt/format.h>

#include <numbers>
#include <utility>

namespace graze::core::godot {
namespace {

/// Godot saves six digits, so a quarter turn comes as 1.5708.
Vec2 directionOf(double radians) {
    const double degrees = std::fmod(radians, 2 * std::numbers::pi) * 180 / std::numbers::pi;
    const double quarter = std::round(degrees / 90) * 90;
    return direction(std::abs(degrees - quarter) < 1e-3 ? quarter : degrees);
}

Affine localOf(const SceneNode& node) {
    if (node.kind == Kind::Control) {
        return {.origin = {numberOf(node, "offset_left", numberOf(node, "margin_left", 0)),
                           numberOf(node, "offset_top", numberOf(node, "margin_top", 0))}};
    }
    if (node.kind == Kind::Plain || node.kind == Kind::Animator) {
        return {};
    }
    const double rotation = numberOf(node, "rotation", numberOf(node, "rotation_degrees", 0) / 180 * std::numbers::pi);
    const Vec2 scale = vectorOf(node, "scale", {1, 1});
    return {directionOf(rotation) * scale.x,
            perpendicular(directionOf(rotation + std::fmod(numberOf(node, "skew", 0), 2 * std::numbers::pi))) * scale.y,
            vectorOf(node, node.kind == Kind::CanvasLayer ? "offset" : "position") + node.shift};
}

bool hasPlace(const SceneNode& node) {
    return node.kind != Kind::Plain && node.kind != Kind::Animator;
}

/// Null where the chain begins anew.
const SceneNode* carrierOf(const SceneNode& node) {
    const bool isCarried = node.parent != nullptr && hasPlace(*node.parent) && hasPlace(node) &&
                           node.kind != Kind::CanvasLayer && !flagOf(node, "top_level");
    return isCarried ? node.parent : nullptr;
}

class Placer {
public:
    Placer(NodeTree& tree, Project& project)
        : m_tree(tree), m_project(project), m_animated(animatedNodes(tree, project)) {}

    void placeAll() {
        for (SceneNode& node : m_tree.nodes()) {
            if (!node.isLeftOut) {
                place(node);
            }
        }
    }

    /// Says whether any node is put somewhere by a `RemoteTransform2D`.
    bool findRemotes() {
        for (SceneNode& node : m_tree.nodes()) {
            if (node.kind == Kind::Remote && !node.isLeftOut && node.find("remote_path") &&
                flagOf(node, "update_position", true)) {
                m_remotes[m_tree.follow(node, textOf(node, "remote_path"))] = {node.world.origin, node.tour};
            }
        }
        return !m_remotes.empty();
    }

private:
    void place(SceneNode& node) {
        const SceneNode* carrier = carrierOf(node);
        const Affine outer = carrier != nullptr ? carrier->world : Affine{};
        const auto found = m_animated.find(&node);
        const Animated animated = found != m_animated.end() ? found->second : Animated{};
        Affine local = localOf(node);
        Track track = trackOf(node, animated, local);
        local.origin = track.keys.empty() ? local.origin : track.keys.front();
        std::ranges::transform(track.keys, track.keys.begin(), outer);
        node.world = outer.after(local);
        node.tour = tourThrough(std::move(track.keys), track.seconds, track.isPingPong);
        node.tour = node.tour || carrier == nullptr ? node.tour : carrier->tour;
        if (const auto remote = m_remotes.find(&node); remote != m_remotes.end()) {
            std::tie(node.world.origin, node.tour) = remote->second;
        }
        node.turns = animated.turns || (carrier != nullptr && carrier->turns);
        node.isVisible = node.kind != Kind::CanvasLayer && flagOf(node, "visible", true) &&
                         (node.parent == nullptr || node.parent->isVisible);
        node.z =
            numberOf(node, "z_index", 0) + (carrier != nullptr && flagOf(node, "z_as_relative", true) ? carrier->z : 0);
        checkIsInReach(node);
    }

    static void checkIsInReach(const SceneNode& node) {
        const auto fits = [](Vec2 part) {
            return std::abs(part.x) <= limits::coordinate && std::abs(part.y) <= limits::coordinate;
        };
        if (!fits(node.world.x) || !fits(node.world.y) || !fits(node.world.origin)) {
            node.sections.back()->fail(fmt::format(
                "{} is moved or scaled past the limit of ±10,000,000 px. Bring it nearer.", inQuotes(node.path())));
        }
    }

    /// The places in its parent that it passes. One that follows a path is also turned along that.
    Track trackOf(const SceneNode& node, const Animated& animated, Affine& local) {
        if (node.kind != Kind::PathFollow || node.parent == nullptr || node.parent->kind != Kind::Path) {
            return animated.position.value_or(Track{});
        }
        const std::vector<Vec2> line = flattened(m_project.resource(node.parent->find("curve")));
        const double whole = lengthOf(line);
        const double start = numberOf(node, "progress", numberOf(node, "offset", 0));
        const double unitLength = animated.share ? whole : 1;
        Track track = animated.share.value_or(animated.progress.value_or(Track{{{start, 0}, {whole, 0}}}));
        const std::vector<Vec2> distances = std::exchange(track.keys, {});
        for (std::size_t i = 0; i < distances.size() && track.keys.size() < limits::points; ++i) {
            const double to = distances[std::min(i + 1, distances.size() - 1)].x;
            node.sections.back()->file->countWork(line.size() * sizeof(Vec2));
            std::ranges::copy(stretchOf(line, distances[i].x * unitLength, to * unitLength),
                              std::back_inserter(track.keys));
        }
        const std::vector<Vec2> ahead = stretchOf(line, distances.front().x * unitLength, whole);
        if (ahead.size() > 1 && flagOf(node, "rotates", flagOf(node, "rotate", true))) {
            const Vec2 along = unit(ahead[1] - ahead[0], rightward);
            local = {along * length(local.x), perpendicular(along) * length(local.y), local.origin};
        }
        return track;
    }

    NodeTree& m_tree;
    Project& m_project;
    std::map<const SceneNode*, Animated> m_animated;
    std::map<const SceneNode*, std::pair<Vec2, std::shared_ptr<const Tour>>> m_remotes;
};

} // namespace

void placeNodes(NodeTree& tree, Project& project) {
    Placer placer(tree, project);
    placer.placeAll();
    if (placer.findRemotes()) {
        placer.placeAll();
    }
}

} // namespace graze::core::godot
