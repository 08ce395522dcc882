#include "formats/import/rooms.h"

#include "formats/common/json_fields.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// Renumbers a room's tiles and images for the world.
class RoomMover {
public:
    RoomMover(SourceMap& world, SourceMap& room, Vec2 shift)
        : m_world(world), m_firstTile(world.tiles.size()), m_shift(shift) {
        for (SourceImage& image : room.images) {
            m_images.push_back(world.addImage(std::move(image)));
        }
        for (SourceTile& tile : room.tiles) {
            move(tile.picture);
            world.addTile(std::move(tile));
        }
    }

    void move(SourceLayer& layer) {
        layer.offset = layer.offset + m_shift;
        move(layer.picture);
        for (Sheet& sheet : layer.sheets) {
            std::exchange(sheet.cells, {}).forCells(CellRange::all(), [&](Cell cell, Glyph packed) {
                const TileUse use = TileUse::of(packed);
                const Glyph moved = TileUse{use.tile + m_firstTile, use.flips}.packed();
                m_world.addCells(sheet.cells, cell, {&moved, 1});
            });
        }
        for (SourceObject& object : layer.objects) {
            m_world.countObject();
            object.id = layer.level + "/" + object.id;
            object.tile = object.tile ? std::optional(*object.tile + m_firstTile) : std::nullopt;
            object.placement.origin = object.placement.origin + m_shift;
            std::ranges::for_each(object.shapes, [&](Shape& shape) { shape.at = shape.at + m_shift; });
        }
    }

private:
    void move(Picture& picture) const {
        picture.image = picture.image < 0 ? -1 : m_images[static_cast<std::size_t>(picture.image)];
    }

    SourceMap& m_world;
    std::size_t m_firstTile;
    Vec2 m_shift;
    std::vector<int> m_images;
};

} // namespace

SourceMap firstPlayable(std::size_t count, const std::function<SourceMap(std::size_t)>& read,
                        const ImportRequest& request) {
    SourceMap first = read(0);
    if (count == 1 || request.isPlayable(first)) {
        return first;
    }
    for (std::size_t index = 1; index < count; ++index) {
        try {
            if (SourceMap map = read(index); request.isPlayable(map)) {
                return map;
            }
        } catch (const ReadError&) { // A broken level that nobody asked for need not keep the first from opening.
            reachOrStop(request.progress, 0.3);
        }
    }
    return first;
}

std::string noSuchLevel(std::string_view wanted, std::span<const std::string> names, std::string_view whole) {
    constexpr std::size_t mostShown = 30;
    const std::vector<std::string_view> known(names.begin(), names.end());
    return fmt::format("there is no level {}. Did you mean {}? The {} has: {}{}.", inQuotes(wanted),
                       inQuotes(nearestWord(wanted, known)), whole,
                       fmt::join(names.first(std::min(names.size(), mostShown)), ", "),
                       names.size() > mostShown ? " and more" : "");
}

void addRoom(SourceMap& world, SourceMap room, const std::string& name, Vec2 shift) {
    world.copiedBytes += room.copiedBytes;
    world.countCopy(name, {});
    world.cellSize = world.layers.empty() ? room.cellSize : world.cellSize;
    RoomMover mover(world, room, shift);
    for (SourceLayer& layer : room.layers) {
        layer.level = name;
        mover.move(layer);
        world.layers.push_back(std::move(layer));
    }
    std::ranges::move(room.files, std::back_inserter(world.files));
    for (const Problem& note : room.notes.list()) {
        world.notes.add(name + (note.place.empty() ? "" : ": ") + note.place, note.cause);
    }
    if (room.bounds) {
        const Rect area{room.bounds->at + shift, room.bounds->size};
        const Box all = world.bounds ? world.bounds->box().joined(area.box()) : area.box();
        world.bounds = {all.min, all.size()};
        world.rooms.push_back({name, area, room.background});
    }
}

} // namespace graze::core
