#include "formats/csv/csv_writer.h"

#include "formats/common/files.h"
#include "model/limits.h"
#include "model/scene.h"
#include "model/text.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// From cell 0, 0 unless some lie before it, to the last cell or the far corner of the bounds.
CellRange rangeToWrite(const Scene& scene, const Layer& layer) {
    const CellRange range = layer.cells.extent().including({0, 0});
    if (!scene.world.bounds) {
        return range;
    }
    const Cell corner = layer.cellAt(scene.world.bounds->box().grown(-touchTolerance).max);
    return range.including({std::max(corner.column, 0), std::max(corner.row, 0)});
}

std::map<Glyph, std::size_t> numbersFor(const Scene& scene, const Layer& layer, std::string& legend) {
    constexpr std::u32string_view fixed = U"#~x*";
    std::map<Glyph, std::size_t> numbers;
    layer.cells.forCells(CellRange::all(), [&](Cell, Glyph glyph) { numbers[glyph] = 0; });
    std::size_t last = fixed.size();
    legend = "0 empty";
    for (const TileType& type : allTileTypes(*scene.tileTypes)) {
        if (numbers.contains(type.glyph)) {
            const std::size_t place = fixed.find(type.glyph);
            numbers[type.glyph] = place != std::u32string_view::npos ? place + 1 : ++last;
            legend += fmt::format(", {} {}", numbers[type.glyph], type.shownName());
        }
    }
    numbers[emptyGlyph] = 0;
    return numbers;
}

} // namespace

Result<std::string> writeCsv(const WriteRequest& request, const Progress& progress) {
    const Scene& scene = request.scene;
    const std::string& layerId = request.layer;
    if (scene.layers.empty()) {
        return failure({}, "CSV holds one layer of cells, and the scene has none. Export it as .tmx or .tmj.");
    }
    const std::optional<int> index = layerId.empty() ? 0 : scene.findLayer(layerId);
    if (!index) {
        std::vector<std::string_view> ids(scene.layers.size());
        std::ranges::transform(scene.layers, ids.begin(), &Layer::id);
        return failure({},
                       fmt::format("there is no layer {}. Use one of: {}.", inQuotes(layerId), fmt::join(ids, ", ")));
    }
    const Layer& layer = scene.layers[*index];
    const CellRange range = rangeToWrite(scene, layer);
    if ((range.last.column + 1.0 - range.first.column) * (range.last.row + 1.0 - range.first.row) > limits::cells) {
        return failure({}, "the grid would be past the limit of 64 million cells. Export it as .tmx or .tmj.");
    }
    std::string legend;
    const std::map<Glyph, std::size_t> numbers = numbersFor(scene, layer, legend);
    std::string text;
    for (int row = range.first.row; row <= range.last.row; ++row) {
        if (!progress.reach(shareOf(row - range.first.row, range.last.row + 1 - range.first.row))) {
            return cancellation();
        }
        for (int column = range.first.column; column <= range.last.column; ++column) {
            text += std::to_string(numbers.at(layer.cells.at({column, row})));
            text += column < range.last.column ? ',' : '\n';
        }
    }
    const bool isAll = scene.layers.size() == 1 && scene.objects.size() == 0;
    return writeFileAtomically(request.path, text).map([&] {
        return fmt::format("The layer {} from column {}, row {}: {}.{}", inQuotes(layer.id), range.first.column,
                           range.first.row, legend, isAll ? "" : " Objects and other layers are left out.");
    });
}

} // namespace graze::core
