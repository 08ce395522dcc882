#include "replay/run.h"

#include "geometry/assert.h"

namespace graze::core {
namespace {

/// The last tick up to which both hold the same.
Tick commonTicks(const InputTrack& a, const InputTrack& b) {
    const auto [own, other] = std::ranges::mismatch(a.lines(), b.lines());
    if (own == a.lines().end() || other == b.lines().end()) {
        return std::min(a.length(), b.length());
    }
    if (own->input == other->input) {
        return std::min(own->last, other->last);
    }
    return own == a.lines().begin() ? 0 : std::prev(own)->last;
}

} // namespace

Run::Run(std::shared_ptr<const Level> level, InputTrack inputs, std::size_t budget)
    : m_level(std::move(level)),
      m_budget(budget),
      m_inputs(std::move(inputs)),
      m_snapshots{std::make_shared<State>(startState(*m_level))},
      m_state(*m_snapshots.front()) {}

Frame Run::frame(Tick tick) {
    prepare(tick, {});
    Frame frame = frameOf(*m_level, m_state, m_scratch);
    frame.input = m_inputs.at(tick).input;
    frame.otherButtons = m_inputs.at(tick).otherButtons;
    return frame;
}

std::optional<Detail> Run::detail(Tick tick, const Box& region) {
    if (tick == 0) {
        return std::nullopt;
    }
    prepare(tick, {});
    Detail detail;
    detail.region = region;
    m_state = m_before;
    step(*m_level, m_state, m_inputs.at(tick).input, m_scratch, &detail);
    return detail;
}

std::shared_ptr<const Level> Run::levelOf(const Frame& frame) {
    if (frame.scene == m_level->sharedScene()) {
        return m_level;
    }
    if (frame.scene != m_changedScene) {
        m_changedScene = frame.scene;
        m_changedLevel = std::make_shared<const Level>(*frame.scene, m_level.get());
    }
    return m_changedLevel;
}

void Run::setInputs(InputTrack inputs) {
    forgetAfter(commonTicks(m_inputs, inputs));
    m_inputs = std::move(inputs);
}

void Run::cutAfter(Tick tick) {
    forgetAfter(tick);
    m_inputs.resize(tick);
}

void Run::forgetAfter(Tick tick) {
    std::erase_if(m_snapshots, [tick](const auto& snapshot) { return snapshot->tick > tick; });
    if (m_state.tick > tick) {
        m_state = *m_snapshots.front();
        m_hasBefore = false;
    }
}

/// A frame needs the step that led to it, so the start must lie before the tick.
const State& Run::startFor(Tick tick) const {
    const auto nearest = static_cast<std::size_t>(std::max<Tick>(tick - 1, 0) / m_interval);
    const State& snapshot = *m_snapshots[std::min(nearest, m_snapshots.size() - 1)];
    return m_state.tick >= tick || m_state.tick < snapshot.tick ? snapshot : m_state;
}

bool Run::prepare(Tick tick, const Progress& progress) {
    GRAZE_ASSERT(tick >= 0 && tick <= lastTick());
    if (isAt(tick)) {
        return true;
    }
    if (const State& start = startFor(tick); &start != &m_state) {
        m_state = start;
    }
    m_hasBefore = false;
    for (const Tick from = m_state.tick; m_state.tick < tick; ++m_simulated) {
        if (!progress.reach(shareOf(m_state.tick - from, tick - from))) {
            return false;
        }
        if (m_state.tick + 1 == tick) {
            m_before = m_state;
            m_hasBefore = true;
        }
        step(*m_level, m_state, m_inputs.at(m_state.tick + 1).input, m_scratch, nullptr);
        keepSnapshot();
    }
    return true;
}

void Run::learnFrom(const Run& copy) {
    const Tick known = copy.m_snapshots.back()->tick;
    if (copy.m_level == m_level && known > m_snapshots.back()->tick && known <= commonTicks(m_inputs, copy.m_inputs)) {
        m_snapshots = copy.m_snapshots;
        m_interval = copy.m_interval;
    }
}

void Run::goOnFrom(Run&& copy) {
    learnFrom(copy);
    m_state = std::move(copy.m_state);
    m_before = std::move(copy.m_before);
    m_hasBefore = copy.m_hasBefore;
    m_scratch = std::move(copy.m_scratch);
}

void Run::keepSnapshot() {
    if (m_budget == 0 || m_state.tick != m_snapshots.back()->tick + m_interval) { // None for a run that only goes on.
        return;
    }
    m_snapshots.push_back(std::make_shared<State>(m_state));
    if (m_snapshots.size() > 2 && m_snapshots.size() * m_state.bytes() > m_budget) {
        m_interval *= 2;
        std::erase_if(m_snapshots, [&](const auto& snapshot) { return snapshot->tick % m_interval != 0; });
    }
}

} // namespace graze::core
