#include "formats/tiled/tiled_project.h"

#include "formats/common/files.h"
#include "formats/tiled/tiled_properties.h"
#include <utility>

namespace graze::core {
namespace {

/// With the depth of a map's own properties, they must still fit into a scene.
constexpr std::size_t deepestDefaults = 16;

std::vector<std::filesystem::path> projectsNearest(const SourceFile& map) {
    for (std::filesystem::path folder = map.source().folderOf(map.path());; folder = folder.parent_path()) {
        std::vector<std::filesystem::path> projects = map.source().list(folder, ".tiled-project");
        if (!projects.empty() || !folder.has_relative_path()) {
            return projects;
        }
    }
}

/// A class's value holds only the members that were set, at any depth.
void layOverDefaults(std::vector<Property>& own, std::vector<Property> defaults) {
    for (Property& property : own) {
        const auto usual = std::ranges::lower_bound(defaults, property.name, {}, &Property::name);
        if (property.isClass && usual != defaults.end() && usual->name == property.name && usual->isClass) {
            layOverDefaults(property.members, std::move(usual->members));
            property.className = property.className.empty() ? usual->className : property.className;
        }
    }
    overlay(defaults, std::move(own));
    own = std::move(defaults);
}

class TiledClasses {
public:
    TiledClasses(const Node& root, SourceMap& map) : m_root(root), m_map(map) {}

    void addDefaults(Traits& traits) {
        addDefaults(traits.properties, traits.classes.empty() ? std::string() : traits.classes.front(), 0);
    }

private:
    void addDefaults(std::vector<Property>& properties, const std::string& className, std::size_t depth) {
        const bool isCircle = std::ranges::count(m_open, className) > 0;
        if (const Traits* defaults = isCircle || depth >= deepestDefaults ? nullptr : defaultsOf(className)) {
            m_map.countCopy({}, *defaults);
            layOverDefaults(properties, defaults->properties);
        }
        m_open.push_back(className);
        for (Property& property : properties) {
            if (property.isClass) {
                addDefaults(property.members, property.className, depth + 1);
            }
        }
        m_open.pop_back();
    }

    /// The project is looked for only once something has a class.
    const Traits* defaultsOf(const std::string& className) {
        if (className.empty()) {
            return nullptr;
        }
        if (!std::exchange(m_hasLooked, true)) {
            for (const std::filesystem::path& path : projectsNearest(m_root.file())) {
                readProject(path);
            }
        }
        const auto found = m_defaults.find(className);
        return found != m_defaults.end() ? &found->second : nullptr;
    }

    void readProject(const std::filesystem::path& path) {
        try {
            const std::unique_ptr<SourceFile> project = open(m_root, path, "project");
            const Node root = project->root();
            root.forEach("propertyTypes", [&](const Node& type) { addClass(type, "members"); });
            if (const std::string types = root.text("objectTypesFile"); !types.empty()) { // Before 1.9.
                const std::unique_ptr<SourceFile> file = open(root, project->resolve(types), "object types");
                file->root().forItems([&](const Node& type) { addClass(type, "properties"); });
            }
        } catch (const ReadError& error) {
            m_map.notes.add(error.problem.place, error.problem.cause + " Meanwhile classes have no defaults from it.");
        }
    }

    std::unique_ptr<SourceFile> open(const Node& from, const std::filesystem::path& path, std::string_view what) {
        m_map.files.push_back(path);
        return SourceFile::referredTo(from, path, what);
    }

    void addClass(const Node& type, std::string_view key) {
        m_defaults.try_emplace(type.text("name"), Traits{.properties = readTiledProperties(type, key)});
    }

    const Node& m_root;
    SourceMap& m_map;
    bool m_hasLooked = false;
    std::map<std::string, Traits> m_defaults;
    std::vector<std::string> m_open; ///< The classes that are being filled in, from the outermost.
};

} // namespace

void addClassDefaults(const Node& root, SourceMap& map) {
    TiledClasses classes(root, map);
    for (SourceTile& tile : map.tiles) {
        classes.addDefaults(tile.traits);
        classes.addDefaults(tile.shapeGroup);
        std::ranges::for_each(tile.shapeTraits, [&](Traits& traits) { classes.addDefaults(traits); });
    }
    for (SourceLayer& layer : map.layers) {
        std::ranges::for_each(layer.labels, [&](Label& label) { classes.addDefaults(label.traits); });
        std::ranges::for_each(layer.objects, [&](SourceObject& object) { classes.addDefaults(object.traits); });
    }
}

} // namespace graze::core
