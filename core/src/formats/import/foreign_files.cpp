#include "formats/import/foreign_files.h"

#include "formats/common/files.h"
#include "formats/import/input_file.h"

namespace graze::core {
namespace {

/// Whether all of `marks` are near the start of a text that is no XML or JSON.
bool isCodeWith(InputFile& file, std::initializer_list<std::string_view> marks) {
    constexpr std::size_t start = 2000; // bytes
    const std::string_view head = file.text().substr(0, start);
    return std::ranges::all_of(marks, [&](std::string_view mark) { return containsIgnoringCase(head, mark); }) &&
           !file.parses();
}

/// Whether it is a JSON object with all of `keys`, and no level.
bool isJsonWith(InputFile& file, std::initializer_list<std::string_view> keys) {
    const std::optional<Node> root = file.jsonObject();
    const auto has = [&](std::string_view key) { return root->child(key).has_value(); };
    return root && std::ranges::all_of(keys, has) && !has("graze") && !has("layerInstances") && !has("tilewidth");
}

std::string_view whatItIs(InputFile& file) {
    const std::string_view start = file.text();
    if (start.starts_with("\xFF\xD8\xFF") || start.starts_with("GIF8") ||
        (start.starts_with("RIFF") && start.substr(0, 12).ends_with("WEBP"))) {
        return "this is a picture, and Graze opens only PNG ones. Save it as that in a paint program.";
    }
    if (isJsonWith(file, {"graze_shapes"}) || isCodeWith(file, {"return", "graze_shapes"})) {
        return exportedShapes;
    }
    if (isCodeWith(file, {"return", "luaversion"})) {
        return "this is Tiled's Lua export, which Graze does not read. Open the .tmx or .tmj file that it was "
               "exported from.";
    }
    if (isCodeWith(file, {"function", "onTileMapLoaded"})) {
        return "this is Tiled's JavaScript export, which Graze does not read. Open the .tmx or .tmj file that it was "
               "exported from.";
    }
    if (isJsonWith(file, {"uniqueIdentifer"}) ||
        isJsonWith(file, {"neighbourLevels", "customFields"})) { // LDtk's spelling
        return "this is a part of LDtk's simplified export, which has no collision. Open the project's .ldtk file, or "
               "an IntGrid layer's .csv file from this folder.";
    }
    if (hasExtension(file.path(), ".tiled-project") || isJsonWith(file, {"folders", "propertyTypes"})) {
        return "this is a Tiled project, not a map. Open one of its .tmx or .tmj files.";
    }
    if (file.path().filename() == "project.godot") {
        return "this is a Godot project's settings, not a level. Open one of its .tscn scenes.";
    }
    return {};
}

} // namespace

Result<void> refuseForeignFile(InputFile& file) {
    if (hasExtension(file.path(), ".scn") || file.text().starts_with("RSRC") || file.text().starts_with("RSCC")) {
        return failure({}, std::string(binaryGodotFile));
    }
    const std::string_view cause = file.named() == nullptr ? whatItIs(file) : "";
    return cause.empty() ? Result<void>() : failure({}, std::string(cause));
}

} // namespace graze::core
