#pragma once

#include "model/error.h"

namespace graze::core {

/// Makes strict JSON of what people write, in place: comments and trailing commas become spaces, and `True` becomes
/// `true`. No byte moves, so the parser's positions still hold. Says whether there were comments.
[[nodiscard]] Result<bool> tidyJson(std::string& text);

} // namespace graze::core
