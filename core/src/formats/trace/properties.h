#pragma once

#include "formats/common/json.h"
#include "model/properties.h"

#include <memory>

namespace graze::core {

/// The variables in a body's `properties`. A list counts as one value.
[[nodiscard]] std::shared_ptr<const Variables> propertiesOf(Json json);

/// The same from their text. Null if that is empty.
[[nodiscard]] std::shared_ptr<const Variables> propertiesOf(const std::string& json);

} // namespace graze::core
