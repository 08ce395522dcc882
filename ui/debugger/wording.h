#pragma once

#include "common/glue.h"
#include "model/frame.h"

// Contacts in the words that the canvas and the panels share.

namespace graze::ui {

[[nodiscard]] QString sideName(Side side);

/// "hero ▸ ground[7, 4]"
[[nodiscard]] QString pairOf(const Scene& scene, const Contact& contact);

} // namespace graze::ui
