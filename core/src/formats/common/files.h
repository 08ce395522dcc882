#pragma once

#include "model/error.h"

#include <filesystem>

namespace graze::core {

/// Refuses a file past the size limit before reading it.
[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& path);

[[nodiscard]] tl::unexpected<Problem> cannotRead(const std::error_code& error);
[[nodiscard]] tl::unexpected<Problem> tooLarge();

/// Afterwards the file holds either all of `bytes` or, on failure or a crash, exactly what it held before.
/// A link is followed, and the file's permissions are kept.
[[nodiscard]] Result<void> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// As UTF-8, for messages.
[[nodiscard]] std::string pathText(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path pathOf(std::string_view utf8);

/// In any letter case. `extension` has its dot.
[[nodiscard]] bool hasExtension(const std::filesystem::path& path, std::string_view extension);

/// Whether both exist and are one file, under whatever names.
[[nodiscard]] bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

} // namespace graze::core
