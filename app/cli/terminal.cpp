#include "terminal.h"

#include <fmt/format.h>

#include <csignal>
#include <cstdio>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace graze::core {
namespace {

using namespace std::chrono_literals;

constexpr auto firstDraw = 500ms; // Quick commands show nothing.
constexpr auto betweenDraws = 100ms;

volatile std::sig_atomic_t interrupted = 0;

bool isTerminal(std::FILE* stream) {
#ifdef _WIN32
    return _isatty(_fileno(stream)) != 0;
#else
    return isatty(fileno(stream)) != 0;
#endif
}

extern "C" void endAsInterrupted(int /*signal*/) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
}

/// A second Ctrl+C ends the process at once. So does a short wait, for work that hangs on a pipe.
extern "C" void noteInterrupt(int /*signal*/) {
    interrupted = 1;
    std::signal(SIGINT, SIG_DFL);
#ifndef _WIN32
    constexpr unsigned grace = 2; // s
    std::signal(SIGALRM, endAsInterrupted);
    alarm(grace);
#endif
}

} // namespace

Terminal::Terminal() : m_draws(isTerminal(stderr)), m_nextDraw(m_start + firstDraw) {
    if (std::signal(SIGINT, noteInterrupt) == SIG_IGN) { // As a shell starts a job in the background.
        std::signal(SIGINT, SIG_IGN);
    }
}

Console Terminal::console() {
    return {std::cout, std::cerr, *this, isTerminal(stdout)};
}

Progress Terminal::begin(std::string_view title) {
    if (isTerminal(stdout)) {
        std::cout.flush();
    }
    return {m_stop.get_token(), [this, title](double share) { report(title, share); }};
}

void Terminal::report(std::string_view title, double share) {
    if (interrupted != 0) {
        m_stop.request_stop();
    }
    if (!m_draws || title.empty()) {
        return;
    }
    if (const Clock::time_point now = Clock::now(); now >= m_nextDraw) {
        m_nextDraw = now + betweenDraws;
        const std::string done = share == unknownShare ? "" : fmt::format(" {}%,", static_cast<int>(100 * share));
        draw(fmt::format("{}:{} {} s (Ctrl+C cancels)", title, done, (now - m_start) / 1s));
    }
}

void Terminal::draw(std::string line) {
    line.resize(std::max(line.size(), m_drawn), ' ');
    m_drawn = line.size();
    std::cerr << '\r' + line;
}

void Terminal::erase() {
    if (m_drawn > 0) {
        const std::size_t echo = interrupted != 0 ? 2 : 0; // The terminal's own ^C.
        std::cerr << '\r' + std::string(m_drawn + echo, ' ') + '\r';
        m_drawn = 0;
    }
}

void Terminal::passOnInterrupt() {
    if (interrupted != 0) {
        erase();
        std::cout.flush();
        std::cerr << (isCancelled() ? "Cancelled.\n" : "");
        endAsInterrupted(SIGINT);
    }
}

} // namespace graze::core
