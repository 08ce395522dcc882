#pragma once

#include "common/glue.h"
#include "model/finding.h"
#include "model/frame.h"

// Contacts in the words that the canvas and the panels share.

#include <QColor>

namespace graze::ui {

[[nodiscard]] QString sideName(Side side);

/// "hero ▸ ground[7, 4]"
[[nodiscard]] QString pairOf(const Scene& scene, const Contact& contact);

/// Red for a bug, and quieter for a note.
[[nodiscard]] QColor colorOf(const Finding& finding);

} // namespace graze::ui
