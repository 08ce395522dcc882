#pragma once

#include "panels/inspector/inspector_rows.h"

namespace graze::ui {

/// A row of a name and a value for each of an object's properties, and an empty one to add another. None if they are
/// no JSON object, or too many to show.
[[nodiscard]] std::vector<InspectorRow> propertyRows(const Scene& scene, int object);

} // namespace graze::ui
