#pragma once

#include "model/frame.h"

// How the contacts of a frame differ from those of the frame before, as a person would count them: a block that only
// passes to the next piece of the same floor or wall has neither begun nor ended.

namespace graze::core {

/// Whether a contact is only that of a platformer with its floor.
[[nodiscard]] bool isResting(const Frame& frame, const Contact& contact);

/// Whether it is only an enemy's with the level. These neither begin nor end, or they would drown the player's.
[[nodiscard]] bool isPatrolling(const Frame& frame, const Contact& contact);

/// The contacts of `now` that began. These sound the beep. The floor that a platformer starts on is new to a trace, but
/// nothing has hit it, so it is not among them.
[[nodiscard]] std::vector<const Contact*> begunContacts(const Frame& before, const Frame& now);

/// The contacts of `before` that are over in `now`.
[[nodiscard]] std::vector<const Contact*> endedContacts(const Frame& before, const Frame& now);

} // namespace graze::core
