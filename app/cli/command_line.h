#pragma once

#include "commands/console.h"
#include "formats/common/import_options.h"

#include <CLI/CLI.hpp>

#include <functional>
#include <memory>

namespace graze::core {

/// The commands of graze-cli, and which of them was asked for.
class CommandLine {
public:
    explicit CommandLine(CLI::App& app) : m_app(app) {}

    /// Adds a command, and returns it with the options that its arguments are to fill.
    template <class Options>
    std::pair<CLI::App&, Options&> add(const char* name, const std::string& description,
                                       Exit (*command)(const Options&, const Console&)) {
        const auto options = std::make_shared<Options>();
        CLI::App* own = m_app.add_subcommand(name, description);
        own->callback([this, options, command] { chosen = std::bind_front(command, *options); });
        return {*own, *options};
    }

    std::function<Exit(const Console&)> chosen;

private:
    CLI::App& m_app;
};

/// The flags of every command that opens a level.
void addImportFlags(CLI::App& command, ImportOptions& options);

/// Makes an option take a tick of a trace, or one of its runs.
CLI::Option* asTick(CLI::Option* option);
CLI::Option* asRun(CLI::Option* option);

void addPlayCommands(CommandLine& line);
void addConvertCommand(CommandLine& line);
void addTraceCommands(CommandLine& line);
void addCheckCommands(CommandLine& line);

} // namespace graze::core
