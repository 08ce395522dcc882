#pragma once

#include "model/error.h"

namespace graze::core {

class InputFile;

/// Fails on a file that a level editor writes and Graze does not read: says what it is, and which to open instead.
[[nodiscard]] Result<void> refuseForeignFile(InputFile& file);

} // namespace graze::core
