#include "geometry/box_tree.h"

#include <utility>

namespace graze::core {

BoxTree::BoxTree(std::vector<Item> items) : m_items(std::move(items)) {
    if (!m_items.empty()) {
        build(0, static_cast<std::uint32_t>(m_items.size()));
    }
}

void BoxTree::build(std::uint32_t first, std::uint32_t count) {
    constexpr std::uint32_t leafSize = 6;
    const std::span<Item> items = std::span(m_items).subspan(first, count);
    Box bounds;
    Box centres;
    for (const Item& item : items) {
        bounds = bounds.joined(item.box);
        centres = centres.joined(Box::at(item.box.centre()));
    }
    const std::size_t self = m_nodes.size();
    m_nodes.push_back({bounds, 0, first, count <= leafSize ? count : 0});
    if (count > leafSize) {
        const Vec2 axis = centres.size().x >= centres.size().y ? rightward : downward;
        const std::uint32_t half = count / 2;
        std::nth_element(items.begin(), items.begin() + half, items.end(), [axis](const Item& a, const Item& b) {
            return dot(a.box.centre(), axis) < dot(b.box.centre(), axis);
        });
        build(first, half);
        build(first + half, count - half);
    }
    m_nodes[self].next = static_cast<std::uint32_t>(m_nodes.size());
}

} // namespace graze::core
