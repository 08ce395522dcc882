#pragma once

#include "common/glue.h"
#include "model/error.h"
#include "model/fields.h"

// Field values as text to type over. A value has one or more parts, each in a box of its own: a rect has four.

namespace graze::ui {

struct FieldCaption {
    QString label;
    QString tip;
};

/// `group` is "world", "layer", "shape", "motion" or "object".
[[nodiscard]] FieldCaption captionOf(std::string_view group, const Field& field);

[[nodiscard]] QString unitOf(const Field& field);

/// What an empty box means.
[[nodiscard]] QString placeholderOf(const Field& field);

[[nodiscard]] QStringList partsOf(const FieldValue& value);

/// `value` with one part typed over. The other parts keep all their digits.
/// With `startsAtZero`, the other part of an empty pair becomes 0, and not the same.
[[nodiscard]] Result<FieldValue> withPart(FieldValue value, int part, const QString& text, bool startsAtZero = false);

} // namespace graze::ui
