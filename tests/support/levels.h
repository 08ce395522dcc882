#pragma once

#include "formats/common/files.h"
#include "formats/formats.h"
#include "formats/import/importer.h"
#include "formats/level_file.h"
#include "level/level.h"

#include <QTemporaryDir>
#include <QTest>
#include <fmt/format.h>

#include <fstream>

// Writes other programs' levels, and asks what became of them.

namespace graze::testing {

using namespace core;

/// JSON and XML are written with ' for ", which reads better in C++.
inline std::string withQuotes(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

/// A map of 4 × 4 cells of 16 px.
inline std::string tmx(const std::string& body, const std::string& more = {}) {
    return fmt::format(
        "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16' {}>\n{}</map>", more, body);
}

/// Of 16 px tiles, unless `more` comes first with another size.
inline std::string tileset(const std::string& tiles = {}, const std::string& more = {}) {
    return fmt::format("<tileset {} firstgid='1' tilewidth='16' tileheight='16'>{}</tileset>", more, tiles);
}

/// The first cells are `gids`, and the others empty.
inline std::string tileLayer(const std::string& name, std::vector<std::uint32_t> gids, const std::string& inside = {}) {
    gids.resize(16);
    return fmt::format("<layer name='{}' width='4' height='4'>{}<data encoding='csv'>{}</data></layer>", name, inside,
                       fmt::join(gids, ","));
}

inline std::string objectLayer(const std::string& name, const std::string& objects) {
    return fmt::format("<objectgroup name='{}'>{}</objectgroup>", name, objects);
}

inline std::string withProperty(const std::string& name, const std::string& value = "true") {
    return fmt::format("<properties><property name='{}' value='{}'/></properties>", name, value);
}

inline ImportOptions withRules(std::vector<std::string> rules, bool guess = true) {
    return {.rules = std::move(rules), .guess = guess};
}

/// In the format that the name tells, which must be one that Graze writes.
inline Result<std::string> writeLevel(const WriteRequest& request, const Progress& progress = {}) {
    return writerFor(request.path, &Format::isWritten)->write(request, progress);
}

class Opened : public LoadedScene {
public:
    /// Throws if it was refused.
    explicit Opened(const Result<LoadedScene>& result)
        : LoadedScene(result ? *result : throw std::runtime_error(result.error().message())) {}

    [[nodiscard]] const Object& object(const std::string& id) const {
        return scene.objects[scene.objects.find(id).value()];
    }
    [[nodiscard]] QString box(const std::string& id) const { return textOf(boundsOf(object(id).shape)); }
    [[nodiscard]] QString bounds() const { return textOf(scene.world.bounds.value().box()); }

    [[nodiscard]] QString ids() const {
        QStringList all;
        for (const Layer& layer : scene.layers) {
            all << layer.id.c_str();
        }
        scene.objects.forEach([&](int, const Object& own) { all << own.id.c_str(); });
        return all.join(' ');
    }

    /// The glyphs of a layer from its first filled row and column, with a space after each row but the last.
    [[nodiscard]] QString rows(std::size_t layer = 0) const {
        const TileGrid& cells = scene.layers.at(layer).cells;
        const auto [first, last] = cells.extent();
        std::string text;
        for (int row = first.row; row <= last.row; ++row) {
            for (int column = first.column; column <= last.column; ++column) {
                const Glyph glyph = cells.at({column, row});
                appendUtf8(text, glyph == emptyGlyph ? '.' : glyph);
            }
            text += ' ';
        }
        return QString::fromStdString(text).trimmed();
    }

    /// The box round the shapes of all cells.
    [[nodiscard]] QString cellBox() const {
        Box all;
        const Level level(scene);
        level.forStill(Box::at({}).grown(1e4), [&](const Obstacle& obstacle) {
            all = obstacle.thing.isCell() ? all.joined(obstacle.shape.bounds()) : all;
        });
        return textOf(all);
    }

    [[nodiscard]] bool warns(std::string_view words) const {
        return std::ranges::any_of(warnings,
                                   [&](const Problem& own) { return own.message().find(words) != std::string::npos; });
    }

private:
    /// "left top right bottom"
    static QString textOf(const Box& box) {
        return QString::fromStdString(fmt::format("{} {} {} {}", roundedText(box.min.x), roundedText(box.min.y),
                                                  roundedText(box.max.x), roundedText(box.max.y)));
    }
};

/// A folder of levels.
class Levels {
public:
    [[nodiscard]] std::filesystem::path path(const std::string& name) const {
        return m_folder.filePath(name.c_str()).toStdU16String();
    }
    [[nodiscard]] std::string content(const std::string& name) const { return readFile(path(name)).value(); }

    void put(const std::string& name, const std::string& text) const {
        std::filesystem::create_directories(path(name).parent_path());
        std::ofstream(path(name), std::ios::binary) << withQuotes(text);
    }

    [[nodiscard]] Opened load(const std::string& name, const ImportOptions& options = {}) const {
        return Opened(loadLevel(path(name), options));
    }

    [[nodiscard]] Opened open(const std::string& name, const std::string& text,
                              const ImportOptions& options = {}) const {
        put(name, text);
        return load(name, options);
    }

    [[nodiscard]] Opened map(const std::string& body, const ImportOptions& options = {}) const {
        return open("map.tmx", tmx(body), options);
    }

    /// Why it is refused; empty if it is not.
    [[nodiscard]] QString refusal(const std::string& name, const std::string& text,
                                  const ImportOptions& options = {}) const {
        put(name, text);
        const Result<LoadedScene> loaded = loadLevel(path(name), options);
        return loaded ? QString() : QString::fromStdString(loaded.error().message());
    }

private:
    QTemporaryDir m_folder;
};

} // namespace graze::testing

#define VERIFY_SAYS(text, words)                                                                                       \
    do {                                                                                                               \
        const QString said = (text);                                                                                   \
        QVERIFY2(said.contains(words), qPrintable(said));                                                              \
    } while (false)
