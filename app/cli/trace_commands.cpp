#include "command_line.h"
#include "commands/audit.h"
#include "commands/clip.h"
#include "commands/find.h"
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

/// Returns why `text` is no whole number from `least` on. Left to itself, CLI11 would read "010" as octal.
std::string toPlainWhole(std::string& text, double least, double most, const char* noun) {
    const std::optional<double> number = parseNumber(text);
    if (!number || *number != std::floor(*number) || *number < least || *number > most) {
        return inQuotes(text) + " is no " + noun;
    }
    text = std::to_string(static_cast<Tick>(*number));
    return {};
}

void addTrace(CLI::App& command, TraceInput& trace) {
    trace.input = &std::cin;
    command.add_option("TRACE", trace.path, "A " + ownExtensions(Formats::trace) + " file, or - for standard input")
        ->required()
        ->type_name("");
}

void addAudit(CommandLine& line) {
    auto [audit, options] = line.add("audit", "Find the collision bugs in a game's trace", auditCommand);
    addTrace(audit, options.trace);
    audit
        .add_option("--tolerance", options.tolerance,
                    "How deep or far off is still right (default: the trace's, else 0.5)")
        ->check(CLI::Validator(toleranceFault, ""))
        ->type_name("PX");
    audit.add_option("--ignore", options.ignore, R"(Leave out what matches, such as "finding kind=jitter a=Debris*")")
        ->allow_extra_args(false)
        ->type_name("QUERY");
    audit.add_flag_callback(
        "--groups", [&own = options] { own.grouped = true; },
        "Print each cause once, worst first (default on a terminal)");
    audit.add_flag_callback(
        "--each", [&own = options] { own.grouped = false; }, "Print a line for each finding (default in a pipe)");
    audit.add_flag("--json", options.json, "Print one JSON object");
    addImportFlags(audit, options.trace.import);
}

void addFind(CommandLine& line) {
    auto [find, options] = line.add("find", "List the ticks of a trace that match a query", findCommand);
    addTrace(find, options.trace);
    find.add_option("QUERY", options.query, R"(Such as "body id=hero properties.state=run")")
        ->required()
        ->type_name("");
    find.add_flag("--json", options.json, "Print one JSON object");
    addImportFlags(find, options.trace.import);
}

void addClip(CommandLine& line) {
    auto [clip, options] = line.add("clip", "Write some ticks of a trace as one that stands alone", clipCommand);
    addTrace(clip, options.trace);
    clip.add_option("OUT", options.to, "The trace to write")->required()->type_name("");
    asTick(clip.add_option("--from", options.range.from, "The first tick"))->required();
    asTick(clip.add_option("--to", options.range.to, "The last tick"))->required();
    asRun(clip.add_option("--run", options.range.run));
    clip.add_flag("--json", options.json, "Print the result as one JSON object");
    addImportFlags(clip, options.trace.import);
}

} // namespace

CLI::Option* asTick(CLI::Option* option) {
    const auto check = [](std::string& text) { return toPlainWhole(text, -1e15, 1e15, "tick. Write a whole number."); };
    return option->transform(CLI::Validator(check, ""))->type_name("N");
}

CLI::Option* asRun(CLI::Option* option) {
    const auto check = [](std::string& text) { return toPlainWhole(text, 1, 1e9, "run. They count from 1."); };
    return option->description("Which run of the trace (default: 1)")
        ->transform(CLI::Validator(check, ""))
        ->type_name("R");
}

void addTraceCommands(CommandLine& line) {
    addAudit(line);
    addFind(line);
    addClip(line);
}

} // namespace graze::core
