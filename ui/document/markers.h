#pragma once

#include "document/document.h"

namespace graze::ui {

/// A marker meets nothing, so one that an edit has just given something to do becomes a real thing. It is solid only
/// if that needs it, and a point gets the size of a `cell` that stands on it.
void wakeMarker(const Object& before, Object& after, Vec2 cell);

} // namespace graze::ui
