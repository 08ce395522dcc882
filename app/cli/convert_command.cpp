#include "command_line.h"
#include "commands/convert.h"

namespace graze::core {

void addImportFlags(CLI::App& /*command*/, ImportOptions& /*options*/) {}

void addConvertCommand(CommandLine& line) {
    auto [convert, options] = line.add("convert", "Check a scene and write it in Graze's own layout", convertCommand);
    convert.add_option("IN", options.from, "The .graze scene to read")->required()->type_name("");
    convert.add_option("OUT", options.to, "The .graze file to write; it may be IN")->required()->type_name("");
    convert.add_flag("--json", options.json, "Print the result as one JSON object");
    addImportFlags(convert, options.import);
}

} // namespace graze::core
