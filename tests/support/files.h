#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace graze::testing {

inline std::string contentOf(const std::filesystem::path& file) {
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    return content.str();
}

/// A frozen file of tests/samples.
inline std::filesystem::path sample(const char* name) {
    return std::filesystem::path(GRAZE_SAMPLES) / name;
}

/// A folder that is removed with all in it.
class Folder {
public:
    [[nodiscard]] std::filesystem::path path(const std::string& name = {}) const {
        return std::filesystem::path(m_folder.path().toStdU16String()) / name;
    }

    [[nodiscard]] std::filesystem::path write(const std::string& name, const std::string& content) const {
        std::ofstream(path(name), std::ios::binary) << content;
        return path(name);
    }

    [[nodiscard]] std::ptrdiff_t fileCount() const {
        return std::distance(std::filesystem::directory_iterator(path()), {});
    }

private:
    QTemporaryDir m_folder;
};

} // namespace graze::testing
