#pragma once

#include "common/glue.h"
#include "model/error.h"

namespace graze::ui {

/// What was typed for a number: one such as 12.5, or arithmetic such as (320 * 3) / 2 - 8.
[[nodiscard]] Result<double> evaluate(const QString& text);

} // namespace graze::ui
