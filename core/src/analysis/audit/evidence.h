#pragma once

#include <cstdint>

namespace graze::core {

/// A set of things that a recording must hold for a check to be able to find anything.
enum class Evidence : std::uint16_t {
    None = 0,
    Bodies = 1 << 0,   ///< Every check needs these.
    Solids = 1 << 1,   ///< Other than the world's edges.
    Steps = 1 << 2,    ///< Two ticks in a row.
    Normals = 1 << 3,  ///< A reported block with a normal.
    Blocks = 1 << 4,   ///< A reported block.
    Touches = 1 << 5,  ///< A reported touch, or a death by a thing.
    Contacts = 1 << 6, ///< Any reported contact.
    Hazards = 1 << 7,  ///< Or goals.
    Grounded = 1 << 8,
    Velocities = 1 << 9,
    Times = 1 << 10, ///< Time steps of unlike lengths.
    Input = 1 << 11,
    Lifts = 1 << 12,  ///< A body on a solid that moves.
    Slopes = 1 << 13, ///< A body on one.
};

constexpr Evidence operator|(Evidence a, Evidence b) {
    return static_cast<Evidence>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

constexpr bool includes(Evidence set, Evidence part) {
    return (set | part) == set;
}

class FrameGeometry;
class Level;
struct BodyStep;

/// The solids and hazards of a whole level. It looks at every cell and object.
[[nodiscard]] Evidence evidenceOf(const Level& level);

/// `known` with what the frame `now` adds. `before` is null in a run's first frame.
[[nodiscard]] Evidence withEvidenceOf(const FrameGeometry* before, const FrameGeometry& now, Evidence known);

/// What one body adds, with its surroundings.
[[nodiscard]] Evidence evidenceOf(const BodyStep& step);

/// What to record to get the first of the things `needed` that is not `known`. Null if all are.
[[nodiscard]] const char* adviceFor(Evidence needed, Evidence known);

} // namespace graze::core
