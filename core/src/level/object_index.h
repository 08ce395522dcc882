#pragma once

#include "geometry/hull.h"
#include "model/object_list.h"

namespace graze::core {

/// The hull of every object, and a tree of those that have no motion. After an edit it prepares only the blocks of
/// objects that changed: they go into a small second tree, until that has grown enough to be worth a new first one.
class ObjectIndex {
public:
    ObjectIndex(const ObjectList& objects, const ObjectIndex* previous);

    [[nodiscard]] const Hull& hullOf(int object) const;

    /// Calls `visit(index, object, hull)` for each object without a motion whose box meets `region`, in no order.
    template <class Visit>
    void forStill(const Box& region, Visit&& visit) const {
        const auto found = [&](int block, std::uint32_t id) {
            const Prepared& prepared = *m_blocks[block];
            const std::uint32_t slot = id % slotsPerBlock;
            visit(m_objects.startOfBlock(block) + static_cast<int>(slot), (*prepared.objects)[slot],
                  prepared.hulls[slot]);
        };
        m_base->tree.query(region, [&](std::uint32_t id) {
            if (const int block = m_blockOfBaseBlock[id / slotsPerBlock]; block >= 0) {
                found(block, id);
            }
        });
        m_recent.query(region, [&](std::uint32_t id) { found(static_cast<int>(id / slotsPerBlock), id); });
    }

    /// Calls `visit(index, object)`, in order, for each object that moves, opens or ignores something.
    template <class Visit>
    void forActors(Visit&& visit) const {
        for (std::size_t block = 0; block < m_blocks.size(); ++block) {
            for (const int slot : m_blocks[block]->actors) {
                visit(m_objects.startOfBlock(block) + slot, (*m_blocks[block]->objects)[slot]);
            }
        }
    }

private:
    static constexpr std::uint32_t slotsPerBlock = ObjectList::largestBlock;

    struct Prepared {
        explicit Prepared(ObjectList::Block block);

        ObjectList::Block objects;
        std::vector<Hull> hulls;
        std::vector<int> actors;
    };
    using PreparedList = std::vector<std::shared_ptr<const Prepared>>;

    struct Base {
        PreparedList blocks;
        BoxTree tree;
    };

    void prepareBlocks(const ObjectIndex* previous);
    [[nodiscard]] std::vector<int> adoptBase(std::shared_ptr<const Base> base);
    [[nodiscard]] BoxTree treeOf(std::span<const int> blocks) const;

    ObjectList m_objects;
    PreparedList m_blocks;
    std::shared_ptr<const Base> m_base;
    std::vector<int> m_blockOfBaseBlock; ///< -1 for one that has been edited or removed since.
    BoxTree m_recent;
};

} // namespace graze::core
