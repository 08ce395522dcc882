#pragma once

#include "formats/trace/stream.h"

namespace graze::core {

struct Clip {
    std::string text;
    Tick first = 0; ///< The ticks that it really has.
    Tick last = 0;
};

/// Those ticks as a trace that stands alone, to be saved as `path`. Its header holds the level, its first frame all
/// that lasts of the earlier ones, and the rest are the game's own lines.
[[nodiscard]] Result<Clip> clipOf(TraceStream& stream, const TickRange& range, const std::filesystem::path& path,
                                  const Progress& progress);

} // namespace graze::core
