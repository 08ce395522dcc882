#include "formats/godot/hero.h"

#include "formats/common/files.h"
#include "formats/godot/script_numbers.h"
#include "formats/godot/words.h"
#include "formats/import/words.h"
#include "model/input.h"
#include "model/text.h"
#include "motions/platformer/presets.h"
#include "motions/walk/walk.h"

#include <fmt/format.h>

#include <numbers>
#include <set>

namespace graze::core::godot {
namespace {

constexpr double perSecond = 1.0 / ticksPerSecond;
constexpr double perSquareSecond = perSecond * perSecond;

/// "Player" is, but "PlayerBullet" and "PlayerPlatform" are not.
bool isCalledPlayer(const SceneNode& node, Project& project) {
    Traits traits = traitsOf(node, project);
    traits.classes.push_back(node.name);
    std::ranges::copy(traits.groups, std::back_inserter(traits.classes));
    return std::ranges::any_of(traits.classes, [](const std::string& name) {
        return hasWord(name, {"player", "hero"}) &&
               !hasWord(name, {"bullet", "projectile", "shot", "platform", "ghost", "shadow", "corpse"});
    });
}

std::string_view unitOf(std::string_view key) {
    if (key.ends_with("gravity") || key.ends_with("accel")) {
        return "px a tick²";
    }
    if (key == "coyote" || key == "buffer") {
        return "ticks";
    }
    return key == "max_slope" ? "degrees" : "px a tick";
}

class Tuner {
public:
    Tuner(const SceneNode& player, Project& project)
        : m_player(player), m_project(project), m_numbers(player, project) {
        const std::optional<Value> rate =
            project.setting("physics", player.isOld() ? "common/physics_fps" : "common/physics_ticks_per_second");
        m_stepsASecond = std::clamp(rate ? rate->ifNumber().value_or(60) : 60, 1.0, 1000.0);
    }

    Motion tune() {
        Platformer hero;
        applyPreset(hero, "Godot's template");
        hero.speed =
            take("speed",
                 {"speed", "walk_speed", "max_speed", "maximum_speed", "walk_max_speed", "max_velocity", "move_speed",
                  "movement_speed", "run_speed", "max_run_speed", "max_walk_speed", "player_speed", "speed.x"},
                 perSecond)
                .value_or(hero.speed);
        const auto accel = m_numbers.find({"acceleration", "acceleration_speed", "walk_force", "accel"});
        hero.accel = takeAcceleration("accel",
                                      accel ? accel
                                            : m_numbers.findOnly("acceleration", {"air", "wall", "dash", "jump", "fall",
                                                                                  "gravity", "water", "time"}),
                                      hero.speed);
        const bool walks = isSeenFromAbove();
        if (!walks) {
            hero.airAccel =
                takeAcceleration("air_accel", m_numbers.find({"air_acceleration", "air_accel"}), hero.speed);
            hero.airAccel = hero.airAccel ? hero.airAccel : hero.accel;
            tuneFalling(hero);
            tuneHelps(hero);
            warnOfOtherMoves();
        }
        remarkOnTheRest(walks);
        if (hero.speed < 0.4 || hero.speed > 40) {
            m_project.map().notes.add(m_player.path(),
                                      fmt::format("a speed of {} px a tick is unlikely, so the script may use that "
                                                  "number otherwise. Set it in the inspector.",
                                                  roundedText(hero.speed)));
        }
        return walks ? Motion(Walk{.speed = hero.speed, .accel = hero.accel, .normalize = true}) : Motion(hero);
    }

private:
    /// Godot 3 has no such setting, and many games for Godot 4 leave it alone.
    [[nodiscard]] bool isSeenFromAbove() const {
        return numberOf(m_player, "motion_mode", 0) == 1 ||
               (m_numbers.mentions({"get_vector", "up\"", "up'"}) &&
                !m_numbers.mentions({"gravity", "jump_", "jump =", "is_on_floor"}));
    }

    double remark(std::string_view key, double value, const NamedNumber& from) {
        value = std::min(value, limits::speed);
        m_found.insert(key);
        m_project.map().remarks.push_back(fmt::format("Its {} is {} {}, from {} = {} ({}).", key, roundedText(value),
                                                      unitOf(key), from.name, roundedText(from.value), from.place));
        return value;
    }

    std::optional<double> take(std::string_view key, std::initializer_list<std::string_view> names, double unit) {
        const std::optional<NamedNumber> number = m_numbers.find(names);
        return number ? std::optional(remark(key,
                                             std::abs(number->value) * unit /
                                                 (m_numbers.isTimedTwice(number->name) ? m_stepsASecond : 1),
                                             *number))
                      : std::nullopt;
    }

    [[nodiscard]] double accelerationOf(const NamedNumber& number) const {
        return std::abs(number.value) * perSquareSecond *
               (m_numbers.isAddedInEachStep(number.name) ? m_stepsASecond : 1);
    }

    /// Up to 1 it is the weight of a `lerp`. An even gain that loses as much ground in getting up to speed stands in.
    std::optional<double> takeAcceleration(std::string_view key, const std::optional<NamedNumber>& number,
                                           double speed) {
        if (!number || number->value == 1 || number->value < 0) {
            return std::nullopt;
        }
        const double weight = number->value;
        return remark(key,
                      weight < 1 ? speed * weight / (2 * (1 - weight)) * m_stepsASecond * perSecond
                                 : accelerationOf(*number),
                      *number);
    }

    double gravityOfProject() {
        const std::optional<Value> stated = m_project.setting("physics", "2d/default_gravity");
        const std::optional<NamedNumber> scale = m_numbers.find({"gravity_scale"});
        if (m_player.kind == Kind::Character && !m_numbers.files().empty() &&
            !m_numbers.mentions({"default_gravity\"", "default_gravity'", "get_gravity"})) {
            m_project.map().notes.add(
                m_player.path(), "the player's script works its gravity out in a way that Graze cannot read, so the "
                                 "project's stands in. Set it in the inspector.");
        }
        const double gravity = stated ? stated->ifNumber().value_or(0) : (m_player.isOld() ? 98 : 980);
        const std::string place =
            stated ? "project.godot, " + stated->file().lineOf(stated->written()) : "Godot's default";
        return remark("gravity", std::abs(gravity * (scale ? scale->value : 1)) * perSquareSecond,
                      {"default_gravity", gravity, place});
    }

    void tuneFalling(Platformer& hero) {
        std::optional<NamedNumber> gravity = m_numbers.find(
            {"gravity", "up_gravity", "jump_gravity", "jumping_gravity", "gravity_force", "grav", "gravity.y"});
        gravity = gravity
                      ? gravity
                      : m_numbers.findOnly("gravity", {"scale", "multiplier", "mult", "factor", "modifier", "limit",
                                                       "max", "fall", "falling", "down", "wall", "water", "dash", "x"});
        const std::optional<NamedNumber> height = m_numbers.find({"jump_height", "max_jump_height"});
        const std::optional<NamedNumber> time =
            m_numbers.find({"jump_time", "jump_time_to_peak", "jump_duration", "time_to_peak", "jump_peak_time"});
        std::optional<double> jump = take("jump",
                                          {"jump_velocity", "jump_speed", "jump_force", "jump_amount", "jump_power",
                                           "jump_strength", "jump_impulse", "jump", "speed.y"},
                                          perSecond);
        if (height && time && (!gravity || !jump)) {
            const double ticks = std::max(std::abs(time->value) * ticksPerSecond, 1e-3);
            const NamedNumber both{fmt::format("{} = {} and {}", height->name, roundedText(height->value), time->name),
                                   time->value, height->place};
            hero.gravity = remark("gravity", 2 * std::abs(height->value) / (ticks * ticks), both);
            jump = jump ? jump : remark("jump", hero.gravity * ticks, both);
        } else {
            hero.gravity = gravity ? remark("gravity", accelerationOf(*gravity), *gravity) : gravityOfProject();
        }
        if (!jump && height) { // Many games mean a speed by that.
            const double size = std::abs(height->value);
            jump = remark("jump",
                          m_numbers.isUsedAsSpeed(height->name) || !m_numbers.mentions({height->name})
                              ? size * perSecond
                              : std::sqrt(2 * hero.gravity * size),
                          *height);
        }
        hero.jumps = {jump.value_or(hero.jumps.front())};
        if (const std::optional<NamedNumber> fall =
                m_numbers.find({"fall_gravity", "falling_gravity", "down_gravity"})) {
            hero.fallGravity = remark("fall_gravity", accelerationOf(*fall), *fall);
        }
        hero.maxFall =
            take("max_fall", {"terminal_velocity", "max_fall_velocity", "max_fall_speed", "max_fall"}, perSecond)
                .value_or(hero.maxFall);
    }

    /// In ticks: the first `Timer` under `node` with one of those words in its name.
    std::optional<double> takeTimer(std::string_view key, const SceneNode& node,
                                    std::initializer_list<std::string_view> words) {
        if (const std::optional<Value> wait = node.find("wait_time");
            wait && wait->ifNumber() && hasWord(node.name, words) && !hasWord(node.name, {"wall"})) {
            const double seconds = std::abs(wait->ifNumber().value_or(0));
            return remark(key, seconds * ticksPerSecond,
                          {node.name, seconds,
                           m_project.labelOf(wait->file().path()) + ", " + wait->file().lineOf(wait->written())});
        }
        std::optional<double> found;
        for (const SceneNode* child : node.children) {
            found = found ? found : takeTimer(key, *child, words);
        }
        return found;
    }

    void warnOfOtherMoves() {
        std::vector<std::string_view> moves;
        if (m_numbers.mentions({"double_jump", "doublejump", "air_jump", "jump_count", "max_jumps", "jumps_left"})) {
            moves.emplace_back("a double jump");
        }
        if (m_numbers.mentions({"wall_jump", "walljump"})) {
            moves.emplace_back("a wall jump");
        }
        if (m_numbers.mentions({"dash_", "_dash", "dash("})) {
            moves.emplace_back("a dash");
        }
        if (!moves.empty()) {
            m_project.map().notes.add(
                m_player.path(),
                fmt::format("the player's script speaks of {}, which Graze does not read. Set that in the inspector.",
                            fmt::join(moves, " and ")));
        }
    }

    void tuneHelps(Platformer& hero) {
        using Names = std::initializer_list<std::string_view>;
        const auto ticks = [&](std::string_view key, Names seconds, Names frames, Names timers) {
            std::optional<double> timed = take(key, seconds, ticksPerSecond);
            timed = timed ? timed : take(key, frames, ticksPerSecond / m_stepsASecond);
            return std::llround(timed ? *timed : takeTimer(key, m_player, timers).value_or(0));
        };
        hero.coyote = ticks("coyote", {"coyote_time"}, {"coyote_frames", "coyote_time_frames"}, {"coyote"});
        hero.buffer =
            ticks("buffer", {"jump_buffer", "jump_buffer_time"}, {"jump_buffer_frames"}, {"jumpbuffer", "jumprequest"});
        if (const std::optional<NamedNumber> angle = m_numbers.find({"floor_max_angle"})) {
            const double degrees =
                std::abs(angle->value) * (std::abs(angle->value) > std::numbers::pi ? 1 : 180 / std::numbers::pi);
            hero.maxSlope = remark("max_slope", std::min(std::round(degrees * 100) / 100, 90.0), *angle);
        }
    }

    void remarkOnTheRest(bool walks) {
        SourceMap& map = m_project.map();
        const std::optional<Value> script = m_player.find("script");
        const std::filesystem::path path = script ? m_project.pathOf(*script) : std::filesystem::path();
        std::ranges::copy(m_numbers.files(), std::back_inserter(map.files));
        if (!path.empty() && m_project.script(script) == nullptr) {
            map.files.push_back(path);
            map.notes.add(
                m_project.labelOf(path),
                fmt::format(
                    "the player's script is {}, so its numbers are those of its scene, or else of Godot's template.",
                    hasExtension(path, ".gd") ? "missing" : "no GDScript"));
        } else if (!m_found.contains("speed") || (!walks && !m_found.contains("jump"))) {
            map.notes.add(m_player.path(),
                          fmt::format("no name that Graze knows gives the player's {}, so that is as in Godot's "
                                      "template. Set it in the inspector.",
                                      m_found.contains("speed")
                                          ? "jump"
                                          : (walks || m_found.contains("jump") ? "speed" : "speed and jump")));
        }
    }

    const SceneNode& m_player;
    Project& m_project;
    ScriptNumbers m_numbers;
    double m_stepsASecond = 60;
    std::set<std::string_view> m_found;
};

} // namespace

const SceneNode* findPlayer(const NodeTree& tree, Project& project) {
    const auto first = [&](auto test) {
        const auto found =
            std::ranges::find_if(tree.nodes(), [&](const SceneNode& node) { return !node.isLeftOut && test(node); });
        return found != tree.nodes().end() ? &*found : nullptr;
    };
    std::set<const Script*> asked;
    const auto readsKeys = [&](const SceneNode& node) {
        const Script* script = project.script(node.find("script"));
        return script != nullptr && asked.insert(script).second && script->text.find("Input.") != std::string::npos;
    };
    const SceneNode* player =
        first([&](const SceneNode& node) { return node.kind == Kind::Character && isCalledPlayer(node, project); });
    player = player != nullptr
                 ? player
                 : first([&](const SceneNode& node) { return node.kind == Kind::Character && readsKeys(node); });
    return player != nullptr ? player : first([&](const SceneNode& node) {
        return node.kind == Kind::RigidBody && isCalledPlayer(node, project);
    });
}

Motion motionOfPlayer(const SceneNode& player, Project& project) {
    return Tuner(player, project).tune();
}

} // namespace graze::core::godot
