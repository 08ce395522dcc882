#include "command_line.h"
#include "commands/run.h"
#include "commands/test.h"
#include "commands/why.h"
#include "formats/format_texts.h"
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

std::string checkMethod(const std::string& text) {
    return parseKeyword<Method>(text) ? std::string()
                                      : inQuotes(text) + " is no method; the nearest known one is " +
                                            inQuotes(nearestWord(text, Keywords<Method>::words)) + ".";
}

void addLevel(CLI::App& command, PlayOptions& options) {
    command.add_option("LEVEL", options.level, "A scene, or a " + formatNames(&Format::isImported) + " file")
        ->required()
        ->type_name("");
}

void addInputFlags(CLI::App& command, PlayOptions& options) {
    CLI::Option* inputs =
        command.add_option("--inputs", options.inputs, R"(What is held, such as "30 right; 1 jump; 5 pointer=40,12")");
    inputs->type_name("LINES");
    command.add_option("--take", options.take, "Use the inputs of the level's take of that name")
        ->type_name("NAME")
        ->excludes(inputs);
    command
        .add_option_function<std::string>(
            "--method", [&options](const std::string& text) { options.method = parseKeyword<Method>(text); },
            "For every player: swept, axis, axis_snap, pixel or overlap")
        ->check(CLI::Validator(checkMethod, ""))
        ->type_name("M");
}

void addRun(CommandLine& line) {
    auto [run, options] =
        line.add("run", "Play a level and print its trace, one line of JSON for each tick", runCommand);
    addLevel(run, options.play);
    addInputFlags(run, options.play);
    run.add_option("--ticks", options.ticks, "How many ticks to run (default: the length of the inputs, else 600)")
        ->transform(CLI::Validator(toPlainTicks, ""))
        ->type_name("N");
    run.add_option("--until", options.until, R"(Stop after the first frame that matches, such as "begin b=spike*")")
        ->type_name("QUERY");
    run.add_flag("--detail", options.detail, "Add each tick's active segments and the solver's steps");
    run.add_flag("--last", options.last, "Print only the final frame, at full speed");
    run.add_flag("--json")->description("Changes nothing: a trace is JSON already");
    addImportFlags(run, options.play.import);
}

void addWhy(CommandLine& line) {
    auto [why, options] = line.add("why", "Say why two things met in a tick, or did not", whyCommand);
    addLevel(why, options.play);
    why.get_option("LEVEL")->description("A scene, a trace, or a " + formatNames(&Format::isImported) + " file");
    why.add_option("A", options.a, R"(An object, a layer, a cell such as "ground[2,0]", or bounds)")
        ->required()
        ->type_name("");
    why.add_option("B", options.b, "Another of those")->required()->type_name("");
    asTick(why.add_option("--tick", options.tick, "The tick to ask about"))->required();
    asRun(why.add_option("--run", options.run));
    addInputFlags(why, options.play);
    why.add_flag("--json", options.json, "Print the result as one JSON object");
    addImportFlags(why, options.play.import);
}

void addTest(CommandLine& line) {
    auto [test, options] = line.add("test", "Play every take of some levels, and say which fail", testCommand);
    test.add_option("LEVEL", options.levels, "Scenes that have takes")->required()->type_name("");
    test.add_option("--junit", options.junit, "Also write a JUnit XML report")->type_name("FILE");
    test.add_flag("--json", options.json, "Print the result as one JSON object");
    addImportFlags(test, options.import);
}

} // namespace

void addPlayCommands(CommandLine& line) {
    addRun(line);
    addWhy(line);
    addTest(line);
}

} // namespace graze::core
