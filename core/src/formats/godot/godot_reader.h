#pragma once

#include "formats/format.h"

namespace graze::core {

[[nodiscard]] SourceMap readGodot(InputFile& input, const ImportRequest& request);

} // namespace graze::core
