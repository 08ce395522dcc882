#pragma once

#include "document/ready_made.h"
#include "model/error.h"

// What the user has added to the palette. Each is a small scene, kept with the program's settings, so every level has
// it.

namespace graze::ui {

[[nodiscard]] std::vector<ReadyMade> ownThings();

/// Keeps the selected objects, or the marked cells with the objects in them. Returns the name that it got.
[[nodiscard]] Result<QString> addOwnThing(const Draft& draft);

void removeOwnThing(const QString& name);

} // namespace graze::ui
