#include "command_line.h"
#include "commands/check.h"
#include "commands/solve.h"
#include "model/text.h"

#include <chrono>

namespace graze::core {
namespace {

/// Returns why `text` is no number of states. Left to itself, CLI11 would read "010" as octal.
std::string toPlainStates(std::string& text) {
    const std::optional<double> states = parseNumber(text);
    if (!states || *states != std::floor(*states) || *states < 1 || *states > 1e15) {
        return inQuotes(text) + " is no number of states. Write a whole number from 1 to 10^15.";
    }
    text = std::to_string(static_cast<std::int64_t>(*states));
    return {};
}

std::string checkSeconds(const std::string& text) {
    const std::optional<double> seconds = parseNumber(text);
    return seconds && std::isfinite(*seconds) && *seconds > 0
               ? std::string()
               : inQuotes(text) + " is no number of seconds. Write a number above 0.";
}

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void addCheck(CommandLine& line) {
    auto [check, options] =
        line.add("check", "Look for cracks, lips, buried goals and other faults, without playing", checkCommand);
    check.add_option("LEVEL", options.levels, "The levels to check")->required()->type_name("");
    check.add_flag("--json", options.json, "Print the findings as one JSON object");
    addImportFlags(check, options.import);
}

void addSolve(CommandLine& line) {
    auto [solve, options] = line.add("solve", "Search for inputs that reach the goal without dying", solveCommand);
    options.clock = secondsNow;
    solve.add_option("LEVEL", options.level, "The level to solve")->required()->type_name("");
    solve
        .add_option("--until", options.until, R"(Search for this in place of the goal, such as "finding kind=tunnel")")
        ->type_name("QUERY");
    solve.add_option("--seconds", options.seconds, "Give up, undecided, after so long (default: 30)")
        ->check(CLI::Validator(checkSeconds, ""))
        ->type_name("S");
    solve.add_option("--states", options.states, "Give up, undecided, after so many states")
        ->transform(CLI::Validator(toPlainStates, ""))
        ->type_name("N");
    solve.add_option("--save-take", options.saveTake, "Save the way in the scene, in place of any take of that name")
        ->type_name("NAME");
    solve.add_flag("--each", options.each, "Answer for every goal, pickup and checkpoint")
        ->excludes("--until", "--save-take");
    solve.add_flag("--json", options.json, "Print the answer as one JSON object");
    addImportFlags(solve, options.import);
}

} // namespace

void addCheckCommands(CommandLine& line) {
    addCheck(line);
    addSolve(line);
}

} // namespace graze::core
