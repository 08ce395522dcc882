#include "level/object_index.h"

#include <map>
#include <numeric>

namespace graze::core {

ObjectIndex::Prepared::Prepared(ObjectList::Block block) : objects(std::move(block)) {
    hulls.reserve(objects->size());
    for (const Object& object : *objects) {
        if (object.isActor()) {
            actors.push_back(static_cast<int>(hulls.size()));
        }
        // Nothing meets or draws an invisible marker, and a trace leaves thousands behind.
        if (!object.isBody() && (object.visible || !object.isMarker())) {
            still.push_back(static_cast<std::uint8_t>(hulls.size()));
        }
        Shape shape = object.shape;
        if (isMover(kindOf(object.motion))) {
            shape.angle = 0; // On players and bouncers it is only drawn.
        }
        hulls.emplace_back(shape);
    }
}

ObjectIndex::ObjectIndex(ObjectList objects, const ObjectIndex* previous) : m_objects(std::move(objects)) {
    if (previous != nullptr) {
        m_blocks = previous->m_blocks;
        m_actorBlocks = previous->m_actorBlocks;
        m_recentBlocks = previous->m_recentBlocks;
        m_base = previous->m_base;
        m_blockOfBaseBlock = previous->m_blockOfBaseBlock;
        m_recentWork = previous->m_recentWork;
    }
    const ObjectList none;
    replaceBlocks(m_objects.blocksUnlike(previous != nullptr ? previous->m_objects : none));
    plantTrees();
}

void ObjectIndex::replaceBlocks(std::span<const std::size_t> changed) {
    std::map<const std::vector<Object>*, Entry> displaced; // An insertion shifts the blocks after it.
    for (const std::size_t block : std::span(changed.begin(), std::ranges::lower_bound(changed, m_blocks.size()))) {
        const Entry& old = displaced[&*m_blocks[block].prepared->objects] = m_blocks[block];
        if (old.baseBlock >= 0) {
            m_blockOfBaseBlock.edit(old.baseBlock) = -1;
        }
    }
    for (std::vector<std::size_t>* list : {&m_actorBlocks, &m_recentBlocks}) {
        std::erase_if(*list, [&](std::size_t block) { return std::ranges::binary_search(changed, block); });
    }
    const std::size_t count = m_objects.blocks().size();
    while (m_blocks.size() != count) {
        m_blocks.size() < count ? m_blocks.append({}) : m_blocks.dropLast();
    }
    for (const std::size_t block : std::span(changed.begin(), std::ranges::lower_bound(changed, count))) {
        const auto known = displaced.find(&*m_objects.blocks()[block]);
        const Entry& entry = m_blocks.edit(block) =
            known != displaced.end() ? known->second : Entry{std::make_shared<Prepared>(m_objects.blocks()[block])};
        if (entry.baseBlock >= 0) {
            m_blockOfBaseBlock.edit(entry.baseBlock) = static_cast<int>(block);
        } else if (!entry.prepared->still.empty()) {
            m_recentBlocks.push_back(block);
        }
        if (!entry.prepared->actors.empty()) {
            m_actorBlocks.push_back(block);
        }
    }
    std::ranges::sort(m_actorBlocks);
}

void ObjectIndex::plantTrees() {
    std::size_t recent = 0;
    for (const std::size_t block : m_recentBlocks) {
        recent += m_blocks[block].prepared->still.size();
    }
    m_recentWork += recent;
    if (4 * recent <= m_base->size() + m_blocks.size() && m_recentWork <= 4 * (m_base->size() + m_blocks.size())) {
        m_recent = treeOf(m_recentBlocks);
        return;
    }
    std::vector<std::size_t> all(m_blocks.size());
    std::iota(all.begin(), all.end(), 0);
    m_blockOfBaseBlock = {};
    for (const std::size_t block : all) {
        m_blocks.edit(block).baseBlock = static_cast<int>(block);
        m_blockOfBaseBlock.append(static_cast<int>(block));
    }
    m_base = std::make_shared<BoxTree>(treeOf(all));
    m_recentBlocks.clear();
    m_recentWork = 0;
}

BoxTree ObjectIndex::treeOf(std::span<const std::size_t> blocks) const {
    std::vector<BoxTree::Item> items;
    for (const std::size_t block : blocks) {
        const Prepared& prepared = *m_blocks[block].prepared;
        for (const std::uint8_t slot : prepared.still) {
            items.push_back({prepared.hulls[slot].bounds().movedBy((*prepared.objects)[slot].shape.at),
                             static_cast<std::uint32_t>(block * slotsPerBlock + slot)});
        }
    }
    return BoxTree(std::move(items));
}

const Hull& ObjectIndex::hullOf(int object) const {
    const std::size_t block = m_objects.blockOf(object);
    return m_blocks[block].prepared->hulls[object - m_objects.startOfBlock(block)];
}

} // namespace graze::core
