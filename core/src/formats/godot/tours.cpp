#include "formats/godot/tours.h"

#include "formats/common/json_fields.h"
#include "model/input.h"
#include "model/limits.h"
#include "motions/path/path.h"

#include <fmt/format.h>

namespace graze::core::godot {
namespace {

/// By name, as `autoplay` says it.
std::map<std::string, Value> animationsOf(const SceneNode& animator, Project& project) {
    std::map<std::string, Value> all;
    const auto addLibrary = [&](const std::string& name, const Value& reference) {
        const Section* library = project.resource(reference);
        const std::optional<Value> data = library != nullptr ? library->find("_data") : std::nullopt;
        const std::vector<Value> items = data ? data->items() : std::vector<Value>();
        for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
            all.insert_or_assign((name.empty() ? "" : name + "/") + items[i].text(), items[i + 1]);
        }
    };
    const std::optional<Value> libraries = animator.find("libraries");
    const std::vector<Value> items = libraries ? libraries->items() : std::vector<Value>();
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
        addLibrary(items[i].text(), items[i + 1]);
    }
    for (const Section* section : animator.sections) {
        for (const std::string_view prefix : {"libraries/", "anims/"}) {
            for (const Pair& pair : section->startingWith(prefix)) {
                const std::string name(pair.key.substr(prefix.size()));
                const Value value(*section->file, pair.value);
                prefix == "anims/" ? static_cast<void>(all.insert_or_assign(name, value)) : addLibrary(name, value);
            }
        }
    }
    return all;
}

/// The one that plays by itself, or else the only one if it loops, which a script is then bound to start.
const Section* playedBy(const SceneNode& animator, Project& project) {
    std::map<std::string, Value> all = animationsOf(animator, project);
    all.erase("RESET");
    if (const auto named = all.find(textOf(animator, "autoplay")); named != all.end()) {
        return project.resource(named->second);
    }
    const Section* only = all.size() == 1 ? project.resource(all.begin()->second) : nullptr;
    return only != nullptr && (flagOf(*only, "loop") || numberOf(*only, "loop_mode", 0) != 0) ? only : nullptr;
}

std::vector<Vec2> keysOf(const Value& keys) {
    constexpr double instant = 0.01; // s; a key that the next follows so soon is never seen
    constexpr std::size_t bezierParts = 5;
    std::vector<Vec2> values;
    if (const std::optional<Value> plain = keys.member("values")) {
        plain->forItems([&](const Value& item) {
            values.push_back(item.type().starts_with("Vector2") ? item.vector() : Vec2{item.ifNumber().value_or(0), 0});
        });
    } else if (const std::optional<Value> curve = keys.member("points")) {
        const std::vector<double> parts = curve->numbers();
        for (std::size_t i = 0; i < parts.size(); i += bezierParts) {
            values.push_back({parts[i], 0});
        }
    }
    const std::optional<Value> timing = keys.member("times");
    const std::vector<double> times = timing ? timing->numbers() : std::vector<double>();
    if (values.size() > 1 && times.size() > 1 && times[1] - times[0] < instant) {
        values.erase(values.begin());
    }
    values.resize(std::min(values.size(), limits::points));
    return values;
}

/// A track of x or of y alone leaves the other as it is, in another track or on the node.
void setAxis(Animated& animated, const SceneNode& node, Track track, double Vec2::*axis) {
    const Vec2 rest = vectorOf(node, "position");
    const std::vector<Vec2> other = animated.position ? animated.position->keys : std::vector{rest};
    for (std::size_t i = 0; i < track.keys.size(); ++i) {
        const double value = track.keys[i].x;
        track.keys[i] = other[std::min(i, other.size() - 1)];
        track.keys[i].*axis = value;
    }
    if (track.keys.size() >= other.size()) {
        animated.position = std::move(track);
    }
}

void addTrack(Animated& animated, const SceneNode& node, std::string_view property, Track track) {
    const bool follows = node.kind == Kind::PathFollow;
    if (property == "position") {
        animated.position = std::move(track);
    } else if (property == "position:x" || property == "position:y") {
        setAxis(animated, node, std::move(track), property.back() == 'x' ? &Vec2::x : &Vec2::y);
    } else if (follows && (property == "progress_ratio" || property == "unit_offset")) {
        animated.share = std::move(track);
    } else if (follows && (property == "progress" || property == "offset")) {
        animated.progress = std::move(track);
    } else if (property.starts_with("rotation")) {
        animated.turns = std::ranges::count(track.keys, track.keys.front()) < std::ssize(track.keys);
    }
}

void addTracks(std::map<const SceneNode*, Animated>& all, NodeTree& tree, SceneNode& animator,
               const Section& animation) {
    SceneNode* root = tree.follow(animator, animator.find("root_node") ? textOf(animator, "root_node") : "..");
    const double rate = std::abs(numberOf(animator, "speed_scale", numberOf(animator, "playback_speed", 1)));
    const bool isPingPong = numberOf(animation, "loop_mode", 0) == 2;
    const double seconds = rate > 0 ? numberOf(animation, "length", 1) * (isPingPong ? 2 : 1) / rate : 0;
    for (int index = 0; root != nullptr && animation.find(fmt::format("tracks/{}/type", index)); ++index) {
        const auto key = [&](std::string_view name) { return fmt::format("tracks/{}/{}", index, name); };
        const std::string path = textOf(animation, key("path"));
        const std::size_t colon = path.find(':');
        const std::optional<Value> keys = animation.find(key("keys"));
        const SceneNode* node = tree.follow(*root, path.substr(0, colon));
        if (node != nullptr && colon != std::string::npos && keys && keys->written().starts_with('{') &&
            flagOf(animation, key("enabled"), true)) {
            if (Track track{keysOf(*keys), seconds, isPingPong}; !track.keys.empty()) {
                addTrack(all[node], *node, path.substr(colon + 1), std::move(track));
            }
        }
    }
}

/// Whether the last place is the first, and the way back is the way there.
bool turnsBack(std::span<const Vec2> places) {
    return std::equal(places.begin(), places.end(), places.rbegin(),
                      [](Vec2 a, Vec2 b) { return length(a - b) < 0.01; });
}

} // namespace

std::map<const SceneNode*, Animated> animatedNodes(NodeTree& tree, Project& project) {
    std::map<const SceneNode*, Animated> all;
    for (SceneNode& node : tree.nodes()) {
        try {
            if (const Section* animation =
                    node.kind == Kind::Animator && !node.isLeftOut ? playedBy(node, project) : nullptr) {
                addTracks(all, tree, node, *animation);
            }
        } catch (const ReadError& error) {
            project.level().countWork(error.problem.cause.size() + (1 << 16)); // Finding its line took a while.
            project.map().notes.add(error.problem.place,
                                    error.problem.cause + " Meanwhile that animation moves nothing.");
        }
    }
    return all;
}

std::vector<Vec2> flattened(const Section* curve) {
    constexpr int stretchesOfABend = 8;
    const std::optional<Value> data = curve != nullptr ? curve->find("_data") : std::nullopt;
    const std::optional<Value> listed = data ? data->member("points") : std::nullopt;
    const std::vector<Vec2> parts = listed ? listed->points() : std::vector<Vec2>(); // Handle in, handle out, place.
    std::vector<Vec2> line;
    for (std::size_t i = 2; i < parts.size() && line.size() + stretchesOfABend < limits::points; i += 3) {
        const Vec2 to = parts[i];
        const bool bends = i > 2 && (parts[i - 4] != Vec2{} || parts[i - 2] != Vec2{});
        for (int step = 1; bends && step < stretchesOfABend; ++step) {
            const Vec2 from = parts[i - 3];
            const double t = 1.0 * step / stretchesOfABend;
            const double s = 1 - t;
            line.push_back(from * (s * s * s) + (from + parts[i - 4]) * (3 * s * s * t) +
                           (to + parts[i - 2]) * (3 * s * t * t) + to * (t * t * t));
        }
        line.push_back(to);
    }
    return line;
}

double lengthOf(std::span<const Vec2> line) {
    double sum = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        sum += length(line[i] - line[i - 1]);
    }
    return sum;
}

std::vector<Vec2> stretchOf(std::span<const Vec2> line, double from, double to) {
    const double first = std::min(from, to);
    const double last = std::max(from, to);
    std::vector<Vec2> part;
    double passed = 0;
    for (std::size_t i = 1; i < line.size() && passed <= last; ++i) {
        const Vec2 step = line[i] - line[i - 1];
        const double size = length(step);
        if (size > 0 && passed + size >= first) {
            const auto at = [&](double distance) {
                return distance >= passed + size ? line[i]
                                                 : line[i - 1] + step * (std::max(distance - passed, 0.0) / size);
            };
            if (part.empty()) {
                part.push_back(at(first));
            }
            part.push_back(at(last));
        }
        passed += size;
    }
    if (part.empty() && !line.empty()) {
        part.push_back(last <= 0 ? line.front() : line.back());
    }
    if (from > to) {
        std::ranges::reverse(part);
    }
    return part;
}

std::shared_ptr<const Tour> tourThrough(std::vector<Vec2> places, double seconds, bool isPingPong) {
    places.erase(std::unique(places.begin(), places.end()), places.end());
    if (places.size() < 2) {
        return nullptr;
    }
    Tour tour{.seconds = seconds};
    if (places.size() > 2 && turnsBack(places) && !isPingPong) {
        places.resize((places.size() + 1) / 2);
    } else if (places.size() > 2 && !isPingPong && (seconds > 0 || places.front() == places.back())) {
        tour.isCircuit = true;
        places.resize(places.size() - (places.front() == places.back() ? 1 : 0));
    }
    for (std::size_t i = 1; i < std::min(places.size(), limits::points); ++i) {
        tour.steps.push_back(places[i] - places.front() + Vec2{});
    }
    return std::make_shared<const Tour>(std::move(tour));
}

Motion motionOf(const Tour& tour, double speed) {
    const double out = length(tour.steps.front()) + lengthOf(tour.steps);
    const double round = out + (tour.isCircuit ? length(tour.steps.back()) : out);
    return Path{tour.steps, std::min((tour.seconds > 0 ? round / tour.seconds : speed) / ticksPerSecond, limits::speed),
                tour.isCircuit};
}

} // namespace graze::core::godot
