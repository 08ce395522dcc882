#pragma once

#include "geometry/box.h"

#include <cstdint>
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

    [[nodiscard]] std::size_t size() const { return m_items.size(); }
    [[nodiscard]] Box bounds() const { return m_nodes.empty() ? Box{} : m_nodes.front().box; }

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
        for (std::size_t at = 0; at < m_nodes.size();) {
            const Node& node = m_nodes[at];
            if (!meet(node.box, region)) {
                at = node.next;
                continue;
            }
            for (const Item& item : std::span(m_items).subspan(node.first, node.count)) {
                if (meet(item.box, region) && test(item.id)) {
                    return true;
                }
            }
            ++at;
        }
        return false;
    }

private:
    /// Nodes lie in depth-first order, so a walk needs no stack.
    struct Node {
        Box box;
        std::uint32_t next = 0; ///< The first node after all those below this one.
        std::uint32_t first = 0;
        std::uint32_t count = 0; ///< 0 unless it is a leaf.
    };

    void build(std::uint32_t first, std::uint32_t count);

    std::vector<Item> m_items;
    std::vector<Node> m_nodes;
};

} // namespace graze::core
