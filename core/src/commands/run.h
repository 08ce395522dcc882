#pragma once

#include "commands/play_options.h"

namespace graze::core {

struct RunOptions {
    PlayOptions play;
    std::optional<Tick> ticks; ///< If absent, the length of the inputs, else 600.
    std::optional<std::string> until;
    bool detail = false;
    bool last = false;
};

[[nodiscard]] Exit runCommand(const RunOptions& options, const Console& console);

} // namespace graze::core
