#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// Completes `detail` at the end of a tick: the active segments, the near misses, and the order of its lists.
void finishDetail(const TickContext& tick, Detail& detail);

} // namespace graze::core
