#pragma once

#include "geometry/box.h"

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace graze::core {

/// A fixed tree of boxes. Its cost follows their number, however large or far apart they are.
class BoxTree {
public:
    struct Item {
        Box box;
        std::uint32_t id = 0;
    };

    BoxTree() = default;
    explicit BoxTree(std::vector<Item> items);

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] Box bounds() const { return m_bounds; }

    /// Calls `visit(id)` for every box that meets `region`, in no meaningful order.
    template <class Visit>
    void query(const Box& region, Visit&& visit) const {
        any(region, [&](std::uint32_t id) {
            visit(id);
            return false;
        });
    }

    /// The same, until `test(id)` holds. Says whether it did.
    template <class Test>
    bool any(const Box& region, Test&& test) const {
        return m_size > 0 && anyBelow(m_nodes.front(), region, test);
    }

private:
    /// Four boxes are tested at once, so a walk has half the branches to guess that it has in a binary tree.
    struct Node {
        static constexpr unsigned width = 4;

        std::array<Box, width> boxes;
        std::array<std::uint32_t, width> children{}; ///< An item's id, or a node's index.
        unsigned used = 0;                           ///< A bit for each child.
        unsigned items = 0;                          ///< A bit for each that is an item.
    };

    template <class Test>
    bool anyBelow(const Node& node, const Box& region, Test& test) const {
        unsigned met = 0;
        for (unsigned slot = 0; slot < Node::width; ++slot) {
            met |= static_cast<unsigned>(meet(node.boxes[slot], region)) << slot;
        }
        for (met &= node.used; met != 0; met &= met - 1) {
            const auto slot = static_cast<unsigned>(std::countr_zero(met));
            const std::uint32_t child = node.children[slot];
            if ((node.items >> slot & 1U) != 0 ? test(child) : anyBelow(m_nodes[child], region, test)) {
                return true;
            }
        }
        return false;
    }

    /// Adds the node of `items` and all below it, and returns their bounds.
    Box build(std::span<Item> items);

    std::vector<Node> m_nodes;
    Box m_bounds;
    std::size_t m_size = 0;
};

} // namespace graze::core
