#pragma once

#include "commands/open_level.h"

namespace graze::core {

struct CheckOptions {
    std::vector<std::filesystem::path> levels;
    ImportOptions import;
    bool json = false;
};

[[nodiscard]] Exit checkCommand(const CheckOptions& options, const Console& console);

} // namespace graze::core
