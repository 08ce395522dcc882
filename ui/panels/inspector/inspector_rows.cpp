#include "panels/inspector/inspector_rows.h"

#include "common/text.h"
#include "document/tile_type_edits.h"
#include "panels/inspector/field_rows.h"

namespace graze::ui {
namespace {

using Rows = std::vector<InspectorRow>;

Rows worldRows(const Scene& scene) {
    const auto whole = std::make_shared<const Subjects<Scene>>(Subjects<Scene>{
        {0}, [](const Scene& s, int) { return s; }, [](Scene& s, int, Scene changed) { s = std::move(changed); }});
    Rows rows;
    addFieldRows<Scene>(rows, scene, whole, "world", [](Scene& s) { return Fields{{"name", &s.name}}; });
    addFieldRows<Scene>(rows, scene, whole, "world", [](Scene& s) { return fieldsOf(s.world); });
    if (scene.world.bounds) {
        rows.push_back(heading(Text::tr("Edges")));
        addFieldRows<Scene>(rows, scene, whole, "world", [](Scene& s) { return edgeFieldsOf(s.world); });
    }
    return rows;
}

Rows layerRows(const Scene& scene, int index) {
    const auto layer = std::make_shared<const Subjects<Layer>>(
        Subjects<Layer>{{index},
                        [](const Scene& s, int i) { return s.layers[i]; },
                        [](Scene& s, int i, Layer changed) { s.layers[i] = std::move(changed); }});
    Rows rows{idRow([index](const Scene& s) { return s.layers[index].id; })};
    addFieldRows<Layer>(rows, scene, layer, "layer", fieldsOf, [&](std::string_view key) {
        return key != "id" && (key != "imported" || scene.layers[index].imported);
    });
    return rows;
}

Rows tileTypeRows(const Scene& scene, Glyph glyph) {
    const auto type = std::make_shared<const Subjects<TileType>>(
        Subjects<TileType>{{0},
                           [glyph](const Scene& s, int) { return tileTypeOf(s, glyph).value(); },
                           [](Scene& s, int, TileType changed) { putTileType(s, std::move(changed)); }});
    Rows rows;
    for (const KeyFilter& keys : {among({"name", "color"}), among({"solid", "one_way", "deadly", "goal", "climbable"}),
                                  among({"damage", "speed_factor", "friction"}), among({"polygons"})}) {
        addFieldRows<TileType>(rows, scene, type, "tile", fieldsOf, keys);
    }
    rows.push_back(heading(Text::tr("Mechanics")));
    addFieldRows<TileType>(rows, scene, type, "tile", fieldsOf,
                           among({"spring", "conveyor", "checkpoint", "pickup", "crumble", "stomp"}));
    return rows;
}

} // namespace

std::vector<InspectorRow> inspectorRows(const Document& document) {
    const Scene& scene = document.scene();
    const Selection& selection = document.selection();
    if (selection.layer >= 0) {
        return layerRows(scene, selection.layer);
    }
    if (selection.tileType != emptyGlyph) {
        return tileTypeRows(scene, selection.tileType);
    }
    return selection.objects.empty() ? worldRows(scene)
                                     : objectRows(scene, selection.objects, document.gridLayer().cellSize);
}

} // namespace graze::ui
