#pragma once

#include "model/frame.h"

// How the contacts of a frame differ from those of the frame before, as a person would count them: a block that only
// passes to the next piece of the same floor or wall has neither begun nor ended.

namespace graze::core {

/// The contacts of `now` that began. These sound the beep.
[[nodiscard]] std::vector<const Contact*> begunContacts(const Frame& before, const Frame& now);

/// The contacts of `before` that are over in `now`.
[[nodiscard]] std::vector<const Contact*> endedContacts(const Frame& before, const Frame& now);

} // namespace graze::core
