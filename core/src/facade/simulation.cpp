#include <graze/simulation.h>

#include "formats/common/files.h"
#include "formats/level_file.h"
#include "model/limits.h"
#include "sim/step.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace graze {
namespace {

/// Files and input lines are held to the limits when they are read, and the simulation relies on that.
std::optional<Vec2> withinLimits(const std::optional<Vec2>& place) {
    if (!place || !std::isfinite(place->x) || !std::isfinite(place->y)) {
        return std::nullopt;
    }
    constexpr double most = core::limits::coordinate;
    return Vec2{std::clamp(place->x, -most, most), std::clamp(place->y, -most, most)};
}

} // namespace

struct Simulation::Inside {
    explicit Inside(core::Scene scene)
        : level(std::move(scene)), ids(level.scene().objects), state(startState(level)) {}

    core::Level level;
    core::IdIndex ids;
    core::State state;
    core::Scratch scratch;
    std::vector<std::string> warnings;
};

std::optional<Simulation> Simulation::open(const std::filesystem::path& file, std::string& error) {
    return open(file, {}, error);
}

std::optional<Simulation> Simulation::open(const std::filesystem::path& file, const ImportSettings& settings,
                                           std::string& error) {
    core::Result<core::LoadedScene> loaded = core::loadLevel(
        file, {.level = settings.level, .rules = settings.rules, .player = settings.player, .cell = settings.cell});
    if (!loaded) {
        error = loaded.error().message(core::pathText(file));
        return std::nullopt;
    }
    auto inside = std::make_unique<Inside>(std::move(loaded->scene));
    for (const core::Problem& warning : loaded->warnings) {
        inside->warnings.push_back(warning.message(core::pathText(file)));
    }
    return Simulation(std::move(inside));
}

Simulation::Simulation(std::unique_ptr<Inside> inside) : m_inside(std::move(inside)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step(const Controls& controls) {
    core::Input input;
    input.hold(core::Key::Left, controls.left);
    input.hold(core::Key::Right, controls.right);
    input.hold(core::Key::Up, controls.up);
    input.hold(core::Key::Down, controls.down);
    input.hold(core::Key::Jump, controls.jump);
    input.hold(core::Key::Dash, controls.dash);
    input.pointer = withinLimits(controls.pointer);
    core::step(m_inside->level, m_inside->state, input, m_inside->scratch, nullptr);
}

std::optional<Vec2> Simulation::position(std::string_view id) const {
    const std::optional<int> object = m_inside->ids.find(id);
    if (!object) {
        return std::nullopt;
    }
    const int body = m_inside->level.bodyOf(*object);
    return body >= 0 ? m_inside->state.bodies[body].at : m_inside->level.scene().objects[*object].shape.at;
}

std::vector<Collision> Simulation::collisions() const {
    const core::Scene& scene = m_inside->level.scene();
    std::vector<Collision> result;
    result.reserve(m_inside->scratch.contacts.size());
    for (const core::Contact& contact : m_inside->scratch.contacts) {
        result.push_back({scene.objects[contact.a].id, std::string(idOf(scene, contact.b)),
                          contact.kind == core::ContactKind::Block, contact.isNew, contact.normal, contact.depth,
                          contact.point, contact.b.isCell() ? tileNameOf(scene, contact.b.glyph) : std::string()});
    }
    return result;
}

std::vector<Happening> Simulation::happenings() const {
    const core::Scene& scene = m_inside->level.scene();
    std::vector<Happening> result;
    result.reserve(m_inside->scratch.events.size());
    for (const core::Event& event : m_inside->scratch.events) {
        result.push_back({std::string(typeOf(event)), scene.objects[event.a].id,
                          event.b ? std::string(idOf(scene, *event.b)) : std::string()});
    }
    return result;
}

std::vector<std::string> Simulation::players() const {
    std::vector<std::string> ids;
    for (const core::Body& body : m_inside->level.bodies()) {
        if (isPlayer(body.motion)) {
            ids.push_back(m_inside->level.scene().objects[body.object].id);
        }
    }
    return ids;
}

std::vector<std::string> Simulation::warnings() const {
    return m_inside->warnings;
}

} // namespace graze
