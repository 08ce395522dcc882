#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// How two shapes lie to each other.
[[nodiscard]] Measure measureOf(const Convex& shape, const Convex& piece);

/// The same for the nearest piece of `other`.
[[nodiscard]] Measure measureOf(const Convex& shape, const Placed& other);

/// Gathers the tests that one move of a body makes, and records them as steps when it goes out of scope.
/// Unless detail is wanted of that body, it does nothing.
class TestLog {
public:
    /// `search` is the step that leads the tests, `Solids` or `Touchables`. With none, nothing is recorded.
    TestLog(const TickContext& tick, int body, std::optional<SolverStep::Kind> search, Vec2 from, Vec2 move)
        : m_tick(tick), m_body(body), m_on(search && tick.wantsDetailOf(body)) {
        if (m_on) {
            m_tests.push_back({.kind = *search, .vector = move, .at = from});
        }
    }
    TestLog(const TestLog&) = delete;
    TestLog& operator=(const TestLog&) = delete;
    ~TestLog() {
        if (m_on) {
            record();
        }
    }

    [[nodiscard]] bool isOn() const { return m_on; }

    /// A test whose outcome is `kind`, with the body `at` that place at that share of the tick.
    void add(SolverStep::Kind kind, const Thing& thing, Vec2 at, const Measure& measure, double time);

    void add(SolverStep::Kind kind, const Obstacle& other, Vec2 at, const Convex& shape, double time) {
        add(kind, other.thing, at, measureOf(shape, other.shape), time);
    }

private:
    void record();

    const TickContext& m_tick;
    int m_body;
    bool m_on;
    std::vector<SolverStep> m_tests; ///< After the step that leads them.
};

} // namespace graze::core
