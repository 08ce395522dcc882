#pragma once

#include "geometry/hull.h"
#include "model/object_list.h"

namespace graze::core {

/// The hull of every object, and a tree of those that have no motion. After an edit it prepares only the blocks of
/// objects that changed: they go into a small second tree, until making that has cost enough to be worth a new first
/// one. So an edit costs next to nothing for the objects that it leaves alone.
class ObjectIndex {
public:
    ObjectIndex(ObjectList objects, const ObjectIndex* previous);

    [[nodiscard]] const Hull& hullOf(int object) const;

    /// Round all that `forStill` could find.
    [[nodiscard]] Box stillBounds() const { return m_base->bounds().joined(m_recent.bounds()); }

    /// Calls `visit(index, object, hull)` for each object without a motion whose box meets `region`, in no order.
    template <class Visit>
    void forStill(const Box& region, Visit&& visit) const {
        const auto found = [&](std::size_t block, std::uint32_t id) {
            const Prepared& prepared = *m_blocks[block].prepared;
            const std::uint32_t slot = id % slotsPerBlock;
            visit(m_objects.startOfBlock(block) + static_cast<int>(slot), (*prepared.objects)[slot],
                  prepared.hulls[slot]);
        };
        m_base->query(region, [&](std::uint32_t id) {
            if (const int block = m_blockOfBaseBlock[id / slotsPerBlock]; block >= 0) {
                found(block, id);
            }
        });
        m_recent.query(region, [&](std::uint32_t id) { found(id / slotsPerBlock, id); });
    }

    /// Calls `visit(index, object)`, in order, for each object that `isActor`.
    template <class Visit>
    void forActors(Visit&& visit) const {
        for (const std::size_t block : m_actorBlocks) {
            const Prepared& prepared = *m_blocks[block].prepared;
            for (const int slot : prepared.actors) {
                visit(m_objects.startOfBlock(block) + slot, (*prepared.objects)[slot]);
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
        std::vector<std::uint8_t> still; ///< The slots that belong in a tree.
    };

    struct Entry {
        std::shared_ptr<const Prepared> prepared;
        int baseBlock = -1; ///< Under which the first tree has it, if it does.
    };

    /// `changed` are the places of the blocks that are not as `m_blocks` has them.
    void replaceBlocks(std::span<const std::size_t> changed);
    void plantTrees();
    [[nodiscard]] BoxTree treeOf(std::span<const std::size_t> blocks) const;

    ObjectList m_objects;
    Paged<Entry> m_blocks;
    std::vector<std::size_t> m_actorBlocks;  ///< In order.
    std::vector<std::size_t> m_recentBlocks; ///< Those with still objects that the first tree does not have.
    std::shared_ptr<const BoxTree> m_base = std::make_shared<BoxTree>();
    Paged<int> m_blockOfBaseBlock; ///< -1 for one that has been edited or removed since.
    BoxTree m_recent;
    std::size_t m_recentWork = 0; ///< Objects put into second trees since the first was made.
};

} // namespace graze::core
