#pragma once

#include "model/error.h"

#include <filesystem>
#include <map>
#include <vector>

namespace graze::core {

/// Where readers get their bytes, by the paths that users and files write.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// Refuses what is past the size limit.
    [[nodiscard]] virtual Result<std::string> read(const std::filesystem::path& path) const = 0;

    /// Of what a link leads to; `not_found` if there is nothing.
    [[nodiscard]] virtual std::filesystem::file_type typeOf(const std::filesystem::path& path) const = 0;

    /// The same place, whatever the working folder is.
    [[nodiscard]] virtual std::filesystem::path absolute(const std::filesystem::path& path) const = 0;

    /// The absolute folder that holds `file`, past any links, so that ".." leads from it where the system takes it.
    [[nodiscard]] virtual std::filesystem::path folderOf(const std::filesystem::path& file) const = 0;

    /// What a folder holds with that extension, sorted. Nothing if it cannot be read.
    [[nodiscard]] virtual std::vector<std::filesystem::path> list(const std::filesystem::path& folder,
                                                                  std::string_view extension) const = 0;

    /// The same in the folders below it too, but for hidden ones. A tree of over 100,000 entries is not seen whole.
    [[nodiscard]] virtual std::vector<std::filesystem::path> listBelow(const std::filesystem::path& folder,
                                                                       std::string_view extension) const = 0;

    [[nodiscard]] bool has(const std::filesystem::path& path) const;
    [[nodiscard]] bool hasRegular(const std::filesystem::path& path) const;

    /// For a path that another file names: refuses a pipe or a device, which might never end.
    [[nodiscard]] Result<std::string> readRegular(const std::filesystem::path& path) const;
};

/// The system's own files.
[[nodiscard]] const ByteSource& diskFiles();

/// Files in memory, in a tree of their own whose root is the working folder.
class MemoryFiles final : public ByteSource {
public:
    void put(const std::filesystem::path& path, std::string bytes) { m_files[absolute(path)] = std::move(bytes); }

    [[nodiscard]] Result<std::string> read(const std::filesystem::path& path) const override;
    [[nodiscard]] std::filesystem::file_type typeOf(const std::filesystem::path& path) const override;
    [[nodiscard]] std::filesystem::path absolute(const std::filesystem::path& path) const override;
    [[nodiscard]] std::filesystem::path folderOf(const std::filesystem::path& file) const override;
    [[nodiscard]] std::vector<std::filesystem::path> list(const std::filesystem::path& folder,
                                                          std::string_view extension) const override;
    [[nodiscard]] std::vector<std::filesystem::path> listBelow(const std::filesystem::path& folder,
                                                               std::string_view extension) const override;

private:
    std::map<std::filesystem::path, std::string> m_files;
};

} // namespace graze::core
