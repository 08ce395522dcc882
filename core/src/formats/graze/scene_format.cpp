#include "formats/graze/scene_file.h"
#include "formats/import/input_file.h"

namespace graze::core {
namespace {

bool saysGraze(InputFile& file) {
    bool found = false;
    if (const std::optional<Node> root = file.jsonObject()) {
        root->forMembers([&](std::string_view key, const Node&) { found = found || equalsIgnoringCase(key, "graze"); });
    }
    return found;
}

/// A scene may have any name. Empty text and broken JSON are taken for one, unless another format knows better.
Confidence sniffScene(InputFile& file) {
    if (file.named() == &Formats::scene || saysGraze(file)) {
        return Confidence::Certain;
    }
    const std::string_view text = file.text();
    if (file.named() != nullptr || text.starts_with('<')) {
        return Confidence::None;
    }
    const bool hasQuotes = text.find('"') != std::string_view::npos;
    const bool mayBeOne = hasQuotes ? !file.parses() || file.jsonObject() : text.empty() || text.starts_with('{');
    return mayBeOne ? Confidence::Plausible : Confidence::None;
}

Result<LoadedScene> readSceneFile(InputFile& file, const Progress& progress) {
    const Progress rest = progress.stage(file.shareDone(), 1);
    return readScene(file.takeText(), rest);
}

Result<std::string> writeSceneFile(const WriteRequest& request, const Progress& progress) {
    return saveScene(request.scene, request.path, progress).map([] { return std::string(); });
}

constexpr std::array sceneExtensions{Extension{".graze"}};
constexpr std::array sceneWriters{FormatWriter{".graze", "Graze scenes", writeSceneFile}};

} // namespace

constinit const Format Formats::scene{
    .name = "Graze",
    .noun = "a scene",
    .caption = "Graze scenes",
    .extensions = sceneExtensions,
    .sniff = sniffScene,
    .read = &readSceneFile,
    .writers = sceneWriters,
};

} // namespace graze::core
