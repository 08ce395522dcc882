#pragma once

#include "commands/open_level.h"

#include <functional>

namespace graze::core {

struct SolveOptions {
    std::filesystem::path level;
    ImportOptions import;
    std::optional<std::string> until;
    std::optional<double> seconds;
    std::optional<std::int64_t> states;
    std::optional<std::string> saveTake;
    bool each = false;
    bool json = false;
    std::function<double()> clock; ///< Seconds since any fixed moment. The core has none of its own.
};

[[nodiscard]] Exit solveCommand(const SolveOptions& options, const Console& console);

} // namespace graze::core
