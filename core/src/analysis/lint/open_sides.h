#pragma once

#include "analysis/lint/lint_context.h"

namespace graze::core {

/// Round what lies within `reach` px in front of those faces and corners of a piece that no other solid hides. Only
/// what meets one of these boxes can have a free gap to it. The piece has an area and sharp corners.
[[nodiscard]] std::vector<Box> openSidesOf(const LintContext& context, const Convex& piece, double reach);

} // namespace graze::core
