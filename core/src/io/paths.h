#pragma once

#include "io/files.h"

namespace graze::core {

/// Whether both exist and are one file, under whatever names.
[[nodiscard]] inline bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

[[nodiscard]] inline bool isTracePath(const std::filesystem::path& path) {
    return hasExtension(path, {".grazetrace", ".jsonl"});
}

} // namespace graze::core
