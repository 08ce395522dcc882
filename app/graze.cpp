#include "formats/format_texts.h"
#include "traces/trace_viewer.h"
#include "window/main_window.h"
#include "workbench/workbench.h"

#include <CLI/CLI.hpp>
#include <QApplication>

#include <clocale>
#include <cstdio>

int main(int argc, char** argv) {
    // Before Qt starts, so that --help and --version need no display.
    CLI::App arguments("Draw a 2D level, play it, stop on a collision, and see why it happened.", "graze");
    arguments.set_version_flag("--version", "graze " GRAZE_VERSION);
    std::string file;
    bool follow = false;
    CLI::Option* fileOption =
        arguments.add_option("FILE", file,
                             "A scene, a " + graze::core::formatNames(&graze::core::Format::isImported) +
                                 " level, or a game's trace; - is a "
                                 "trace on standard input. Without one, the examples are offered");
    fileOption->type_name("");
    arguments.add_flag("--follow", follow, "FILE is a trace that a game is writing: show its frames as they come")
        ->needs(fileOption);
    graze::core::InputTrack inputs;
    graze::core::Tick tick = 0;
    int run = 1;
    const auto readInputs = [&](const std::string& text) {
        auto parsed = graze::core::parseInputs(text);
        if (!parsed) {
            throw CLI::ValidationError("--inputs", parsed.error().message());
        }
        inputs = std::move(*parsed);
    };
    CLI::Option* inputsOption =
        arguments
            .add_option_function<std::string>("--inputs", readInputs,
                                              "FILE is a scene: play these input lines, and pause where they end")
            ->type_name("LINES")
            ->needs(fileOption)
            ->excludes("--follow");
    CLI::Option* tickOption = arguments.add_option("--tick", tick, "FILE is a trace: go to this tick")
                                  ->type_name("N")
                                  ->needs(fileOption)
                                  ->excludes("--follow", "--inputs");
    arguments.add_option("--run", run, "The run that --tick is in, from 1")
        ->type_name("R")
        ->check(CLI::Range(1, 1'000'000).description(""))
        ->needs(tickOption);
    try {
        arguments.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return arguments.exit(error) == 0 ? 0 : 2;
    }

    int ownCount = 1;
    const QApplication application(ownCount, argv);
    static_cast<void>(std::setlocale(LC_NUMERIC, "C")); // Qt has just set the user's, and files use a decimal point.
    QApplication::setOrganizationName("Graze");
    QApplication::setApplicationName("Graze");
    QApplication::setApplicationVersion(GRAZE_VERSION);
    QApplication::setDesktopFileName("graze");

    graze::ui::MainWindow window;
    window.show();
    const QString path = QString::fromLocal8Bit(file.c_str());
    if (file == "-") {
        window.traces().openPipe(fileno(stdin));
    } else if (follow) {
        window.traces().open(path, true);
    } else if (*tickOption) {
        window.traces().openAt(path, run - 1, tick);
    } else if (!file.empty() && window.workbench().files.open(path) && *inputsOption) {
        window.workbench().replayer.replay(inputs, inputs.length());
    }
    window.workbench().recovery.offerLeftovers();
    return QApplication::exec();
}
