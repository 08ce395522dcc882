#pragma once

#include "model/error.h"

#include <filesystem>

namespace graze::core {

/// Refuses a file past the size limit before reading it.
[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& path);

/// Afterwards the file holds either all of `bytes` or, on failure or a crash, exactly what it held before.
/// A link is followed, and the file's permissions are kept.
[[nodiscard]] Result<void> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// As UTF-8, for messages.
[[nodiscard]] std::string pathText(const std::filesystem::path& path);

} // namespace graze::core
