#pragma once

#include "model/error.h"

#include <filesystem>

namespace graze::core {

/// Refuses a file past the size limit before reading it.
[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& path);

/// For a path that another file names: refuses a pipe or a device, which might never end.
[[nodiscard]] Result<std::string> readRegularFile(const std::filesystem::path& path);

/// Afterwards the file holds either all of `bytes` or, on failure or a crash, exactly what it held before.
/// A link is followed, and the file's permissions are kept.
[[nodiscard]] Result<void> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// As UTF-8, for messages.
[[nodiscard]] std::string pathText(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path pathOf(std::string_view utf8);

/// In any letter case. Each has its dot.
[[nodiscard]] bool hasExtension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions);

} // namespace graze::core
