#include "level/tag_filter.h"

namespace graze::core {

TagFilter::TagFilter(const Scene& scene, const ObjectIndex& objects) : m_scene(&scene) {
    objects.forActors([&](int index, const Object& object) {
        if (!object.ignores.empty()) {
            m_ignorers.push_back({index, {object.ignores.begin(), object.ignores.end()}});
            std::ranges::sort(m_ignorers.back().tags);
        }
    });
    if (!m_ignorers.empty()) {
        for (const TileType& type : allTileTypes(*scene.tileTypes)) {
            m_tileNames[type.glyph] = type.shownName();
        }
    }
}

bool TagFilter::ignores(int object, const Thing& other) const {
    const auto own = std::ranges::lower_bound(m_ignorers, object, {}, &Ignorer::object);
    if (own == m_ignorers.end() || own->object != object) {
        return false;
    }
    const auto isIgnored = [&](std::string_view tag) { return std::ranges::binary_search(own->tags, tag); };
    const auto isAnyIgnored = [&](const auto& part) {
        return isIgnored(part.id) || std::ranges::any_of(part.tags, isIgnored);
    };
    if (other.isObject()) {
        return isAnyIgnored(m_scene->objects[other.index]);
    }
    if (other.isEdge()) {
        return isIgnored(boundsId);
    }
    return isAnyIgnored(m_scene->layers[other.index]) || isIgnored(m_tileNames.at(other.glyph));
}

} // namespace graze::core
