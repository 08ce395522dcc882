#pragma once

#include "formats/outlines/region.h"

#include <cstdint>

// The outlines of filled squares in a grid, in time that goes by the runs in its rows.

namespace graze::core {

/// Filled squares side by side. In a list they are sorted by row and column, and no two of a row touch.
struct SquareRun {
    int row = 0;
    int from = 0;
    int to = 0; ///< The first column after it.
};

enum class Joining : std::uint8_t {
    BySides,  ///< Then a hole may touch its outline, or another hole, at a corner.
    ByCorners ///< Also by corners, through a neck of 1/32 of a square. No ring then touches another.
};

/// Adds a square that comes after all the others.
inline void addSquare(std::vector<SquareRun>& runs, int column, int row) {
    if (!runs.empty() && runs.back().row == row && runs.back().to == column) {
        ++runs.back().to;
    } else {
        runs.push_back({row, column, column + 1});
    }
}

/// For each run, the index of the first run that it is joined to.
[[nodiscard]] std::vector<std::size_t> joinedRuns(std::span<const SquareRun> runs, Joining joining);

/// In squares, from the top left one.
[[nodiscard]] std::vector<Region> regionsOf(std::span<const SquareRun> runs, Joining joining);

} // namespace graze::core
