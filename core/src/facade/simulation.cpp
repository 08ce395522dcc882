#include <graze/simulation.h>

#include "io/files.h"
#include "io/level_file.h"
#include "sim/step.h"

namespace graze {

struct Simulation::Inside {
    explicit Inside(core::Scene scene)
        : level(std::move(scene)), ids(level.scene().objects), state(startState(level)) {}

    core::Level level;
    core::IdIndex ids;
    core::State state;
    core::Scratch scratch;
};

std::optional<Simulation> Simulation::open(const std::filesystem::path& file, std::string& error) {
    core::Result<core::LoadedScene> loaded = core::loadLevel(file, {});
    if (!loaded) {
        error = loaded.error().message(core::pathText(file));
        return std::nullopt;
    }
    return Simulation(std::make_unique<Inside>(std::move(loaded->scene)));
}

Simulation::Simulation(std::unique_ptr<Inside> inside) : m_inside(std::move(inside)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step(const Controls& controls) {
    const std::array held{controls.left, controls.right, controls.up, controls.down, controls.jump};
    core::Input input;
    for (const core::Key key : core::allKeys) {
        if (held[static_cast<std::size_t>(key)]) {
            input.hold(key);
        }
    }
    input.pointer = controls.pointer;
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
                          contact.point});
    }
    return result;
}

} // namespace graze
