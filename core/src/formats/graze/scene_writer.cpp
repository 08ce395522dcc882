#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/graze/scene_file.h"
#include "formats/graze/scene_parts.h"
#include "formats/import/link.h"

namespace graze::core {
namespace {

constexpr int patchBits = 6;
constexpr int patchSide = 1 << patchBits; // cells

/// Counts the patches and objects that are written. Once it is stopped, the rest of them are left out.
class Tally {
public:
    Tally(const Scene& scene, const Progress& progress)
        : m_progress(progress), m_all(scene.objects.size() * objectWork) {
        for (const Layer& layer : scene.layers) {
            m_all += static_cast<std::int64_t>(layer.cells.filled());
        }
    }

    static constexpr std::int64_t objectWork = 200; ///< An object takes about as long as so many cells.

    [[nodiscard]] bool goesOn(std::int64_t work) {
        m_done += work;
        return m_progress.reach(std::min(1.0, shareOf(m_done, m_all)));
    }

private:
    const Progress& m_progress;
    std::int64_t m_all;
    std::int64_t m_done = 0;
};

/// Writes a part that has nothing but fields and extras.
template <class Part>
void writePlain(std::string& out, Part part) {
    Part defaults;
    JsonScope json(out, "{}");
    json.addFields(fieldsOf(part), fieldsOf(defaults));
    json.addExtras(part.extras);
}

void writeRows(std::string& out, const TileGrid& cells, const CellRange& range) {
    std::vector<std::u32string> rows;
    cells.forCells(range, [&](Cell cell, Glyph glyph) {
        const auto row = static_cast<std::size_t>(cell.row - range.first.row);
        const auto column = static_cast<std::size_t>(cell.column - range.first.column);
        rows.resize(std::max(rows.size(), row + 1));
        rows[row].resize(std::max(rows[row].size(), column + 1), '.');
        rows[row][column] = glyph;
    });
    JsonScope list(out, "[]", 8);
    for (const std::u32string& row : rows) {
        std::string text;
        for (const Glyph glyph : row) {
            appendUtf8(text, glyph);
        }
        appendQuoted(list.item(), text);
    }
}

void writePatches(std::string& out, const Layer& layer, Tally& tally) {
    std::map<Cell, std::vector<const Extras*>> patches;
    layer.cells.forChunks(CellRange::all(), [&](const CellRange& part, const TileGrid::Chunk&) {
        patches.try_emplace(part.first.coarser(patchBits));
    });
    for (const auto& [cell, extras] : layer.patchExtras) {
        patches[cell.coarser(patchBits)].push_back(&extras);
    }
    JsonScope list(out, "[]", 6);
    const auto cellsEach = static_cast<std::int64_t>(layer.cells.filled() / patches.size());
    for (const auto& [place, extras] : patches) {
        if (!tally.goesOn(cellsEach)) {
            return;
        }
        const Cell first{place.column * patchSide, place.row * patchSide};
        const CellRange range{first, {first.column + patchSide - 1, first.row + patchSide - 1}};
        // Unknown keys of patches that have become one could clash, so each further set gets an empty patch.
        for (std::size_t i = 0; i == 0 || i < extras.size(); ++i) {
            JsonScope patch(list.item(), "{}");
            patch.add("at", first);
            writeRows(patch.key("rows"), i == 0 ? layer.cells : TileGrid{}, range);
            patch.addExtras(i < extras.size() ? *extras[i] : Extras{});
        }
    }
}

void writeLayer(std::string& out, Layer layer, Tally& tally) {
    Layer defaults;
    JsonScope json(out, "{}");
    json.addFields(fieldsOf(layer), fieldsOf(defaults));
    json.addExtras(layer.extras);
    if (layer.cells.filled() > 0 || !layer.patchExtras.empty()) {
        writePatches(json.key("patches"), layer, tally);
    }
}

void writeObject(std::string& out, const Object& object) {
    JsonScope json(out, "{}");
    addObjectMembers(json, object);
}

template <class Part, class Write>
void writeList(JsonScope& scene, std::string_view key, const std::vector<Part>& parts, Write write) {
    if (!parts.empty()) {
        JsonScope list(scene.key(key), "[]", 4);
        for (const Part& part : parts) {
            write(list.item(), part);
        }
    }
}

void writeParts(JsonScope& json, const Scene& scene, Tally tally) {
    json.add("graze", std::int64_t{sceneVersion});
    if (!scene.name.empty()) {
        json.add("name", scene.name);
    }
    if (!scene.source.text.empty()) {
        json.add("source", scene.source);
    }
    std::string playerFrom = scene.playerFrom;
    std::string none;
    json.addFields(withLenient({}, {{"player_from", &playerFrom}}), {{"player_from", &none}});
    if (scene.world != World{}) {
        writeWorld(json.key("world"), scene.world);
    }
    if (!scene.tileTypes->empty()) {
        JsonScope types(json.key("tile_types"), "{}", 4);
        for (const TileType& type : *scene.tileTypes) {
            writePlain(types.key(toUtf8(type.glyph)), type);
        }
    }
    writeList(json, "layers", scene.layers,
              [&](std::string& out, const Layer& layer) { writeLayer(out, layer, tally); });
    if (scene.objects.size() > 0) {
        JsonScope list(json.key("objects"), "[]", 4);
        scene.objects.forEach([&](int, const Object& object) {
            if (tally.goesOn(Tally::objectWork)) {
                writeObject(list.item(), object);
            }
        });
    }
    writeList(json, "breakpoints", *scene.breakpoints, writePlain<Breakpoint>);
    writeList(json, "takes", *scene.takes, writePlain<Take>);
    json.addExtras(scene.extras);
}

} // namespace

void writeWorld(std::string& out, World world) {
    World defaults;
    JsonScope json(out, "{}");
    json.addFields(fieldsOf(world), fieldsOf(defaults));
    if (world.edges != defaults.edges || !world.edgeExtras.empty()) {
        JsonScope edges(json.key("edges"), "{}");
        edges.addFields(edgeFieldsOf(world), edgeFieldsOf(defaults));
        edges.addExtras(world.edgeExtras);
    }
    json.addExtras(world.extras);
}

void addObjectMembers(JsonScope& json, Object object) {
    if (isTraced(kindOf(object.motion))) {
        object.motion = {};
    }
    Object defaults = Object::of(object.shape.kind);
    defaults.motion = motionOf(kindOf(object.motion));
    const Fields shapeFields = fieldsOf(object.shape);
    json.add("id", object.id);
    json.add("shape", object.shape.kind);
    json.addFields(shapeFields, fieldsOf(defaults.shape));
    if (object.isBody() || !object.motionExtras.empty()) {
        const Fields motionFields = fieldsOf(object.motion);
        JsonScope motion(json.key("motion"), "{}");
        motion.add("type", kindOf(object.motion));
        motion.addFields(motionFields, fieldsOf(defaults.motion));
        motion.addExtras(object.motionExtras, motionFields);
    }
    json.addFields(fieldsOf(object), fieldsOf(defaults));
    json.addExtras(object.extras, shapeFields);
}

std::string writeScene(const Scene& scene) {
    return writeScene(scene, {}).value();
}

Result<std::string> writeScene(const Scene& scene, const Progress& progress) {
    std::string out;
    {
        JsonScope json(out, "{}", 2);
        writeParts(json, scene, Tally(scene, progress));
    }
    if (!progress.reach(1)) {
        return cancellation();
    }
    out += '\n';
    return out;
}

Result<void> saveScene(const Scene& scene, const std::filesystem::path& path, const Progress& progress) {
    const std::optional<SourceLink> link = scene.sourceFolder.empty() ? std::nullopt : linkOf(scene);
    if (link && isSameFile(sourcePathOf(scene, *link), path)) {
        return failure({}, "this is the level's source, which a scene must not replace. Save to a .graze file.");
    }
    return writeScene(rehomed(scene, path), progress).and_then([&](const std::string& bytes) {
        return writeFileAtomically(path, bytes);
    });
}

} // namespace graze::core
