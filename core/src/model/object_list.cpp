#include "model/object_list.h"

#include "geometry/assert.h"
#include <iterator>
#include <tuple>

namespace graze::core {
namespace {

constexpr std::hash<std::string_view> hashOf{};

} // namespace

std::size_t ObjectList::blockOf(int index) const {
    GRAZE_ASSERT(index >= 0 && index < size());
    const std::vector<int>& starts = *m_starts;
    // A list that was only appended to ends in blocks of one size, and needs no search.
    if (const int last = static_cast<int>(starts.size()) - 1; last > 0 && index < starts[last]) {
        const int guess = last - 1 - (starts[last] - 1 - index) / (starts[last] - starts[last - 1]);
        if (guess >= 0 && starts[guess] <= index && index < starts[guess + 1]) {
            return guess;
        }
        return static_cast<std::size_t>(std::ranges::upper_bound(starts, index) - starts.begin() - 1);
    }
    return starts.size() - 1;
}

const Object& ObjectList::operator[](int index) const {
    const std::size_t block = blockOf(index);
    return (*m_blocks[block])[index - startOfBlock(block)];
}

Object& ObjectList::edit(int index) {
    const std::size_t block = blockOf(index);
    return m_blocks.edit(block).edit()[index - startOfBlock(block)];
}

std::optional<int> ObjectList::find(std::string_view id) const {
    for (std::size_t block = 0; block < m_blocks.size(); ++block) {
        const std::vector<Object>& objects = *m_blocks[block];
        if (const auto found = std::ranges::find(objects, id, &Object::id); found != objects.end()) {
            return startOfBlock(block) + static_cast<int>(found - objects.begin());
        }
    }
    return std::nullopt;
}

void ObjectList::append(Object object, std::size_t blockSize) {
    if (m_size == 0 || m_blocks[m_blocks.size() - 1]->size() >= blockSize) {
        m_blocks.append({});
        m_starts.edit().push_back(m_size);
    }
    m_blocks.edit(m_blocks.size() - 1).edit().push_back(std::move(object));
    ++m_size;
}

void ObjectList::insert(int index, Object object) {
    if (index == size()) {
        append(std::move(object));
        return;
    }
    const std::size_t block = blockOf(index);
    std::vector<Object>& objects = m_blocks.edit(block).edit();
    objects.insert(objects.begin() + (index - startOfBlock(block)), std::move(object));
    if (objects.size() >= largestBlock) {
        Block second;
        second.edit().assign(std::move_iterator(objects.begin() + largestBlock / 2), std::move_iterator(objects.end()));
        objects.resize(largestBlock / 2);
        m_blocks.insert(block + 1, std::move(second));
    }
    recount(block);
}

void ObjectList::erase(int index) {
    const std::size_t block = blockOf(index);
    std::vector<Object>& objects = m_blocks.edit(block).edit();
    objects.erase(objects.begin() + (index - startOfBlock(block)));
    if (objects.empty()) {
        m_blocks.erase(block);
    }
    recount(block);
}

void ObjectList::recount(std::size_t fromBlock) {
    std::vector<int>& starts = m_starts.edit();
    m_size = starts[fromBlock];
    starts.resize(m_blocks.size());
    for (std::size_t block = fromBlock; block < m_blocks.size(); ++block) {
        starts[block] = m_size;
        m_size += static_cast<int>(m_blocks[block]->size());
    }
}

std::vector<std::size_t> ObjectList::blocksUnlike(const ObjectList& other) const {
    return m_blocks.differencesFrom(other.m_blocks, [](const Block& a, const Block& b) { return &*a == &*b; });
}

bool operator==(const ObjectList& a, const ObjectList& b) {
    if (a.m_starts == b.m_starts) {
        return a.m_blocks == b.m_blocks;
    }
    bool same = a.size() == b.size();
    for (int index = 0; same && index < a.size(); ++index) {
        same = a[index] == b[index];
    }
    return same;
}

// Ids are sorted by their hash first, so that sorting hardly visits them: they lie far apart in memory.
// No result depends on that order.

IdIndex::IdIndex(const ObjectList& objects) {
    std::vector<std::tuple<std::size_t, std::string_view, int>> hashed;
    hashed.reserve(objects.size());
    objects.forEach([&](int index, const Object& object) { hashed.emplace_back(hashOf(object.id), object.id, index); });
    std::ranges::sort(hashed);
    m_sorted.reserve(hashed.size());
    for (const auto& [hash, id, index] : hashed) {
        m_sorted.emplace_back(id, index);
    }
}

std::optional<int> IdIndex::find(std::string_view id) const {
    const auto found = std::ranges::lower_bound(m_sorted, std::pair(hashOf(id), id), {}, [](const auto& entry) {
        return std::pair(hashOf(entry.first), entry.first);
    });
    return found != m_sorted.end() && found->first == id ? std::optional(found->second) : std::nullopt;
}

std::optional<std::pair<int, int>> IdIndex::findTwins() const {
    std::optional<std::size_t> least;
    for (std::size_t at = 0; at + 1 < m_sorted.size(); ++at) {
        if (m_sorted[at].first == m_sorted[at + 1].first && (!least || m_sorted[at] < m_sorted[*least])) {
            least = at;
        }
    }
    return least ? std::optional(std::pair(m_sorted[*least].second, m_sorted[*least + 1].second)) : std::nullopt;
}

} // namespace graze::core
