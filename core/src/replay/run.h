#pragma once

#include "replay/recording.h"
#include "sim/step.h"

namespace graze::core {

/// One of Graze's own runs. It keeps the input and an occasional snapshot, and works out any tick from those.
/// A copy shares the snapshots.
class Run final : public Recording {
public:
    static constexpr std::size_t defaultBudget = std::size_t{64} << 20; // bytes of snapshots

    explicit Run(std::shared_ptr<const Level> level, InputTrack inputs = {}, std::size_t budget = defaultBudget);
    Run(const Run&) = default;
    Run(Run&&) = default;

    [[nodiscard]] Tick firstTick() const override { return 0; }
    [[nodiscard]] Tick lastTick() const override { return m_inputs.length(); }
    [[nodiscard]] bool isEditable() const override { return true; }
    [[nodiscard]] Frame frame(Tick tick) override;
    [[nodiscard]] std::optional<Detail> detail(Tick tick, const Box& region) override;
    [[nodiscard]] std::shared_ptr<const Level> levelOf(const Frame& frame) override;
    [[nodiscard]] std::unique_ptr<Recording> fork() const override { return std::make_unique<Run>(*this); }

    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return m_level; }
    [[nodiscard]] const InputTrack& inputs() const { return m_inputs; }

    /// Adds one tick at the end.
    void append(const Input& input) { m_inputs.append(1, input); }

    /// Replaces the input. What was worked out before the first tick that differs is kept.
    void setInputs(InputTrack inputs);

    /// Forgets all after `tick`.
    void cutAfter(Tick tick);

    /// Does the work of reaching `tick`, so that its frame then costs nothing. False if it was stopped first.
    bool prepare(Tick tick, const Progress& progress);

    /// How many ticks `prepare` would have to simulate.
    [[nodiscard]] Tick ticksToReach(Tick tick) const { return isAt(tick) ? 0 : tick - startFor(tick).tick; }

    /// Takes over the snapshots that a copy of this run has made since.
    void learnFrom(const Run& copy);

    /// The same, and its cursor too. Its level and inputs are this run's.
    void goOnFrom(Run&& copy);

    /// How many ticks it has simulated in all.
    [[nodiscard]] Tick ticksSimulated() const { return m_simulated; }
    [[nodiscard]] std::size_t snapshotCount() const { return m_snapshots.size(); }

private:
    [[nodiscard]] bool isAt(Tick tick) const { return m_state.tick == tick && (m_hasBefore || tick == 0); }
    [[nodiscard]] const State& startFor(Tick tick) const;
    void forgetAfter(Tick tick);
    void keepSnapshot();

    std::shared_ptr<const Level> m_level;
    std::size_t m_budget;
    InputTrack m_inputs;
    Tick m_interval = 120; ///< Ticks between snapshots; it doubles whenever they outgrow the budget.
    std::vector<std::shared_ptr<const State>> m_snapshots; ///< One for each multiple of the interval, from 0.
    State m_state;
    State m_before; ///< The state before `m_state`, if `m_hasBefore`.
    bool m_hasBefore = false;
    Scratch m_scratch;                           ///< As the step to `m_state` left it.
    std::shared_ptr<const Scene> m_changedScene; ///< Of the last frame with cells gone whose level was asked for.
    std::shared_ptr<const Level> m_changedLevel;
    Tick m_simulated = 0;
};

} // namespace graze::core
