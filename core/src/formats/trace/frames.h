#pragma once

#include "formats/trace/state.h"

namespace graze::core {

/// Makes whole frames of the states of one run: it fills in from the shapes what the game left out of its contacts.
class FrameMaker {
public:
    /// With `derive`, a game that has reported no contact so far gets those that its positions show.
    explicit FrameMaker(bool derive) : m_derive(derive) {}

    /// `before` is the frame that was made of the state before, or null if there is none.
    [[nodiscard]] Frame frameOf(const TraceState& state, const Frame* before);

    /// That of the latest frame.
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return m_level; }

private:
    bool m_derive;
    std::shared_ptr<const Level> m_level;
    std::uint64_t m_revision = 0;
};

} // namespace graze::core
