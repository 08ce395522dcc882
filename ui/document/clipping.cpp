#include "document/clipping.h"

#include "document/object_edits.h"
#include "document/tile_type_edits.h"
#include "formats/graze/scene_file.h"

#include <set>

namespace graze::ui {
namespace {

constexpr std::string_view countPrefix = R"({"copied": )";

std::vector<std::string> referencesOf(const Object& object) {
    std::vector<std::string> ids = object.opens;
    if (const std::string* link = linkOf(object.motion)) {
        ids.push_back(*link);
    }
    return ids;
}

Scene objectClipping(const Scene& scene, std::vector<int> indices) {
    Scene clipping;
    clipping.source.text = std::string(countPrefix) + std::to_string(indices.size()) + "}";
    const IdIndex ids(scene.objects);
    std::set<int> listed(indices.begin(), indices.end());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Object& object = scene.objects[indices[i]];
        clipping.objects.append(object);
        for (const std::string& id : referencesOf(object)) {
            if (const int index = ids.find(id).value(); listed.insert(index).second) {
                indices.push_back(index);
            }
        }
    }
    return clipping;
}

std::set<Glyph> glyphsIn(const TileGrid& cells) {
    std::set<Glyph> glyphs;
    Glyph last = emptyGlyph;
    cells.forCells(CellRange::all(), [&](Cell, Glyph glyph) {
        if (std::exchange(last, glyph) != glyph) {
            glyphs.insert(glyph);
        }
    });
    return glyphs;
}

Scene cellClipping(const Scene& scene, const Layer& layer, const CellRange& range) {
    Scene clipping;
    clipping.layers.push_back(
        {.id = layer.id, .cellSize = layer.cellSize, .cells = Stamp::takenFrom(layer.cells, range).cells});
    for (const Glyph glyph : glyphsIn(clipping.layers.front().cells)) {
        putTileType(clipping, tileTypeOf(scene, glyph).value());
    }
    return clipping;
}

/// The glyph that `scene` has, or is now given, for such a type.
Glyph glyphFor(Scene& scene, const TileType& type) {
    for (TileType own : allTileTypes(*scene.tileTypes)) {
        const Glyph glyph = std::exchange(own.glyph, type.glyph);
        if (own == type && (glyph == type.glyph || !type.name.empty())) {
            return glyph;
        }
    }
    return addTileType(scene, type);
}

} // namespace

Result<std::string> clippingOf(const Draft& draft, const Progress& progress) {
    const Selection& selection = draft.selection;
    if (selection.layer >= 0) {
        const Layer& layer = draft.scene.layers[selection.layer];
        return writeScene(
            cellClipping(draft.scene, layer, selection.hasCells() ? selection.cells : layer.cells.extent()), progress);
    }
    return writeScene(objectClipping(draft.scene, selection.objects), progress);
}

Result<Clipping> readClipping(const std::string& text, const Progress& progress) {
    return readScene(text, progress).map([](const LoadedScene& loaded) {
        const std::string_view source = loaded.scene.source.text;
        const std::optional<double> count =
            source.starts_with(countPrefix)
                ? parseNumber(source.substr(countPrefix.size(), source.size() - countPrefix.size() - 1))
                : std::nullopt;
        const double all = loaded.scene.objects.size();
        return Clipping{loaded.scene, static_cast<int>(std::clamp(count.value_or(all), 0.0, all))};
    });
}

void pasteObjects(Draft& draft, const Clipping& clipping, Vec2 centre, Vec2 step) {
    std::vector<Object> objects;
    Box box;
    for (int index = 0; index < clipping.objects; ++index) {
        box = box.joined(boundsOf(objects.emplace_back(clipping.scene.objects[index]).shape));
    }
    const Vec2 shift = centre - box.centre();
    addCopies(draft, std::move(objects),
              {std::round(shift.x / step.x) * step.x, std::round(shift.y / step.y) * step.y});
}

Stamp pasteCells(Scene& scene, const Clipping& clipping) {
    const TileGrid& cells = clipping.scene.layers.front().cells;
    std::map<Glyph, Glyph> glyphs;
    for (const Glyph glyph : glyphsIn(cells)) {
        glyphs[glyph] = glyphFor(scene, tileTypeOf(clipping.scene, glyph).value());
    }
    return Stamp::takenFrom(cells, cells.extent()).translated([&](Glyph glyph) { return glyphs[glyph]; });
}

} // namespace graze::ui
