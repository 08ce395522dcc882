#include "formats/common/files.h"
#include "formats/formats.h"
#include "formats/graze/scene_parts.h"
#include "formats/import/foreign_files.h"
#include "formats/shapes/lua_table.h"
#include "formats/shapes/terrain.h"

namespace graze::core {
namespace {

void writeTerrain(std::string& out, TerrainPart terrain) {
    Surface defaults;
    JsonScope json(out, "{}");
    json.add("layer", terrain.layer);
    json.addFields(fieldsOf(terrain.surface), fieldsOf(defaults));
    json.add("outline", terrain.region.outline);
    json.add("holes", terrain.region.holes);
    json.add("convex", terrain.convex);
}

void writeGameObject(std::string& out, Object object) {
    const std::vector<Polygon> convex = convexPiecesOf(object);
    object.imported = false;
    std::erase_if(object.extras, [](const Extra& extra) { return extra.key == "convex"; });
    JsonScope json(out, "{}");
    addObjectMembers(json, std::move(object));
    if (!convex.empty()) {
        json.add("convex", convex);
    }
}

Result<std::string> shapesJson(const Scene& scene, const Progress& progress) {
    return terrainOf(scene, progress.stage(0, 0.8)).map([&](std::vector<TerrainPart> terrain) {
        std::string out;
        {
            JsonScope json(out, "{}", 2);
            json.add("graze_shapes", std::int64_t{1});
            if (scene.world.bounds) {
                writeWorld(json.key("world"), {.bounds = scene.world.bounds, .edges = scene.world.edges});
            }
            {
                JsonScope list(json.key("terrain"), "[]", 4);
                std::ranges::for_each(terrain, [&](TerrainPart& own) { writeTerrain(list.item(), std::move(own)); });
            }
            JsonScope list(json.key("objects"), "[]", 4);
            scene.objects.forEach([&](int, const Object& object) { writeGameObject(list.item(), object); });
        }
        return out + '\n';
    });
}

Result<std::string> writeShapesJson(const WriteRequest& request, const Progress& progress) {
    return writeUnlessStopped(request.path, shapesJson(request.scene, progress), progress);
}

Result<std::string> writeShapesLua(const WriteRequest& request, const Progress& progress) {
    const auto toLua = [](std::string json) {
        return parseJson(std::move(json)).map([](const JsonDocument& document) { return asLua(Json(document)); });
    };
    return writeUnlessStopped(request.path, shapesJson(request.scene, progress).and_then(toLua), progress);
}

Confidence sniffShapes(InputFile& /*file*/) {
    return Confidence::None;
}

constexpr std::array shapesWriters{
    FormatWriter{.extension = ".json", .caption = "Merged shapes, as JSON", .write = writeShapesJson, .merges = true},
    FormatWriter{
        .extension = ".lua", .caption = "Merged shapes, as a Lua table", .write = writeShapesLua, .merges = true},
};

} // namespace

constinit const Format Formats::shapes{
    .name = "merged shapes",
    .noun = "merged shapes for a game",
    .caption = "Merged shapes",
    .extensions = std::span<const Extension>(),
    .sniff = sniffShapes,
    .read = NotALevel{exportedShapes},
    .writers = shapesWriters,
};

} // namespace graze::core
