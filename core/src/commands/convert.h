#pragma once

#include "commands/open_level.h"

namespace graze::core {

struct ConvertOptions {
    std::filesystem::path from;
    std::filesystem::path to;
    ImportOptions import;
    std::string layer; ///< For CSV.
    bool json = false;
};

[[nodiscard]] Exit convertCommand(const ConvertOptions& options, const Console& console);

} // namespace graze::core
