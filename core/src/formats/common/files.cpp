#include "formats/common/files.h"

#include "model/limits.h"
#include "model/text.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace graze::core {
namespace {

namespace fs = std::filesystem;

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

tl::unexpected<Problem> cannotWrite(const std::error_code& error) {
    const bool full = error == std::errc::no_space_on_device || error == std::errc::file_too_large;
    return failure({}, fmt::format("cannot be written: {}. Nothing on disk has changed. {}", error.message(),
                                   full ? "Make room, or save somewhere else." : "Save somewhere else."));
}

/// Opens a file that must not exist yet.
File createNew(const fs::path& path) {
#ifdef _WIN32
    return File(_wfopen(path.c_str(), L"wbx"));
#else
    return File(std::fopen(path.c_str(), "wbx"));
#endif
}

bool reachesTheDisk(std::FILE* file) {
#ifdef _WIN32
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
    return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
#endif
}

fs::path followLinks(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code ignored;
    for (int links = 0; links < mostLinks && fs::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return path;
}

/// Renaming over a file needs no right to write it, so that has to be asked for.
std::error_code checkReplaceable(const fs::path& path, const fs::file_status& status) {
    if (!fs::exists(status)) {
        return {};
    }
    if (!fs::is_regular_file(status)) {
        return std::make_error_code(fs::is_directory(status) ? std::errc::is_a_directory : std::errc::not_supported);
    }
    return std::ofstream(path, std::ios::app) ? std::error_code{} : lastError();
}

} // namespace

tl::unexpected<Problem> tooLarge() {
    return failure({}, "the file is past the limit of 256 MiB. Split the level into several.");
}

tl::unexpected<Problem> cannotRead(const std::error_code& error) {
    return failure({}, fmt::format("cannot be read: {}. Check its name and its permissions.", error.message()));
}

Result<std::string> readFile(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
        return failure({}, "this is a folder. Name a file in it.");
    }
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && size > limits::fileBytes) {
        return tooLarge();
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return cannotRead(lastError());
    }
    std::string bytes;
    bytes.reserve(error ? 0 : size);
    for (std::array<char, 1 << 16> block{}; file;) {
        file.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
        if (bytes.size() > limits::fileBytes) { // A pipe has no size to ask for.
            return tooLarge();
        }
    }
    if (file.bad()) {
        return cannotRead(lastError());
    }
    return bytes;
}

Result<void> writeFileAtomically(const fs::path& path, std::string_view bytes) {
    if (bytes.size() > limits::fileBytes) {
        return tooLarge();
    }
    const fs::path target = followLinks(path);
    std::error_code ignored;
    const fs::file_status old = fs::status(target, ignored);
    if (const std::error_code refusal = checkReplaceable(target, old)) {
        return cannotWrite(refusal);
    }
    File file;
    fs::path temporary;
    for (int number = 0; !file; ++number) {
        temporary = target.parent_path() / fmt::format(".graze-saving-{}.tmp", number);
        file = createNew(temporary);
        if (!file && errno != EEXIST) {
            return cannotWrite(lastError());
        }
    }
    if (fs::exists(old)) {
        fs::permissions(temporary, old.permissions(), ignored);
    }
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                         reachesTheDisk(file.get()) && std::fclose(file.release()) == 0;
    std::error_code error = written ? std::error_code{} : lastError();
    file.reset();
    if (written) {
        fs::rename(temporary, target, error);
    }
    if (error) {
        fs::remove(temporary, ignored);
        return cannotWrite(error);
    }
    return {};
}

std::string pathText(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

fs::path pathOf(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

bool hasExtension(const fs::path& path, std::string_view extension) {
    return equalsIgnoringCase(pathText(path.extension()), extension);
}

bool isSameFile(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

} // namespace graze::core
