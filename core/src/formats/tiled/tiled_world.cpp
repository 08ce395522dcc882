#include "formats/tiled/tiled_world.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/import/names.h"
#include "formats/import/rooms.h"
#include "formats/tiled/name_pattern.h"
#include "formats/tiled/tiled_reader.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

class TiledWorld {
public:
    TiledWorld(const SourceFile& file, const ImportRequest& request) : m_file(file), m_request(request) {
        file.root().forEach("maps", [&](const Node& entry) {
            if (entry.text("fileName").empty()) {
                entry.fail(R"(the map has no "fileName". Add it to the world again in Tiled.)");
            }
            add(entry, file.resolve(entry.text("fileName")), {entry.number("x", 0), entry.number("y", 0)});
        });
        file.root().forEach("patterns", [&](const Node& entry) { addMatches(entry); });
        if (m_maps.empty()) {
            file.root().fail("the world has no maps, or no file beside it fits its patterns. Add a map in Tiled.");
        }
    }

    [[nodiscard]] SourceMap open() const {
        SourceMap map = chosen();
        map.levels = m_names;
        return map;
    }

private:
    struct Member {
        Node node;
        std::filesystem::path path;
        Vec2 corner;
    };

    void add(const Node& node, const std::filesystem::path& path, Vec2 corner) {
        constexpr std::size_t most = 10'000;
        if (m_maps.size() >= most) {
            node.fail("there are more maps than the limit of 10,000. Split the world.");
        }
        if (m_paths.insert(path).second) {
            m_maps.push_back({node, path, corner});
            m_names.push_back(m_pool.take(validUtf8(pathText(path.stem()))));
        }
    }

    void addMatches(const Node& pattern) {
        std::vector<std::string> names;
        for (const char* extension : {".tmx", ".tmj", ".json"}) {
            for (const std::filesystem::path& path :
                 m_file.source().list(m_file.source().folderOf(m_file.path()), extension)) {
                names.push_back(pathText(path.filename()));
            }
        }
        const auto groups = groupsIn(names, pattern.text("regexp"));
        if (!groups) {
            pattern.fail(groups.error().cause);
        }
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (const auto& parts = (*groups)[i]) {
                const auto place = [&](std::size_t group, std::string_view multiplier, std::string_view offset) {
                    const double index = parseNumber((*parts)[group]).value_or(0);
                    return (std::isfinite(index) ? index : 0) * pattern.number(multiplier, 1) +
                           pattern.number(offset, 0);
                };
                add(pattern, m_file.resolve(names[i]),
                    {place(0, "multiplierX", "offsetX"), place(1, "multiplierY", "offsetY")});
            }
        }
    }

    [[nodiscard]] SourceMap chosen() const {
        const std::string& wanted = m_request.level;
        if (wanted == "*") {
            return whole();
        }
        if (wanted.empty()) {
            return firstPlayable(
                m_maps.size(), [this](std::size_t index) { return single(index); }, m_request);
        }
        const auto found = std::ranges::find(m_names, wanted);
        if (found == m_names.end()) {
            m_file.root().fail(noSuchLevel(wanted, m_names, "world"));
        }
        return single(static_cast<std::size_t>(found - m_names.begin()));
    }

    [[nodiscard]] SourceMap single(std::size_t index) const {
        const Member& entry = m_maps[index];
        SourceMap map = readTiledMap(*SourceFile::referredTo(entry.node, entry.path, "map"), m_request.progress);
        map.files.push_back(entry.path);
        map.name = map.level = m_names[index];
        if (map.bounds) {
            map.rooms.push_back({map.name, *map.bounds, map.background});
        }
        return map;
    }

    [[nodiscard]] SourceMap whole() const {
        SourceMap world;
        world.level = "*";
        for (std::size_t index = 0; index < m_maps.size(); ++index) {
            addRoom(world, single(index), m_names[index], m_maps[index].corner);
        }
        return world;
    }

    const SourceFile& m_file;
    const ImportRequest& m_request;
    std::vector<Member> m_maps;
    std::vector<std::string> m_names;
    std::set<std::filesystem::path> m_paths;
    IdPool m_pool;
};

} // namespace

bool isTiledWorld(const Node& root) {
    return root.isJson(JsonType::Object) && !root.child("layers") &&
           (root.is("world") || root.child("maps") || root.child("patterns"));
}

SourceMap readTiledWorld(const SourceFile& file, const ImportRequest& request) {
    return TiledWorld(file, request).open();
}

} // namespace graze::core
