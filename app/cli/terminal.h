#pragma once

#include "commands/console.h"

#include <chrono>

namespace graze::core {

/// Turns Ctrl+C into a stop and, if standard error is a terminal, keeps a line of progress on it.
/// A process has one.
class Terminal final : public Meter {
public:
    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() override { erase(); }

    [[nodiscard]] Console console();

    [[nodiscard]] Progress begin(std::string_view title) override;
    void end() override { erase(); }
    [[nodiscard]] bool isCancelled() const override { return m_stop.stop_requested(); }

    /// After Ctrl+C, ends the process by that signal, so that a script that runs it stops too.
    void passOnInterrupt();

private:
    using Clock = std::chrono::steady_clock;

    void report(std::string_view title, double share);
    void draw(std::string line);
    void erase();

    std::stop_source m_stop;
    bool m_draws;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_nextDraw;
    std::size_t m_drawn = 0; ///< Characters on the line.
};

} // namespace graze::core
