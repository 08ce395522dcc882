#pragma once

#include "commands/open_level.h"

namespace graze::core {

struct TestOptions {
    std::vector<std::filesystem::path> levels;
    ImportOptions import;
    std::optional<std::filesystem::path> junit;
    bool json = false;
};

/// A level that cannot be opened, or a take that cannot be read, is bad input. All others are still run and reported.
[[nodiscard]] Exit testCommand(const TestOptions& options, const Console& console);

} // namespace graze::core
