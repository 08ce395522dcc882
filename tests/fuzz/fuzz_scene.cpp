#include "checks.h"

using namespace graze::core;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Result<LoadedScene> loaded = readScene({data, data + size});
    if (!loaded) {
        return 0;
    }
    checkSaves(loaded->scene);
    // A link's options and overrides are tried on a small grid.
    if (const std::optional<SourceLink> link = linkOf(loaded->scene)) {
        const Result<LoadedScene> merged =
            importLevel("1,2,2", "grid.csv", link->options).and_then([&](LoadedScene fresh) {
                return mergeImport(loaded->scene, *link, std::move(fresh));
            });
        checkSaves(merged ? merged->scene : Scene{});
    }
    return 0;
}
