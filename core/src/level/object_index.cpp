#include "level/object_index.h"

#include <map>
#include <numeric>

namespace graze::core {

ObjectIndex::Prepared::Prepared(ObjectList::Block block) : objects(std::move(block)) {
    hulls.reserve(objects->size());
    for (const Object& object : *objects) {
        if (object.isBody() || !object.opens.empty() || !object.ignores.empty()) {
            actors.push_back(static_cast<int>(hulls.size()));
        }
        Shape shape = object.shape;
        if (isMover(kindOf(object.motion))) {
            shape.angle = 0; // On players and bouncers it is only drawn.
        }
        hulls.emplace_back(shape);
    }
}

ObjectIndex::ObjectIndex(const ObjectList& objects, const ObjectIndex* previous) : m_objects(objects) {
    prepareBlocks(previous);
    const std::vector<int> recent = adoptBase(previous != nullptr ? previous->m_base : std::make_shared<Base>());
    if (4 * recent.size() <= m_blocks.size()) {
        m_recent = treeOf(recent);
        return;
    }
    m_blockOfBaseBlock.resize(m_blocks.size());
    std::iota(m_blockOfBaseBlock.begin(), m_blockOfBaseBlock.end(), 0);
    m_base = std::make_shared<Base>(Base{m_blocks, treeOf(m_blockOfBaseBlock)});
}

void ObjectIndex::prepareBlocks(const ObjectIndex* previous) {
    std::map<const std::vector<Object>*, std::shared_ptr<const Prepared>> known;
    if (previous != nullptr) {
        for (const auto& prepared : previous->m_blocks) {
            known[&*prepared->objects] = prepared;
        }
    }
    for (const ObjectList::Block& block : m_objects.blocks()) {
        const auto found = known.find(&*block);
        m_blocks.push_back(found != known.end() ? found->second : std::make_shared<Prepared>(block));
    }
}

/// Returns the blocks that `base` does not hold.
std::vector<int> ObjectIndex::adoptBase(std::shared_ptr<const Base> base) {
    m_base = std::move(base);
    std::map<const Prepared*, std::size_t> places;
    for (std::size_t place = 0; place < m_base->blocks.size(); ++place) {
        places[m_base->blocks[place].get()] = place;
    }
    m_blockOfBaseBlock.assign(m_base->blocks.size(), -1);
    std::vector<int> missing;
    for (int block = 0; block < std::ssize(m_blocks); ++block) {
        if (const auto found = places.find(m_blocks[block].get()); found != places.end()) {
            m_blockOfBaseBlock[found->second] = block;
        } else {
            missing.push_back(block);
        }
    }
    return missing;
}

BoxTree ObjectIndex::treeOf(std::span<const int> blocks) const {
    std::vector<BoxTree::Item> items;
    for (const int block : blocks) {
        const Prepared& prepared = *m_blocks[block];
        for (std::uint32_t slot = 0; slot < prepared.hulls.size(); ++slot) {
            // Nothing meets or draws an invisible marker, and a trace leaves thousands behind.
            if (const Object& object = (*prepared.objects)[slot];
                !object.isBody() && (object.visible || !object.isMarker())) {
                items.push_back({prepared.hulls[slot].bounds().movedBy(object.shape.at), block * slotsPerBlock + slot});
            }
        }
    }
    return BoxTree(std::move(items));
}

const Hull& ObjectIndex::hullOf(int object) const {
    const std::size_t block = m_objects.blockOf(object);
    return m_blocks[block]->hulls[object - m_objects.startOfBlock(block)];
}

} // namespace graze::core
