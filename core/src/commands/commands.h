#pragma once

#include "model/input.h"

#include <filesystem>
#include <iosfwd>

// What each graze-cli command does. Results go to `out`, messages to `messages`.

namespace graze::core {

enum class Exit : std::uint8_t { Fine = 0, BadInput = 2 };

struct Console {
    std::ostream& out;
    std::ostream& messages;
};

struct RunOptions {
    std::filesystem::path level;
    std::optional<std::string> inputs;
    std::optional<Tick> ticks; ///< If absent, the length of the inputs, else 600.
    bool detail = false;
    bool last = false;
};

struct ConvertOptions {
    std::filesystem::path from;
    std::filesystem::path to;
    bool json = false;
};

[[nodiscard]] Exit runCommand(const RunOptions& options, const Console& console);
[[nodiscard]] Exit convertCommand(const ConvertOptions& options, const Console& console);

} // namespace graze::core
