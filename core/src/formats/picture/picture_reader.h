#pragma once

#include "formats/format.h"

namespace graze::core {

/// A PNG as art, with its outline or with the shapes of its tiles.
[[nodiscard]] SourceMap readPicture(InputFile& input, const ImportRequest& request);

} // namespace graze::core
