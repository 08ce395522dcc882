#include "formats/import/input_file.h"
#include "formats/ldtk/ldtk_reader.h"

namespace graze::core {
namespace {

Confidence sniffLdtk(InputFile& file) {
    const std::optional<Node> root = file.jsonObject();
    const bool isOne = root && (root->child("defs") || root->child("levels") || root->child("layerInstances"));
    return isOne ? Confidence::Recognised : Confidence::None;
}

constexpr std::array ldtkExtensions{Extension{".ldtk"}, Extension{".ldtkl"}};

} // namespace

constinit const Format Formats::ldtk{
    .name = "LDtk",
    .noun = "an LDtk project",
    .caption = "LDtk projects",
    .extensions = ldtkExtensions,
    .sniff = sniffLdtk,
    .read = &readLdtk,
    .writers = noWriters,
};

} // namespace graze::core
