#pragma once

#include "formats/format.h"

namespace graze::core {

[[nodiscard]] SourceMap readLdtk(InputFile& input, const ImportRequest& request);

} // namespace graze::core
