#include "formats/import/input_file.h"
#include "formats/tiled/tiled_reader.h"
#include "formats/tiled/tiled_writer.h"
#include "formats/tiled/tileset_writer.h"

namespace graze::core {
namespace {

/// Tiled's reader also says why a file is no map of any kind, so it takes an LDtk file that holds no project.
Confidence sniffTiled(InputFile& file) {
    if (file.named() == &Formats::tiled || file.named() == &Formats::ldtk) {
        return Confidence::Likely;
    }
    const std::optional<Node> root = file.jsonObject();
    return root && (root->child("tilewidth") || root->child("object")) ? Confidence::Likely : Confidence::LastResort;
}

constexpr auto tiledExtensions = std::to_array<Extension>({
    {".tmx"},
    {".tmj"},
    {".world"},
    {".json", Extension::Use::Shared},
    {".tsx", Extension::Use::Part},
    {".tsj", Extension::Use::Part},
    {".tx", Extension::Use::Part},
    {".tj", Extension::Use::Part},
});

constexpr std::array tiledWriters{
    FormatWriter{".tmx", "Tiled map, XML", writeTiledXml},
    FormatWriter{".tmj", "Tiled map, JSON", writeTiledJson},
    FormatWriter{".tsx", "Tiled tileset, of a picture of tiles", writeTiledTileset},
};

} // namespace

constinit const Format Formats::tiled{
    .name = "Tiled",
    .noun = "a Tiled map",
    .caption = "Tiled maps and worlds",
    .extensions = tiledExtensions,
    .sniff = sniffTiled,
    .read = &readTiled,
    .writers = tiledWriters,
};

} // namespace graze::core
