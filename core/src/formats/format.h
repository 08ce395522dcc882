#pragma once

#include "model/progress.h"

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <variant>

namespace graze::core {

class InputFile;
struct ImportRequest;
struct LoadedScene;
struct Scene;
struct SourceMap;

/// A member that an initialiser cannot leave out.
template <class T>
struct Required : T {
    template <std::convertible_to<T> U>
    constexpr Required(const U& value) : T(value) {}
};

struct Extension {
    enum class Use : std::uint8_t {
        Own,    ///< Tells the format.
        Part,   ///< Tells the format, but the file is one that a level refers to, so dialogs do not offer it.
        Shared, ///< Tells nothing, but levels often have it.
        Rare,   ///< Tells nothing, and only the format's own filter in a dialog offers it.
    };

    std::string_view text; ///< With its dot, in lower case.
    Use use = Use::Own;
};

/// How sure a format is that a file is its own. The surest one reads it; of equals, the first in the table.
enum class Confidence : std::uint8_t {
    None,
    LastResort, ///< Its reader can at least say what is wrong.
    Plausible,  ///< Nothing in the text speaks against it.
    Likely,     ///< By its name, or by a key that others rarely have.
    Recognised, ///< By its structure, whatever its name.
    Certain,    ///< No other format is asked.
};

/// Gives a scene as it was saved.
using SceneReader = Result<LoadedScene>(InputFile& file, const Progress& progress);

/// Gives another program's level, which the importer's rules then make a scene of. Throws a `ReadError`.
using MapReader = SourceMap(InputFile& file, const ImportRequest& request);

/// In place of a reader, for a format that holds no level.
struct NotALevel {
    std::string_view cause;
};

struct WriteRequest {
    const Scene& scene;
    std::filesystem::path path;
    std::string layer; ///< For a writer of one layer; the first if it is empty.
    int godot = 4;     ///< For a Godot scene: 3 or 4.
};

struct FormatWriter {
    Required<std::string_view> extension;
    Required<std::string_view> caption; ///< In a file dialog.

    /// Gives what the user should know about the file, if anything. A write that is stopped leaves the file as it was.
    Result<std::string> (&write)(const WriteRequest& request, const Progress& progress);

    bool writesOneLayer = false;
    bool merges = false; ///< It writes `terrainOf` the scene, and not its cells.
};

inline constexpr std::span<const FormatWriter> noWriters;

/// All that Graze knows about a kind of file. Opening, exporting, file dialogs and help texts follow from it.
struct Format {
    Required<std::string_view> name;    ///< "Tiled"
    Required<std::string_view> noun;    ///< "a Tiled map"
    Required<std::string_view> caption; ///< "Tiled maps"
    Required<std::span<const Extension>> extensions;
    Confidence (&sniff)(InputFile& file);
    Required<std::variant<SceneReader*, MapReader*, NotALevel>> read;
    Required<std::span<const FormatWriter>> writers;

    [[nodiscard]] bool holdsLevels() const { return !std::holds_alternative<NotALevel>(read); }
    [[nodiscard]] bool isImported() const { return std::holds_alternative<MapReader*>(read); }
    [[nodiscard]] bool isWritten() const { return !writers.empty(); }
    [[nodiscard]] bool isExported() const { return isWritten() && !std::holds_alternative<SceneReader*>(read); }
};

} // namespace graze::core
