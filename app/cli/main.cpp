#include "command_line.h"
#include "terminal.h"

#include <csignal>
#include <iostream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

using namespace graze::core;

Exit parseAndRun(int argc, char** argv) {
    CLI::App app("Plays, tests, checks and converts 2D levels, with no display.", "graze-cli");
    app.set_version_flag("--version", "graze-cli " GRAZE_VERSION);
    app.footer("Exit status: 0 fine; 1 a finding, a failed take, or nothing found; 2 bad input or usage; 3 undecided.\n"
               "See \"graze-cli COMMAND --help\" for a command's options.");
    app.require_subcommand(0, 1);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return printable(error.what()) + "\nRun with --help for more information.\n";
    });
    CommandLine line(app);
    addPlayCommands(line);
    addCheckCommands(line);
    addTraceCommands(line);
    addConvertCommand(line);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Exit::Fine : Exit::BadInput;
    }
    if (!line.chosen) {
        std::cerr << app.help();
        return Exit::BadInput;
    }
    Terminal terminal;
    const Exit exit = line.chosen(terminal.console());
    terminal.passOnInterrupt();
    return exit;
}

/// A result that nobody can read is no success, and no finding either.
Exit afterFlushing(Exit exit) {
    if (std::cout.flush() || exit == Exit::BadInput) {
        return exit;
    }
    std::cerr << "error: standard output: the result could not be written. Check for a full disk.\n";
    return Exit::BadInput;
}

} // namespace

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY); // A trace may be UTF-16.
    _setmode(_fileno(stdout), _O_BINARY);
#endif
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A file past its quota is then a failed write, which is cleaned up and reported.
#endif
    try {
        return static_cast<int>(afterFlushing(parseAndRun(argc, argv)));
    } catch (const std::bad_alloc&) {
        std::cerr << "error: there is not enough memory for this level. Free some, or split the level.\n";
    } catch (const std::exception& error) {
        std::cerr << "error: " << printable(error.what()) << '\n';
    }
    return static_cast<int>(Exit::BadInput);
}
