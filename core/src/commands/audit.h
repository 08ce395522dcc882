#pragma once

#include "commands/console.h"
#include "formats/common/import_options.h"

#include <filesystem>
#include <istream>
#include <optional>

namespace graze::core {

struct AuditCommandOptions {
    std::filesystem::path trace;     ///< "-" is `input`.
    std::istream* input = nullptr;   ///< Standard input.
    std::optional<double> tolerance; ///< px; it wins over a header's.
    bool json = false;
    ImportOptions import;
};

/// `graze-cli audit`: reads a trace once through, and prints its findings and what could not be checked.
[[nodiscard]] Exit auditCommand(const AuditCommandOptions& options, const Console& console);

} // namespace graze::core
