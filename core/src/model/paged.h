#pragma once

#include "model/cow.h"

#include <algorithm>
#include <vector>

namespace graze::core {

/// A list whose copies share it page by page, so that a copy and an edit cost a small part of its length.
template <class T>
class Paged {
public:
    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] const T& operator[](std::size_t index) const {
        return (*m_pages[index / pageSize])[index % pageSize];
    }
    T& edit(std::size_t index) { return m_pages[index / pageSize].edit()[index % pageSize]; }

    void append(T item) {
        if (m_size++ % pageSize == 0) {
            m_pages.emplace_back();
        }
        m_pages.back().edit().push_back(std::move(item));
    }

    void dropLast() { --m_size % pageSize == 0 ? m_pages.pop_back() : m_pages.back().edit().pop_back(); }

    void insert(std::size_t index, T item) {
        for (; index < m_size; ++index) {
            std::swap(item, edit(index));
        }
        append(std::move(item));
    }

    void erase(std::size_t index) {
        for (; index + 1 < m_size; ++index) {
            edit(index) = (*this)[index + 1];
        }
        dropLast();
    }

    /// The places, in order, that only one of the lists has, or where their items are not `same`. Shared pages are not
    /// looked at.
    template <class Same>
    [[nodiscard]] std::vector<std::size_t> differencesFrom(const Paged& other, Same same) const {
        std::vector<std::size_t> places;
        const std::size_t both = std::min(m_size, other.m_size);
        for (std::size_t at = 0; at < std::max(m_size, other.m_size); ++at) {
            if (at < both && &*m_pages[at / pageSize] == &*other.m_pages[at / pageSize]) {
                at += pageSize - 1;
            } else if (at >= both || !same((*this)[at], other[at])) {
                places.push_back(at);
            }
        }
        return places;
    }

    friend bool operator==(const Paged&, const Paged&) = default;

private:
    static constexpr std::size_t pageSize = 64;

    std::vector<Cow<std::vector<T>>> m_pages;
    std::size_t m_size = 0;
};

} // namespace graze::core
