#include "commands/commands.h"
#include "model/limits.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>

namespace {

using namespace graze::core;

/// Returns why `text` is no number of ticks. Left to itself, CLI11 would read "010" as octal.
std::string toPlainTicks(std::string& text) {
    const std::optional<double> ticks = parseNumber(text);
    if (!ticks || *ticks != std::floor(*ticks) || *ticks < 0 || *ticks > static_cast<double>(limits::ticks)) {
        return inQuotes(text) + " is no number of ticks. Write a whole number from 0 to 10^12.";
    }
    text = std::to_string(static_cast<Tick>(*ticks));
    return {};
}

CLI::App* addRun(CLI::App& app, RunOptions& options) {
    CLI::App* run = app.add_subcommand("run", "Play a level and print its trace, one line of JSON for each tick");
    run->add_option("LEVEL", options.level, "A .graze scene")->required()->type_name("");
    run->add_option("--inputs", options.inputs, R"(What is held, such as "30 right; 1 jump; 5 pointer=40,12")")
        ->type_name("LINES");
    run->add_option("--ticks", options.ticks, "How many ticks to run (default: the length of the inputs, else 600)")
        ->transform(CLI::Validator(toPlainTicks, ""))
        ->type_name("N");
    run->add_flag("--detail", options.detail, "Add each tick's active segments and the solver's steps");
    run->add_flag("--last", options.last, "Print only the final frame, at full speed");
    run->add_flag("--json")->description("Changes nothing: a trace is JSON already");
    return run;
}

void addConvert(CLI::App& app, ConvertOptions& options) {
    CLI::App* convert = app.add_subcommand("convert", "Check a scene and write it in Graze's own layout");
    convert->add_option("IN", options.from, "The .graze scene to read")->required()->type_name("");
    convert->add_option("OUT", options.to, "The .graze file to write; it may be IN")->required()->type_name("");
    convert->add_flag("--json", options.json, "Print the result as one JSON object");
}

Exit parseAndRun(int argc, char** argv) {
    CLI::App app("Runs and converts Graze's collision scenes, with no display.", "graze-cli");
    app.set_version_flag("--version", "graze-cli " GRAZE_VERSION);
    app.footer("Exit status: 0 fine, 2 bad input or usage. See \"graze-cli COMMAND --help\" for a command's options.");
    app.require_subcommand(0, 1);
    RunOptions run;
    ConvertOptions convert;
    const CLI::App* runs = addRun(app, run);
    addConvert(app, convert);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Exit::Fine : Exit::BadInput;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return Exit::BadInput;
    }
    const Console console{std::cout, std::cerr};
    return runs->parsed() ? runCommand(run, console) : convertCommand(convert, console);
}

} // namespace

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A file past its quota is then a failed write, which is cleaned up and reported.
#endif
    try {
        return static_cast<int>(parseAndRun(argc, argv));
    } catch (const std::bad_alloc&) {
        std::cerr << "error: there is not enough memory for this level. Free some, or split the level.\n";
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
    }
    return static_cast<int>(Exit::BadInput);
}
