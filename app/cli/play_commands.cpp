#include "command_line.h"
#include "commands/run.h"
#include "model/limits.h"

namespace graze::core {
namespace {

/// Returns why `text` is no number of ticks. Left to itself, CLI11 would read "010" as octal.
std::string toPlainTicks(std::string& text) {
    const std::optional<double> ticks = parseNumber(text);
    if (!ticks || *ticks != std::floor(*ticks) || *ticks < 0 || *ticks > static_cast<double>(limits::ticks)) {
        return inQuotes(text) + " is no number of ticks. Write a whole number from 0 to 10^12.";
    }
    text = std::to_string(static_cast<Tick>(*ticks));
    return {};
}

} // namespace

void addPlayCommands(CommandLine& line) {
    auto [run, options] =
        line.add("run", "Play a level and print its trace, one line of JSON for each tick", runCommand);
    run.add_option("LEVEL", options.level, "A .graze scene")->required()->type_name("");
    run.add_option("--inputs", options.inputs, R"(What is held, such as "30 right; 1 jump; 5 pointer=40,12")")
        ->type_name("LINES");
    run.add_option("--ticks", options.ticks, "How many ticks to run (default: the length of the inputs, else 600)")
        ->transform(CLI::Validator(toPlainTicks, ""))
        ->type_name("N");
    run.add_flag("--detail", options.detail, "Add each tick's active segments and the solver's steps");
    run.add_flag("--last", options.last, "Print only the final frame, at full speed");
    run.add_flag("--json")->description("Changes nothing: a trace is JSON already");
    addImportFlags(run, options.import);
}

} // namespace graze::core
