#include "formats/import/source_map.h"

#include "formats/common/json_fields.h"
#include "model/limits.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

std::size_t bytesOf(std::span<const Property> properties) {
    std::size_t bytes = 0;
    for (const Property& property : properties) {
        bytes += sizeof(Property) + property.name.size() + property.text.size() + property.className.size() +
                 bytesOf(property.members);
    }
    return bytes;
}

} // namespace

const Property* Traits::find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(properties, name, std::less<>(), &Property::name);
    return found != properties.end() && found->name == name ? &*found : nullptr;
}

void overlay(std::vector<Property>& properties, std::vector<Property> more) {
    properties.insert(properties.begin(), std::make_move_iterator(more.rbegin()), std::make_move_iterator(more.rend()));
    std::ranges::stable_sort(properties, {}, &Property::name);
    const auto sameName = [](const Property& a, const Property& b) { return a.name == b.name; };
    properties.erase(std::unique(properties.begin(), properties.end(), sameName), properties.end());
}

std::string SourceLayer::path() const {
    std::string text = level.empty() ? "" : level + "/";
    for (const Label& label : labels) {
        text += label.name + (&label == &labels.back() ? "" : "/");
    }
    return text;
}

void Notes::add(std::string_view place, std::string_view cause) {
    constexpr std::size_t most = 100;
    if (m_notes.size() >= most) {
        cause = "there are more warnings than are listed.";
    }
    const auto found = std::ranges::find_if(m_notes, [&](const auto& note) { return note.first.cause == cause; });
    if (found != m_notes.end()) {
        ++found->second;
    } else {
        m_notes.emplace_back(Problem{std::string(place), std::string(cause)}, 0);
    }
}

void Notes::addOnce(std::string_view place, std::string_view cause) {
    if (std::ranges::none_of(m_notes, [&](const auto& note) { return note.first.cause == cause; })) {
        add(place, cause);
    }
}

std::vector<Problem> Notes::list() const {
    std::vector<Problem> all;
    all.reserve(m_notes.size());
    for (const auto& [note, more] : m_notes) {
        all.push_back({more > 0 ? fmt::format("{} and {} more", note.place, more) : note.place, note.cause});
    }
    return all;
}

std::size_t SourceMap::addTile(SourceTile tile) {
    if (tiles.size() >= limits::objects) {
        throw ReadError({{}, "there are more kinds of cell than the limit of 1,000,000. Split the level."});
    }
    tiles.push_back(std::move(tile));
    return tiles.size() - 1;
}

void SourceMap::checkRoomForCells(std::size_t more) const {
    if (cellCount + more > limits::cells) {
        throw ReadError({{}, "there are more filled cells than the limit of 64 million. Split the level."});
    }
}

void SourceMap::addCells(TileGrid& cells, Cell first, std::u32string_view uses) {
    const std::size_t before = cells.filled();
    cells.overlayRow(first, uses);
    cellCount += cells.filled() - before;
    checkRoomForCells(0);
}

void SourceMap::countObject() {
    if (++objectCount > limits::objects) {
        throw ReadError({{}, "there are more objects than the limit of 1,000,000. Split the level."});
    }
}

void SourceMap::countCopy(std::string_view name, const Traits& traits, std::size_t points) {
    copiedBytes += name.size() + points * sizeof(Vec2) + bytesOf(traits.properties);
    for (const std::vector<std::string>* names : {&traits.classes, &traits.groups}) {
        for (const std::string& own : *names) {
            copiedBytes += own.size();
        }
    }
    if (copiedBytes > limits::fileBytes) {
        throw ReadError({{},
                         "with its templates, tiles, groups and classes written out wherever they are used, the level "
                         "is past the limit of 256 MiB. Simplify them, or split the level."});
    }
}

void SourceMap::takeCensus() {
    for (std::vector<SourceLayer>* list : {&layers, &definitions}) {
        for (SourceLayer& layer : *list) {
            layer.census.clear();
            auto last = layer.census.end();
            for (const Sheet& sheet : layer.sheets) {
                sheet.cells.forCells(CellRange::all(), [&](Cell, Glyph packed) {
                    const std::size_t tile = TileUse::of(packed).tile;
                    last =
                        last != layer.census.end() && last->first == tile ? last : layer.census.try_emplace(tile).first;
                    ++last->second;
                });
            }
        }
    }
}

int SourceMap::addImage(SourceImage image) {
    const auto [entry, isNew] = imageIndices.try_emplace(image, static_cast<int>(images.size()));
    if (isNew) {
        images.push_back(std::move(image));
    }
    return entry->second;
}

} // namespace graze::core
