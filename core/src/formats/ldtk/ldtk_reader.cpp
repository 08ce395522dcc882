#include "formats/ldtk/ldtk_reader.h"

#include "formats/common/files.h"
#include "formats/import/import_request.h"
#include "formats/import/input_file.h"
#include "formats/import/rooms.h"
#include "formats/ldtk/ldtk_levels.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

class Project {
public:
    Project(const SourceFile& file, const Progress& progress) : m_file(file), m_progress(progress) {
        const Node root = file.root();
        if (const std::optional<Node> defs = root.child("defs")) {
            m_definitions.read(*defs);
        }
        addWorld(root);
        root.forEach("worlds", [&](const Node& world) { addWorld(world); });
    }

    [[nodiscard]] SourceMap open(const ImportRequest& request) const {
        const std::string& wanted = request.level;
        if (m_levels.empty()) {
            m_file.root().fail("the project has no levels. Add one in LDtk.");
        }
        if (wanted == "*") {
            return firstWorld();
        }
        if (!wanted.empty()) {
            const Listed& level = find(wanted);
            return single(level.node, level.name);
        }
        return firstPlayable(
            m_levels.size(), [&](std::size_t index) { return single(m_levels[index].node, m_levels[index].name); },
            request);
    }

    [[nodiscard]] SourceMap single(const Node& level, const std::string& name) const {
        SourceMap map = read(std::array{PlacedLevel{level, {}, {}}}, name);
        map.name = name;
        map.rooms.front().name = name;
        return map;
    }

private:
    struct Listed {
        Node node;
        std::string name; ///< "World/Level" if another world has taken the plain one.
        std::string world;
        std::string layout;
    };

    void addWorld(const Node& world) {
        const std::string worldName = world.text("identifier");
        const std::string layout = world.text("worldLayout");
        world.forEach("levels", [&](const Node& level) {
            const std::string name = level.text("identifier");
            const bool isNew = m_names.emplace(name, m_levels.size()).second;
            m_names.emplace(worldName + "/" + name, m_levels.size());
            m_levels.push_back({level, isNew ? name : worldName + "/" + name, worldName, layout});
        });
    }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all(m_levels.size());
        std::ranges::transform(m_levels, all.begin(), &Listed::name);
        return all;
    }

    [[nodiscard]] const Listed& find(const std::string& wanted) const {
        if (const auto found = m_names.find(wanted); found != m_names.end()) {
            return m_levels[found->second];
        }
        m_file.root().fail(noSuchLevel(wanted, names(), "project"));
    }

    /// The floor that `*` shows: depth 0, or else the nearest to it.
    [[nodiscard]] static double groundDepthOf(std::span<const Listed> levels) {
        const auto depthOf = [](const Listed& level) { return level.node.number("worldDepth", 0); };
        return depthOf(
            *std::ranges::min_element(levels, {}, [&](const Listed& own) { return std::abs(depthOf(own)); }));
    }

    [[nodiscard]] SourceMap firstWorld() const {
        const std::span<const Listed> world(m_levels.begin(), std::ranges::find_if(m_levels, [&](const Listed& level) {
                                                return level.world != m_levels.front().world;
                                            }));
        const double ground = groundDepthOf(world);
        std::vector<PlacedLevel> placed;
        std::vector<std::string> elsewhere;
        Vec2 next;
        for (const Listed& level : world) {
            if (const double depth = level.node.number("worldDepth", 0); depth != ground) {
                elsewhere.push_back(fmt::format("{} (depth {})", level.name, numberText(depth)));
                continue;
            }
            const bool free = equalsIgnoringCase(level.layout, "Free") || equalsIgnoringCase(level.layout, "GridVania");
            const Vec2 corner = free ? Vec2{level.node.number("worldX", 0), level.node.number("worldY", 0)} : next;
            placed.push_back({level.node, corner, level.name});
            const Vec2 size = sizeOfLevel(level.node);
            next = next + (equalsIgnoringCase(level.layout, "LinearVertical") ? Vec2{0, size.y} : Vec2{size.x, 0});
        }
        SourceMap map = read(placed, "*");
        if (!elsewhere.empty()) {
            map.notes.add({}, fmt::format("this is the world at depth {}. Levels above or below it are left out, and "
                                          "open by their names: {}.",
                                          numberText(ground), fmt::join(elsewhere, ", ")));
        }
        return map;
    }

    [[nodiscard]] SourceMap read(std::span<const PlacedLevel> levels, const std::string& name) const {
        SourceMap map = readLdtkLevels(m_file, m_definitions, levels, m_progress);
        map.level = name;
        map.levels = names();
        return map;
    }

    const SourceFile& m_file;
    const Progress& m_progress;
    LdtkDefinitions m_definitions;
    std::vector<Listed> m_levels;
    std::map<std::string, std::size_t> m_names;
};

/// The names of a level's values are in its project, which LDtk keeps beside the level's folder.
SourceMap readLevelFile(const SourceFile& file, const Progress& progress) {
    const std::filesystem::path folder = file.source().absolute(file.path()).lexically_normal().parent_path();
    const Node level = file.root();
    std::unique_ptr<SourceFile> project;
    for (const char* extension : {".ldtk", ".json"}) {
        if (const auto path = std::filesystem::path(folder) += extension; !project && file.source().hasRegular(path)) {
            project = SourceFile::referredTo(level, path, "project");
        }
    }
    SourceMap map = Project(project ? *project : file, progress).single(level, level.text("identifier"));
    map.level.clear();
    map.levels.clear();
    if (project) {
        map.files.push_back(project->path());
    } else {
        map.notes.add({}, fmt::format("the project {}.ldtk is missing, so IntGrid values have no names. Open the "
                                      "project to get them.",
                                      pathText(folder)));
    }
    return map;
}

} // namespace

SourceMap readLdtk(InputFile& input, const ImportRequest& request) {
    const std::unique_ptr<SourceFile> file = input.takeParsed();
    return file->root().child("layerInstances") ? readLevelFile(*file, request.progress)
                                                : Project(*file, request.progress).open(request);
}

} // namespace graze::core
