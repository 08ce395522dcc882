#pragma once

#include "commands/play_options.h"

namespace graze::core {

struct WhyOptions {
    PlayOptions play;
    std::string a;
    std::string b;
    Tick tick = 0;
    std::optional<int> run; ///< Of a trace.
    bool json = false;
};

[[nodiscard]] Exit whyCommand(const WhyOptions& options, const Console& console);

} // namespace graze::core
