#include "command_line.h"
#include "commands/audit.h"
#include "formats/format_texts.h"
#include "model/fields.h"
#include "model/text.h"

#include <iostream>

namespace graze::core {
namespace {

/// Returns why `text` is no tolerance.
std::string toleranceFault(const std::string& text) {
    const std::optional<double> pixels = parseNumber(text);
    return pixels ? rangeFault(*pixels, Quantity::Distance).value_or("")
                  : inQuotes(text) + " is no number. Write one such as 0.5.";
}

} // namespace

void addAuditCommand(CommandLine& line) {
    auto [audit, options] = line.add("audit", "Find the collision bugs in a game's trace", auditCommand);
    options.input = &std::cin;
    audit.add_option("TRACE", options.trace, "A " + ownExtensions(Formats::trace) + " file, or - for standard input")
        ->required()
        ->type_name("");
    audit
        .add_option("--tolerance", options.tolerance,
                    "How deep or far off is still right (default: the trace's, else 0.5)")
        ->check(CLI::Validator(toleranceFault, ""))
        ->type_name("PX");
    audit.add_flag("--json", options.json, "Print one JSON object");
    addImportFlags(audit, options.import);
}

} // namespace graze::core
