#pragma once

#include "model/progress.h"
#include "model/text.h"

#include <cstdint>
#include <ostream>
#include <string_view>

namespace graze::core {

enum class Exit : std::uint8_t {
    Fine = 0,
    Failed = 1, ///< A finding, a failed take, or a search that found nothing.
    BadInput = 2,
    Undecided = 3,
    Cancelled = 130, ///< What a shell reports for Ctrl+C.
};

/// Shows the user how far a command's work is, and hears when they cancel it. This one does neither.
class Meter {
public:
    /// Stands for the share of work whose end is not known.
    static constexpr double unknownShare = -1;

    virtual ~Meter() = default;

    /// The title is a literal, such as "Reading". With an empty one nothing is shown.
    [[nodiscard]] virtual Progress begin(std::string_view /*title*/) { return {}; }
    virtual void end() {}
    [[nodiscard]] virtual bool isCancelled() const { return false; }
};

/// Where a graze-cli command writes: results to `out`, all else to `messages`.
struct Console {
    std::ostream& out;
    std::ostream& messages;
    Meter& meter;
    bool outIsScreen = false;

    // A line for people, in which a name can neither start another line nor steer the terminal.
    void print(std::string_view line) const { out << printable(line) << '\n'; }
    void tell(std::string_view line) const { messages << printable(line) << '\n'; }

    /// Gives `work(progress)`, which must write nothing to the screen.
    template <class Work>
    auto watch(std::string_view title, Work work) const {
        auto result = work(meter.begin(title));
        meter.end();
        return result;
    }
};

inline Exit refuse(const Console& console, const std::string& file, const Problem& problem) {
    if (console.meter.isCancelled()) {
        return Exit::Cancelled;
    }
    console.tell("error: " + problem.message(file));
    return Exit::BadInput;
}

inline void warn(const Console& console, const std::string& file, const Problem& problem) {
    console.tell("warning: " + problem.message(file));
}

} // namespace graze::core
