#include "level/tag_filter.h"

namespace graze::core {
namespace {

/// Both are sorted.
bool share(std::span<const int> a, std::span<const int> b) {
    if (a.size() > b.size()) {
        std::swap(a, b);
    }
    return std::ranges::any_of(a, [b](int tag) { return std::ranges::binary_search(b, tag); });
}

} // namespace

TagFilter::TagFilter(const Scene& scene) : m_objects(scene.objects.size()) {
    std::map<std::string_view, int, std::less<>> numbers;
    scene.objects.forEach([&](int index, const Object& object) {
        for (const std::string& tag : object.ignores) {
            m_objects[index].ignores.push_back(
                numbers.try_emplace(tag, static_cast<int>(numbers.size())).first->second);
        }
        std::ranges::sort(m_objects[index].ignores);
    });
    const auto numbered = [&](std::string_view name, std::span<const std::string> more = {}) {
        Tags tags;
        const auto add = [&](std::string_view tag) {
            if (const auto found = numbers.find(tag); found != numbers.end()) {
                tags.push_back(found->second);
            }
        };
        add(name);
        std::ranges::for_each(more, add);
        std::ranges::sort(tags);
        return tags;
    };
    scene.objects.forEach(
        [&](int index, const Object& object) { m_objects[index].tags = numbered(object.id, object.tags); });
    for (const Layer& layer : scene.layers) {
        m_layers.push_back(numbered(layer.id, layer.tags));
    }
    for (const TileType& type : allTileTypes(*scene.tileTypes)) {
        m_tileTypes[type.glyph] = numbered(type.shownName());
    }
    m_bounds = numbered(boundsId);
}

bool TagFilter::eitherIgnores(int object, const Thing& other) const {
    const Labels& own = m_objects[object];
    if (other.isObject()) {
        const Labels& theirs = m_objects[other.index];
        return share(own.ignores, theirs.tags) || share(theirs.ignores, own.tags);
    }
    if (other.isEdge()) {
        return share(own.ignores, m_bounds);
    }
    return share(own.ignores, m_layers[other.index]) || share(own.ignores, m_tileTypes.at(other.glyph));
}

} // namespace graze::core
