#pragma once

#include "commands/open_level.h"
#include "model/input.h"

namespace graze::core {

struct RunOptions {
    std::filesystem::path level;
    ImportOptions import;
    std::optional<std::string> inputs;
    std::optional<Tick> ticks; ///< If absent, the length of the inputs, else 600.
    bool detail = false;
    bool last = false;
};

[[nodiscard]] Exit runCommand(const RunOptions& options, const Console& console);

} // namespace graze::core
