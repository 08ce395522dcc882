#include "formats/godot/godot_reader.h"
#include "formats/godot/godot_writer.h"
#include "formats/import/input_file.h"

namespace graze::core {
namespace {

Confidence sniffGodot(InputFile& file) {
    const bool isOne = file.named() == &Formats::godot || file.text().starts_with("[gd_scene") ||
                       file.text().starts_with("[gd_resource");
    return isOne ? Confidence::Certain : Confidence::None;
}

constexpr std::array godotExtensions{Extension{".tscn"}, Extension{".tres", Extension::Use::Part}};
constexpr std::array godotWriters{
    FormatWriter{.extension = ".tscn", .caption = "Godot scene", .write = writeGodot, .merges = true}};

} // namespace

constinit const Format Formats::godot{
    .name = "Godot",
    .noun = "a Godot scene",
    .caption = "Godot scenes",
    .extensions = godotExtensions,
    .sniff = sniffGodot,
    .read = &readGodot,
    .writers = godotWriters,
};

} // namespace graze::core
