#pragma once

#include "canvas/handle.h"
#include "document/document.h"

class QPainter;

// Finding and showing the selection, by the objects' true shapes. With a frame, bodies count where they are in it.

namespace graze::ui {

/// The visible, unlocked objects that reach into `region`, in scene order.
[[nodiscard]] std::vector<int> objectsIn(const Level& level, const Frame* frame, const Box& region);

/// The topmost one under `point` or, with none there, within a few screen px of it.
[[nodiscard]] std::optional<int> objectAt(const Level& level, const Frame* frame, const Camera& camera, Vec2 point);

/// The index of the handle that a press at `point` takes: the nearest within reach.
[[nodiscard]] std::optional<std::size_t> handleAt(std::span<const Handle> handles, const Document& document,
                                                  const Camera& camera, Vec2 point);

/// The box round some objects as they were placed.
[[nodiscard]] Box boxRound(const Scene& scene, std::span<const int> objects);

void paintSelection(QPainter& painter, const Camera& camera, const Document& document, const Frame* frame);

} // namespace graze::ui
