#pragma once

#include "formats/format.h"

namespace graze::core {

[[nodiscard]] SourceMap readTiled(InputFile& input, const ImportRequest& request);

} // namespace graze::core
