#include "command_line.h"
#include "commands/convert.h"
#include "formats/format_texts.h"
#include "formats/import/importer.h"

#include <fmt/format.h>

namespace graze::core {

void addImportFlags(CLI::App& command, ImportOptions& options) {
    const std::string group = "Importing " + formatNames(&Format::isImported, "and");
    const auto add = [&](const char* name, std::string& value, const char* form, const std::string& description) {
        command.add_option(name, value, description)->type_name(form)->group(group);
    };
    command
        .add_option_function<std::string>(
            "--rule", [&options](const std::string& rule) { options.rules.push_back(rule); },
            "Say what something is; later rules win.\n"
            "Selectors: layer:NAME, property:NAME, class:NAME, tag:NAME, name:NAME,\n"
            "value:NAME, value:1-59, tile:IMAGE@X,Y, shapes.\n"
            "Roles: solid, one-way, deadly, goal, damage, water, ice, ladder, spring,\n"
            "checkpoint, pickup, enemy, player, none.")
        ->trigger_on_parse()
        ->type_name("SELECTOR=ROLE")
        ->group(group);
    command
        .add_flag_callback(
            "--no-guess", [&options] { options.guess = false; }, "Pick only what the rules say")
        ->group(group);
    add("--level", options.level, "NAME", "Which level of an LDtk project or a Tiled world; '*' lays them all out");
    add("--player", options.player, "WxH[,MOTION]",
        fmt::format("The player's size, and one of {}", fmt::join(playerMotionWords(), ", ")));
    add("--player-from", options.playerFrom, "SCENE", "Give the player the shape, hurtbox and motion of that scene's");
    add("--cell", options.cell, "WxH", "The size of a CSV cell in px (default: 16x16), or of a PNG's tiles");
    add("--empty", options.empty, "N", "The number of an empty CSV cell (default: -1 if there is any, else 0)");
    PictureOptions& picture = options.picture;
    add("--alpha", picture.alpha, "N", "The least alpha of a PNG's px that is solid, 1 to 255 (default: 128)");
    add("--simplify", picture.simplify, "PX", "How far a PNG's outline may stray from its edge (default: 1)");
    add("--background", picture.background, "RRGGBB", "The colour of a PNG that counts as clear");
    add("--margin", picture.margin, "PX", "The space round a PNG's tiles");
    add("--spacing", picture.spacing, "PX", "The space between them");
    command.add_flag("--art-only", picture.isArtOnly, "Take a PNG as art to draw over, with no outline")->group(group);
}

void addConvertCommand(CommandLine& line) {
    auto [convert, options] =
        line.add("convert", "Write a level as " + formatNouns(&Format::isWritten), convertCommand);
    convert.add_option("IN", options.from, "A scene, a trace, " + formatNouns(&Format::isImported))
        ->required()
        ->type_name("");
    convert
        .add_option("OUT", options.to,
                    "The " + writtenExtensions(&Format::isWritten) + " file to write; a scene may be IN")
        ->required()
        ->type_name("");
    convert.add_option("--layer", options.layer, "The layer to write as CSV (default: the first)")->type_name("ID");
    convert.add_option("--godot", options.godot, "The Godot that a .tscn file is for: 3 or 4 (default)")
        ->type_name("N");
    asTick(convert.add_option("--tick", options.tick, "The tick of a trace whose level to write (default: its first)"));
    asRun(convert.add_option("--run", options.run));
    convert.add_flag("--json", options.json, "Print the result as one JSON object");
    addImportFlags(convert, options.import);
}

} // namespace graze::core
