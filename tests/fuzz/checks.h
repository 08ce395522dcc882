#pragma once

#include "formats/import/importer.h"
#include "formats/import/merge.h"

#include <cstdlib>
#include <iostream>

namespace graze::core {

/// Whatever a reader accepts must open again once it is saved, and then save to the same bytes.
inline void checkSaves(const Scene& scene) {
    const std::string text = writeScene(scene);
    const Result<LoadedScene> again = readScene(text);
    if (!again || writeScene(again->scene) != text) {
        std::cerr << (again ? "it saves differently" : again.error().message()) << '\n' << text;
        std::abort();
    }
}

/// Imports by the guess, and again with everything picked.
inline void checkImport(const std::string& text, const char* name, const ByteSource& files) {
    for (const ImportOptions& options :
         {ImportOptions{}, ImportOptions{.level = "*", .rules = {"layer:*=solid", "value:2=player"}}}) {
        const Result<LoadedScene> loaded = importLevel(text, name, options, {}, files);
        if (!loaded) {
            return;
        }
        checkSaves(loaded->scene);
        static_cast<void>(choicesIn(loaded->report->map, options));
        checkSaves(mergeImport(loaded->scene, {name, options}, *loaded).value().scene);
    }
}

inline void checkImport(const std::uint8_t* data, std::size_t size, const char* name) {
    checkImport({data, data + size}, name, MemoryFiles());
}

} // namespace graze::core
