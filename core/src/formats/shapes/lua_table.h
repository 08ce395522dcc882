#pragma once

#include "formats/common/json.h"

namespace graze::core {

/// A Lua file that returns `value`, in Lua 5.1 to 5.4 and LuaJIT. A `null` is nil, but false in a list.
[[nodiscard]] std::string asLua(Json value);

} // namespace graze::core
