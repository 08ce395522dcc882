#pragma once

#include "io/files.h"

namespace graze::core {

/// Whether both exist and are one file, under whatever names.
[[nodiscard]] inline bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

/// Whether the name is that of a file of Tiled or LDtk: a level, or a part of one.
[[nodiscard]] inline bool isMapPath(const std::filesystem::path& path) {
    return hasExtension(path, {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".ldtk", ".ldtkl"});
}

[[nodiscard]] inline bool isGridPath(const std::filesystem::path& path) {
    return hasExtension(path, {".csv", ".tsv"});
}

[[nodiscard]] inline bool isTracePath(const std::filesystem::path& path) {
    return hasExtension(path, {".grazetrace", ".jsonl"});
}

} // namespace graze::core
