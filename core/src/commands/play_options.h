#pragma once

#include "commands/open_level.h"
#include "level/level.h"

namespace graze::core {

/// Which level to play, and with what input.
struct PlayOptions {
    std::filesystem::path level;
    ImportOptions import;
    std::optional<std::string> inputs;
    std::optional<std::string> take;
    std::optional<Method> method; ///< For every player that takes one.
};

struct PlaySetup {
    std::shared_ptr<const Level> level;
    std::optional<InputTrack> inputs; ///< None if neither inputs nor a take were given.
};

/// Prints its warnings, or why there is none.
[[nodiscard]] std::optional<PlaySetup> setUpPlay(const PlayOptions& options, const Console& console);

} // namespace graze::core
