#include "formats/godot/cells.h"

#include "formats/common/base64.h"
#include "model/text.h"

#include <fmt/format.h>

#include <charconv>
#include <set>

namespace graze::core::godot {
namespace {

using Packing = CellLayer::Packing;

/// The numbers of a list as little-endian bytes, `width` for each.
std::string bytesOfList(const Value& data, int width) {
    std::string bytes;
    data.forItems([&](const Value& item) {
        const double number = item.number();
        if (number != std::floor(number) || std::abs(number) >= std::ldexp(1, 8 * width)) {
            item.fail(fmt::format("{} cannot be a part of a cell. Save the scene again from Godot, or restore a copy.",
                                  inQuotes(item.written())));
        }
        const auto bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(number));
        for (int i = 0; i < width; ++i) {
            bytes += static_cast<char>(bits >> (8 * i));
        }
    });
    return bytes;
}

/// Without the version that leads them.
std::string bytesOfLayer(const Value& data) {
    const bool isText = data.written().find('"') != std::string_view::npos;
    const std::vector<Value> items = isText ? data.items() : std::vector<Value>();
    const std::optional<std::string> bytes =
        items.size() == 1 ? fromBase64(items.front().text()) : bytesOfList(data, 1);
    if (!bytes) {
        data.fail("the cells are not valid base64. Save the scene again from Godot, or restore a copy.");
    }
    if (!bytes->empty() && !bytes->starts_with(std::string_view("\0\0", 2))) {
        data.fail("the cells are of a version that Graze does not know. Update Graze.");
    }
    return bytes->empty() ? "" : bytes->substr(2);
}

unsigned flipsOf(unsigned bits) {
    return ((bits & 1U) != 0 ? TileUse::horizontal : 0) | ((bits & 2U) != 0 ? TileUse::vertical : 0) |
           ((bits & 4U) != 0 ? TileUse::diagonal : 0);
}

PlacedCell cellIn(std::string_view bytes, bool isOld) {
    const auto half = [&](std::size_t index) {
        const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0; };
        return byte(2 * index) | byte(2 * index + 1) << 8;
    };
    const auto signedHalf = [&](std::size_t index) { return int{static_cast<std::int16_t>(half(index))}; };
    const Cell at{signedHalf(0), signedHalf(1)};
    if (isOld) {
        return {at,
                {half(2) | (half(3) & 0x1FFF) << 16,
                 {signedHalf(4), signedHalf(5)},
                 0,
                 flipsOf(static_cast<unsigned>(half(3)) >> 13U)}};
    }
    return {at, {half(2), {half(3), half(4)}, half(5) & 0xFFF, flipsOf(static_cast<unsigned>(half(5)) >> 12U)}};
}

} // namespace

int indexAfter(std::string_view key, std::string_view prefix) {
    int index = -1;
    std::from_chars(key.data() + prefix.size(), key.data() + key.size(), index);
    return index;
}

std::vector<CellLayer> cellLayersOf(const SceneNode& node) {
    if (const std::optional<Value> data = node.find("tile_map_data")) {
        return {{{}, *data, Packing::Bytes, flagOf(node, "enabled", true)}};
    }
    if (const std::optional<Value> data = node.find("tile_data")) {
        return {{{}, *data, numberOf(node, "format", 0) >= 1 ? Packing::OldInts : Packing::OldestInts}};
    }
    std::set<int> indices;
    for (const Section* section : node.sections) {
        for (const Pair& property : section->startingWith("layer_")) {
            indices.insert(indexAfter(property.key, "layer_"));
        }
    }
    std::vector<CellLayer> layers;
    for (const int index : indices) {
        const std::string prefix = fmt::format("layer_{}", index);
        if (const std::optional<Value> data = node.find(prefix + "/tile_data")) {
            const std::string name = textOf(node, prefix + "/name");
            layers.push_back({name.empty() && indices.size() > 1 ? prefix : name, *data, Packing::Ints,
                              flagOf(node, prefix + "/enabled", true), numberOf(node, prefix + "/z_index", 0)});
        }
    }
    return layers;
}

void forCellsOf(const CellLayer& layer, const std::function<void(const PlacedCell&)>& visit) {
    constexpr int noSource = 0xFFFF;
    const std::string bytes = layer.packing == Packing::Bytes ? bytesOfLayer(layer.data) : bytesOfList(layer.data, 4);
    const std::size_t size = layer.packing == Packing::OldestInts ? 8 : 12;
    if (bytes.size() % size != 0) {
        layer.data.fail("the data ends within a cell. Save the scene again from Godot, or restore a copy.");
    }
    for (std::size_t at = 0; at < bytes.size(); at += size) {
        if (const PlacedCell cell = cellIn(std::string_view(bytes).substr(at, size), layer.isOld());
            layer.isOld() || cell.tile.source != noSource) {
            visit(cell);
        }
    }
}

} // namespace graze::core::godot
