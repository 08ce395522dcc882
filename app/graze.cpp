#include "window/main_window.h"

#include <CLI/CLI.hpp>
#include <QApplication>

#include <clocale>

int main(int argc, char** argv) {
    // Before Qt starts, so that --help and --version need no display.
    CLI::App arguments("Draw a 2D level, play it, stop on a collision, and see why it happened.", "graze");
    arguments.set_version_flag("--version", "graze " GRAZE_VERSION);
    std::string file;
    arguments.add_option("FILE", file, "A .graze scene to open; without one, the examples are offered")->type_name("");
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

    graze::ui::MainWindow window;
    window.show();
    if (!file.empty()) {
        window.editor().files.open(QString::fromLocal8Bit(file.c_str()));
    }
    window.editor().recovery.offerLeftovers();
    return QApplication::exec();
}
