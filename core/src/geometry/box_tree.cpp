#include "geometry/box_tree.h"

#include <utility>

namespace graze::core {
namespace {

using Items = std::span<BoxTree::Item>;

/// So few are left in their order.
constexpr std::size_t mostUnsorted = 6;

/// Across the axis on which their centres spread most.
std::pair<Items, Items> halvesOf(Items items) {
    const std::size_t half = items.size() / 2;
    if (items.size() > mostUnsorted) {
        Box centres;
        for (const BoxTree::Item& item : items) {
            centres = centres.joined(Box::at(item.box.centre()));
        }
        const Vec2 axis = centres.size().x >= centres.size().y ? rightward : downward;
        std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const BoxTree::Item& item) { return dot(item.box.centre(), axis); });
    }
    return {items.first(half), items.subspan(half)};
}

/// Some are empty if there are fewer than four.
std::array<Items, 4> quartersOf(Items items) {
    if (items.size() > 4 && items.size() <= mostUnsorted) {
        return {items.subspan(0, 1), items.subspan(1, 1), items.subspan(2, 1), items.subspan(3)};
    }
    const auto [front, back] = halvesOf(items);
    const auto [first, second] = halvesOf(front);
    const auto [third, fourth] = halvesOf(back);
    return {first, second, third, fourth};
}

} // namespace

BoxTree::BoxTree(std::vector<Item> items) : m_size(items.size()) {
    if (!items.empty()) {
        m_bounds = build(items);
    }
}

Box BoxTree::build(std::span<Item> items) {
    const std::size_t self = m_nodes.size();
    m_nodes.emplace_back();
    Node node;
    Box bounds;
    const std::array<Items, Node::width> parts = quartersOf(items);
    for (unsigned slot = 0; slot < Node::width; ++slot) {
        const Items part = parts[slot];
        if (part.empty()) {
            continue;
        }
        const bool isItem = part.size() == 1;
        node.children[slot] = isItem ? part.front().id : static_cast<std::uint32_t>(m_nodes.size());
        node.boxes[slot] = isItem ? part.front().box : build(part);
        node.used |= 1U << slot;
        node.items |= static_cast<unsigned>(isItem) << slot;
        bounds = bounds.joined(node.boxes[slot]);
    }
    m_nodes[self] = node;
    return bounds;
}

} // namespace graze::core
