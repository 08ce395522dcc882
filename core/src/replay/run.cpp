#include "replay/run.h"

#include <cassert>

namespace graze::core {

Run::Run(std::shared_ptr<const Level> level, std::size_t budget)
    : m_level(std::move(level)), m_budget(budget), m_snapshots{startState(*m_level)}, m_state(m_snapshots.front()) {}

Frame Run::frame(Tick tick) {
    seek(tick);
    Frame frame = frameOf(*m_level, m_state, m_scratch);
    frame.input = m_inputs.at(tick).input;
    frame.otherButtons = m_inputs.at(tick).otherButtons;
    return frame;
}

std::optional<Detail> Run::detail(Tick tick, const Box& region) {
    if (tick == 0) {
        return std::nullopt;
    }
    seek(tick);
    Detail detail;
    detail.region = region;
    m_state = m_before;
    step(*m_level, m_state, m_inputs.at(tick).input, m_scratch, &detail);
    return detail;
}

void Run::cutAfter(Tick tick) {
    if (m_state.tick > tick) {
        seek(tick);
    }
    m_inputs.resize(tick);
    std::erase_if(m_snapshots, [tick](const State& snapshot) { return snapshot.tick > tick; });
}

void Run::seek(Tick tick) {
    assert(tick >= 0 && tick <= lastTick());
    // A frame needs the step that led to it, so the snapshot must lie before the tick.
    const auto nearest = static_cast<std::size_t>(std::max<Tick>(tick - 1, 0) / m_interval);
    const State& snapshot = m_snapshots[std::min(nearest, m_snapshots.size() - 1)];
    if (m_state.tick > tick || m_state.tick < snapshot.tick) {
        m_state = snapshot;
    }
    while (m_state.tick < tick) {
        if (m_state.tick + 1 == tick) {
            m_before = m_state;
        }
        step(*m_level, m_state, m_inputs.at(m_state.tick + 1).input, m_scratch, nullptr);
        keepSnapshot();
    }
}

void Run::keepSnapshot() {
    if (m_state.tick != m_snapshots.back().tick + m_interval) {
        return;
    }
    m_snapshots.push_back(m_state);
    const std::size_t bytesEach =
        sizeof(State) + m_state.bodies.size() * sizeof(BodyState) + m_state.contacts.size() * sizeof(ContactKey);
    if (m_snapshots.size() > 2 && m_snapshots.size() * bytesEach > m_budget) {
        m_interval *= 2;
        std::erase_if(m_snapshots, [&](const State& snapshot) { return snapshot.tick % m_interval != 0; });
    }
}

} // namespace graze::core
