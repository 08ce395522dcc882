#include "formats/common/json_fields.h"
#include "formats/graze/scene_file.h"
#include "model/input.h"
#include "model/limits.h"
#include "model/validate.h"

#include <fmt/format.h>

#include <set>

namespace graze::core {
namespace {

constexpr std::array listLimits{
    ListLimit{1, "objects", limits::objects, "there are more objects than the limit of 1,000,000. Split the level."},
};

bool isEmptyGlyph(char32_t code) {
    return code == '.' || code == ' ';
}

class SceneParser {
public:
    explicit SceneParser(const Progress& progress) : m_progress(progress) {}

    LoadedScene read(const JsonDocument& document) {
        const Entry root{Json(document)};
        if (root.json.type() != JsonType::Object) {
            root.fail(R"(this is no Graze scene: one is an object that begins {"graze": 1.)");
        }
        m_nodes = document.nodes.size();
        Members members(root);
        checkVersion(root, members.take("graze"));
        members.read(withLenient({{"name", &m_scene.name}, {"source", &m_scene.source}},
                                 {{"player_from", &m_scene.playerFrom}}));
        readPart(members, "world", &SceneParser::readWorld);
        readPart(members, "tile_types", &SceneParser::readTileTypes);
        for (const TileType& type : allTileTypes(*m_scene.tileTypes)) {
            m_glyphs.insert(type.glyph);
        }
        readList(members, "layers", &SceneParser::readLayer);
        readList(members, "objects", &SceneParser::readObject);
        readList(members, "breakpoints", &SceneParser::readBreakpoint);
        readList(members, "takes", &SceneParser::readTake);
        m_scene.extras = members.rest(m_warnings);
        placeCells();
        if (std::optional<Problem> fault = findFault(m_scene)) {
            throw ReadError(std::move(*fault));
        }
        for (Problem& loose : findLooseEnds(m_scene)) {
            m_warnings.add(std::move(loose));
        }
        return {std::move(m_scene), m_warnings.list(), document.hadComments};
    }

private:
    static constexpr double readShare = 0.7; ///< Of the work; the rest is placing the cells and checking.

    using PartReader = void (SceneParser::*)(const Entry&);

    struct Row {
        std::size_t layer;
        Cell first;
        std::string_view text;
    };

    void readPart(Members& members, std::string_view key, PartReader reader) {
        if (const std::optional<Entry> entry = members.take(key)) {
            (this->*reader)(*entry);
        }
    }

    void readList(Members& members, std::string_view key, PartReader reader) {
        if (const std::optional<Entry> entry = members.take(key)) {
            entry->forItems([&](const Entry& item) {
                reach(readShare * static_cast<double>(item.json.place()) / static_cast<double>(m_nodes));
                (this->*reader)(item);
            });
        }
    }

    void reach(double share) const {
        if (!m_progress.reach(share)) {
            throw ReadError(cancellation().value());
        }
    }

    static void checkVersion(const Entry& root, const std::optional<Entry>& version) {
        if (!version) {
            root.fail(R"(this is no Graze scene: the key "graze" is missing. If it is meant as one, add "graze": 1.)");
        }
        if (version->number() > sceneVersion) {
            version->fail(fmt::format("the file is of version {}, which is newer than this Graze reads ({}). Update "
                                      "Graze to open it.",
                                      numberText(version->number()), sceneVersion));
        }
        if (version->whole() < 1) {
            version->fail(fmt::format("there is no version {}. Write 1.", version->whole()));
        }
    }

    void readWorld(const Entry& entry) {
        Members members(entry);
        members.read(fieldsOf(m_scene.world));
        if (const std::optional<Entry> edges = members.take("edges")) {
            Members sides(*edges);
            sides.read(edgeFieldsOf(m_scene.world));
            m_scene.world.edgeExtras = sides.rest(m_warnings);
        }
        m_scene.world.extras = members.rest(m_warnings);
    }

    void readTileTypes(const Entry& entry) {
        entry.expect(JsonType::Object, "an object with a glyph for each key");
        entry.json.forMembers([&](std::string_view key, Json value) {
            const Entry own{value, &entry, key};
            TileType type;
            std::string_view rest = key;
            type.glyph = key.empty() ? emptyGlyph : takeCodePoint(rest);
            if (type.glyph == emptyGlyph || isEmptyGlyph(type.glyph) || !rest.empty()) {
                own.fail(fmt::format("{} cannot be a glyph. Use one character that is not a dot or a space.",
                                     inQuotes(key)));
            }
            Members members(own);
            members.read(fieldsOf(type));
            type.extras = members.rest(m_warnings);
            m_scene.tileTypes.edit().push_back(std::move(type));
        });
    }

    void readLayer(const Entry& entry) {
        Layer& layer = m_scene.layers.emplace_back();
        Members members(entry);
        members.read(fieldsOf(layer));
        readList(members, "patches", &SceneParser::readPatch);
        layer.extras = members.rest(m_warnings);
    }

    static Cell cellOf(const Entry& entry) {
        if (entry.json.type() != JsonType::Array || entry.json.size() != 2) {
            entry.fail("this is no cell. Write [column, row].");
        }
        std::array<int, 2> parts{};
        entry.forItems([&](const Entry& item) { parts[item.index] = item.cellIndex(); });
        return {parts[0], parts[1]};
    }

    void readPatch(const Entry& entry) {
        Members members(entry);
        const std::optional<Entry> at = members.take("at");
        const Cell first = at ? cellOf(*at) : Cell{};
        if (const std::optional<Entry> rows = members.take("rows")) {
            rows->forItems([&](const Entry& row) {
                checkRow(row);
                m_rows.push_back(
                    {m_scene.layers.size() - 1, {first.column, first.row + static_cast<int>(row.index)}, row.text()});
            });
        }
        if (Extras extras = members.rest(m_warnings); !extras.empty()) {
            m_scene.layers.back().patchExtras.emplace_back(first, std::move(extras));
        }
    }

    void checkRow(const Entry& row) {
        char32_t known = '.';
        std::size_t column = 0;
        for (std::string_view text = row.text(); !text.empty(); ++column) {
            const char32_t code = takeCodePoint(text);
            if (isEmptyGlyph(code)) {
                continue;
            }
            if (code != known && !m_glyphs.contains(code)) {
                row.fail(fmt::format("unknown glyph {} in column {}. Use a built-in one, or add it to tile_types.",
                                     inQuotes(toUtf8(code)), column));
            }
            known = code;
            if (++m_cells > limits::cells) {
                row.fail("there are more filled cells than the limit of 64 million. Split the level.");
            }
        }
    }

    /// Comes last, so that a file past a limit is refused before its cells take memory.
    void placeCells() {
        std::u32string glyphs;
        std::int64_t placed = 0;
        for (Row row : m_rows) {
            reach(readShare + (1 - readShare) * shareOf(placed++, std::ssize(m_rows)));
            glyphs.clear();
            while (!row.text.empty()) {
                const char32_t code = takeCodePoint(row.text);
                glyphs += isEmptyGlyph(code) ? emptyGlyph : code;
            }
            m_scene.layers[row.layer].cells.overlayRow(row.first, glyphs);
        }
    }

    void readObject(const Entry& entry) {
        Members members(entry);
        const std::string_view id = members.require("id").text();
        Object object = Object::of(members.require("shape").keyword<ShapeKind>());
        object.id = id;
        members.read(fieldsOf(object.shape));
        if (const std::optional<Entry> motion = members.take("motion");
            motion && motion->json.type() != JsonType::Null) {
            Members settings(*motion);
            object.motion = motionOf(settings.require("type").keyword<MotionKind>());
            settings.read(fieldsOf(object.motion));
            object.motionExtras = settings.rest(m_warnings);
        }
        members.read(fieldsOf(object));
        object.extras = members.rest(m_warnings);
        m_scene.objects.append(std::move(object));
    }

    void readBreakpoint(const Entry& entry) {
        Breakpoint& breakpoint = m_scene.breakpoints.edit().emplace_back();
        Members members(entry);
        members.read(fieldsOf(breakpoint));
        breakpoint.extras = members.rest(m_warnings);
    }

    void readTake(const Entry& entry) {
        Take& take = m_scene.takes.edit().emplace_back();
        Members members(entry);
        members.read(fieldsOf(take));
        take.extras = members.rest(m_warnings);
        if (const Result<InputTrack> track = parseInputs(fmt::format("{}", fmt::join(take.inputs, ";")))) {
            for (std::string& cause : track->warnings()) {
                m_warnings.add({entry.path() + ".inputs", std::move(cause)});
            }
        }
    }

    const Progress& m_progress;
    std::size_t m_nodes = 0;
    Scene m_scene;
    Warnings m_warnings;
    std::set<Glyph> m_glyphs;
    std::vector<Row> m_rows;
    std::size_t m_cells = 0;
};

} // namespace

Result<LoadedScene> readScene(std::string bytes, const Progress& progress) {
    constexpr double parsed = 0.4; // share of the work
    const Result<JsonDocument> document = parseJson(std::move(bytes), listLimits, 0, progress.stage(0, parsed));
    if (!document) {
        return tl::unexpected(document.error());
    }
    try {
        return SceneParser(progress.stage(parsed, 1)).read(*document);
    } catch (const ReadError& error) {
        return tl::unexpected(error.problem);
    }
}

Result<LoadedScene> loadScene(const std::filesystem::path& path, const Progress& progress, const ByteSource& source) {
    return source.read(path).and_then([&](std::string bytes) { return readScene(std::move(bytes), progress); });
}

} // namespace graze::core
