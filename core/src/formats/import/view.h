#pragma once

#include "formats/import/roles.h"

namespace graze::core {

class Level;

/// Whether a level is seen from the side or from above.
struct View {
    MotionKind motion = MotionKind::Walk;
    std::string reason; ///< Completes "since"; empty if there is none to give.
    bool isSure = true;
};

/// `level` has all that `picker` made of `map`, with the player as a marker in the box `spawn`. `path` is the source's.
[[nodiscard]] View viewOf(const SourceMap& map, const Picker& picker, const Level& level,
                          const std::optional<Box>& spawn, const std::filesystem::path& path);

/// The same for a guess that weighs no evidence: by one-way solids and ladders alone.
[[nodiscard]] View viewByRoles(const SourceMap& map, const Picker& picker);

/// Whether a still solid has `point` in it. The world's edges do not count.
[[nodiscard]] bool isInSolid(const Level& level, Vec2 point);

/// Whether a still solid meets `box`. The world's edges do not count.
[[nodiscard]] bool meetsSolid(const Level& level, const Box& box);

} // namespace graze::core
