#pragma once

#include "model/object.h"
#include "model/paged.h"

#include <string_view>

namespace graze::core {

/// A scene's objects in order. They lie in blocks that copies share, and an edit touches one block.
class ObjectList {
public:
    using Block = Cow<std::vector<Object>>;
    static constexpr std::size_t largestBlock = 256; // objects

    [[nodiscard]] int size() const { return m_size; }
    [[nodiscard]] const Object& operator[](int index) const;

    /// Looks through them all: for many look-ups, make an `IdIndex`.
    [[nodiscard]] std::optional<int> find(std::string_view id) const;

    Object& edit(int index);
    void insert(int index, Object object);

    /// Small blocks suit a list whose last objects are edited over and over. The usual leave room to insert.
    void append(Object object, std::size_t blockSize = largestBlock / 2);
    void erase(int index);

    /// Calls `visit(index, object)` in scene order.
    template <class Visit>
    void forEach(Visit&& visit) const {
        int index = 0;
        for (std::size_t block = 0; block < m_blocks.size(); ++block) {
            for (const Object& object : *m_blocks[block]) {
                visit(index++, object);
            }
        }
    }

    [[nodiscard]] const Paged<Block>& blocks() const { return m_blocks; }
    [[nodiscard]] int startOfBlock(std::size_t block) const { return (*m_starts)[block]; }
    [[nodiscard]] std::size_t blockOf(int index) const;

    /// The places of the blocks that it does not share with `other`, or that only one of them has.
    [[nodiscard]] std::vector<std::size_t> blocksUnlike(const ObjectList& other) const;

    friend bool operator==(const ObjectList& a, const ObjectList& b);

private:
    void recount(std::size_t fromBlock);

    Paged<Block> m_blocks;          ///< None is empty.
    Cow<std::vector<int>> m_starts; ///< Of each block.
    int m_size = 0;
};

/// Finds objects by id. It lives no longer than the list, which stays unedited meanwhile.
class IdIndex {
public:
    explicit IdIndex(const ObjectList& objects);

    [[nodiscard]] std::optional<int> find(std::string_view id) const;

    /// The indices of two objects that share an id, in order.
    [[nodiscard]] std::optional<std::pair<int, int>> findTwins() const;

private:
    std::vector<std::pair<std::string_view, int>> m_sorted;
};

} // namespace graze::core
