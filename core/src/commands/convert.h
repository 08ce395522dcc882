#pragma once

#include "commands/open_level.h"
#include "model/input.h"

namespace graze::core {

struct ConvertOptions {
    std::filesystem::path from;
    std::filesystem::path to;
    ImportOptions import;
    std::string layer;        ///< For CSV.
    std::optional<Tick> tick; ///< For a trace, as is the run.
    std::optional<int> run;
    std::optional<int> godot; ///< For a Godot scene.
    bool json = false;
};

[[nodiscard]] Exit convertCommand(const ConvertOptions& options, const Console& console);

} // namespace graze::core
