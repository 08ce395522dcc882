#pragma once

#include "replay/recording.h"
#include "sim/step.h"

namespace graze::core {

/// One of Graze's own runs. It keeps the input and an occasional snapshot, and works out any tick from those.
class Run final : public Recording {
public:
    static constexpr std::size_t defaultBudget = std::size_t{64} << 20; // bytes of snapshots

    explicit Run(std::shared_ptr<const Level> level, std::size_t budget = defaultBudget);

    [[nodiscard]] Tick firstTick() const override { return 0; }
    [[nodiscard]] Tick lastTick() const override { return m_inputs.length(); }
    [[nodiscard]] bool isEditable() const override { return true; }
    [[nodiscard]] Frame frame(Tick tick) override;
    [[nodiscard]] std::optional<Detail> detail(Tick tick, const Box& region) override;

    [[nodiscard]] const Level& level() const { return *m_level; }
    [[nodiscard]] const InputTrack& inputs() const { return m_inputs; }

    /// Adds one tick at the end.
    void append(const Input& input) { m_inputs.append(1, input); }

    /// Forgets all after `tick`.
    void cutAfter(Tick tick);

private:
    /// Leaves `m_state` at `tick`, and for any tick but 0 the scratch and `m_before` as the step to it left them.
    void seek(Tick tick);
    void keepSnapshot();

    std::shared_ptr<const Level> m_level;
    std::size_t m_budget;
    InputTrack m_inputs;
    Tick m_interval = 120;          ///< Ticks between snapshots; it doubles whenever they outgrow the budget.
    std::vector<State> m_snapshots; ///< One for each multiple of the interval, from 0.
    State m_before;
    State m_state;
    Scratch m_scratch;
};

} // namespace graze::core
