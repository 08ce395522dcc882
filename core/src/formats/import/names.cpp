#include "formats/import/names.h"

#include "formats/common/json_writer.h"

namespace graze::core {
namespace {

std::string keyOf(TileType type) {
    type.name = type.shownName();
    TileType defaults;
    std::string key;
    JsonScope(key, "{}").addFields(fieldsOf(type), fieldsOf(defaults));
    return key;
}

/// Letters first, since people read the rows; then the CJK blocks, which have thousands that all print.
Glyph nthGlyph(std::size_t index) {
    constexpr std::u32string_view letters = U"abcdefghijklmnopqrstuwyzABCDEGKMNOPQRSTUVWXYZ";
    constexpr std::size_t ideographs = 0x5200;
    if (index < letters.size()) {
        return letters[index];
    }
    return static_cast<Glyph>(index < ideographs ? 0x4E00 + index : 0x10000 + index);
}

} // namespace

std::string IdPool::take(const std::string& wanted) {
    const auto [entry, isNew] = m_uses.try_emplace(wanted, 1);
    if (isNew) {
        return wanted;
    }
    int& uses = entry->second;
    std::string id;
    do {
        id = wanted + "~" + std::to_string(++uses);
    } while (!m_uses.try_emplace(id, 1).second);
    return id;
}

TileTypePool::TileTypePool(std::vector<TileType>& types) : m_types(types) {
    for (const TileType& type : allTileTypes(types)) {
        m_taken.insert(type.glyph);
        if (!isBuiltInGlyph(type.glyph)) {
            m_known.emplace(keyOf(type), type.glyph);
        }
    }
}

Glyph TileTypePool::glyphFor(TileType type) {
    if (isBuiltInGlyph(type.glyph)) {
        const auto own = std::ranges::find(m_types, type.glyph, &TileType::glyph);
        if (std::ranges::find(m_builtIn, type) == m_builtIn.end()) {
            (own != m_types.end() ? *own : m_types.emplace_back()) = type;
        }
        return type.glyph;
    }
    const auto [known, isNew] = m_known.try_emplace(keyOf(type));
    if (isNew) {
        while (!m_taken.insert(type.glyph).second) {
            type.glyph = nthGlyph(m_next++);
        }
        known->second = m_types.emplace_back(std::move(type)).glyph;
    }
    return known->second;
}

bool isBuiltInGlyph(Glyph glyph) {
    static const std::vector<TileType> builtIn = allTileTypes({});
    return std::ranges::count(builtIn, glyph, &TileType::glyph) > 0;
}

} // namespace graze::core
