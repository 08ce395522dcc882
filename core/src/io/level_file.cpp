#include "io/level_file.h"

namespace graze::core {

Result<LoadedScene> loadLevel(const std::filesystem::path& path, const ImportOptions& /*options*/) {
    return loadScene(path);
}

} // namespace graze::core
