#include "formats/common/byte_source.h"

#include "formats/common/files.h"
#include "model/limits.h"
#include <algorithm>

namespace graze::core {
namespace {

namespace fs = std::filesystem;

class DiskFiles final : public ByteSource {
public:
    [[nodiscard]] Result<std::string> read(const fs::path& path) const override { return readFile(path); }

    [[nodiscard]] fs::file_type typeOf(const fs::path& path) const override {
        std::error_code error;
        const fs::file_type type = fs::status(path, error).type();
        return error ? fs::file_type::not_found : type;
    }

    [[nodiscard]] fs::path absolute(const fs::path& path) const override {
        std::error_code ignored;
        return fs::absolute(path, ignored);
    }

    [[nodiscard]] fs::path folderOf(const fs::path& file) const override {
        const fs::path folder = absolute(file).parent_path();
        std::error_code error;
        const fs::path real = fs::weakly_canonical(folder, error);
        return error ? folder : real;
    }

    [[nodiscard]] std::vector<fs::path> list(const fs::path& folder, std::string_view extension) const override {
        std::vector<fs::path> paths;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
            if (hasExtension(entry->path(), extension)) {
                paths.push_back(entry->path());
            }
        }
        std::ranges::sort(paths);
        return paths;
    }

    [[nodiscard]] std::vector<fs::path> listBelow(const fs::path& folder, std::string_view extension) const override {
        std::vector<fs::path> paths;
        std::error_code error;
        int entriesLeft = 100'000;
        for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
             !error && entry != end(entry) && --entriesLeft > 0; entry.increment(error)) {
            if (pathText(entry->path().filename()).starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (hasExtension(entry->path(), extension)) {
                paths.push_back(entry->path());
            }
        }
        std::ranges::sort(paths);
        return paths;
    }
};

} // namespace

bool ByteSource::has(const fs::path& path) const {
    return typeOf(path) != fs::file_type::not_found;
}

bool ByteSource::hasRegular(const fs::path& path) const {
    return typeOf(path) == fs::file_type::regular;
}

Result<std::string> ByteSource::readRegular(const fs::path& path) const {
    if (fs::is_other(fs::file_status(typeOf(path)))) {
        return failure({}, "this is a pipe or a device. Name an ordinary file.");
    }
    return read(path);
}

const ByteSource& diskFiles() {
    static const DiskFiles files{};
    return files;
}

Result<std::string> MemoryFiles::read(const fs::path& path) const {
    const auto found = m_files.find(absolute(path));
    if (found == m_files.end()) {
        return cannotRead(std::make_error_code(std::errc::no_such_file_or_directory));
    }
    if (found->second.size() > limits::fileBytes) {
        return tooLarge();
    }
    return found->second;
}

fs::file_type MemoryFiles::typeOf(const fs::path& path) const {
    return m_files.contains(absolute(path)) ? fs::file_type::regular : fs::file_type::not_found;
}

fs::path MemoryFiles::absolute(const fs::path& path) const {
    return ("/" / path).lexically_normal();
}

fs::path MemoryFiles::folderOf(const fs::path& file) const {
    return absolute(file).parent_path();
}

std::vector<fs::path> MemoryFiles::list(const fs::path& folder, std::string_view extension) const {
    std::vector<fs::path> paths;
    for (const auto& file : m_files) {
        if (file.first.parent_path() == absolute(folder) && hasExtension(file.first, extension)) {
            paths.push_back(file.first);
        }
    }
    return paths;
}

std::vector<fs::path> MemoryFiles::listBelow(const fs::path& folder, std::string_view extension) const {
    std::vector<fs::path> paths;
    for (const auto& file : m_files) {
        if (*file.first.lexically_relative(absolute(folder)).begin() != ".." && hasExtension(file.first, extension)) {
            paths.push_back(file.first);
        }
    }
    return paths;
}

} // namespace graze::core
