#pragma once

#include "common/glue.h"
#include "model/frame.h"

// Contacts and events in the words that the canvas, the panels and the log share.

namespace graze::ui {

[[nodiscard]] QString sideName(Side side);

/// "hero ▸ ground[7, 4]"
[[nodiscard]] QString pairOf(const Scene& scene, const Contact& contact);

/// "hero's right side hit ground[7, 4]"
[[nodiscard]] QString beginningOf(const Scene& scene, const Contact& contact);
[[nodiscard]] QString endOf(const Scene& scene, const Contact& contact);

[[nodiscard]] QString sentenceOf(const Scene& scene, const Event& event);

} // namespace graze::ui
