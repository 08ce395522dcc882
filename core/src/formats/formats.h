#pragma once

#include "formats/format.h"

#include <array>
#include <vector>

// The formats, in the order in which they are asked and listed. Each defines its `Formats::name` in its own folder. A
// definition without a row does not compile, and a row without one does not link.
// clang-format off
#define GRAZE_FORMATS(ROW) \
    ROW(scene) \
    ROW(tiled) \
    ROW(ldtk) \
    ROW(godot) \
    ROW(picture) \
    ROW(csv) \
    ROW(shapes) \
    ROW(trace)
// clang-format on

namespace graze::core {

struct Formats {
#define GRAZE_ROW(name) static const Format name;
    GRAZE_FORMATS(GRAZE_ROW)
#undef GRAZE_ROW

#define GRAZE_ROW(name) &(name),
    static constexpr std::array all{GRAZE_FORMATS(GRAZE_ROW)};
#undef GRAZE_ROW
};

/// Picks some of the formats, such as `&Format::isImported`.
using FormatFilter = bool (Format::*)() const;

/// The format that the name alone tells. Null if none.
[[nodiscard]] const Format* formatNamed(const std::filesystem::path& path);

[[nodiscard]] bool isTracePath(const std::filesystem::path& path);

/// Whether levels or traces commonly have such a name.
[[nodiscard]] bool isInputPath(const std::filesystem::path& path);

/// The format among those that is surest of the file.
[[nodiscard]] const Format& sniffFormat(InputFile& file, FormatFilter among);

/// For a writer with nothing to say: puts `text` into the file, unless that is a failure or the work was stopped.
[[nodiscard]] Result<std::string> writeUnlessStopped(const std::filesystem::path& path, const Result<std::string>& text,
                                                     const Progress& progress);

[[nodiscard]] std::vector<const FormatWriter*> writersOf(FormatFilter among);

/// The writer among those whose extension `path` has. Null if none.
[[nodiscard]] const FormatWriter* writerFor(const std::filesystem::path& path, FormatFilter among);

} // namespace graze::core
