#pragma once

#include "formats/format.h"

namespace graze::core {

[[nodiscard]] SourceMap readCsv(InputFile& input, const ImportRequest& request);

} // namespace graze::core
