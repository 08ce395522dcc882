#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace graze::core {

/// Puts `items` into `sorted`, in the order of `isBefore`. `shareOf(item)` runs from 0 to 1 in that order. If it
/// spreads them evenly this takes few comparisons, each of which is a branch that the processor cannot guess.
template <class Item, class ShareOf, class IsBefore>
void bucketSort(const std::vector<Item>& items, std::vector<Item>& sorted, std::vector<std::uint32_t>& starts,
                ShareOf shareOf, IsBefore isBefore) {
    constexpr std::size_t few = 32;
    sorted = items;
    if (items.size() <= few) {
        std::ranges::sort(sorted, isBefore);
        return;
    }
    const auto last = static_cast<double>(4 * items.size());
    const auto bucketOf = [&](const Item& item) {
        return static_cast<std::size_t>(std::clamp(shareOf(item), 0.0, 1.0) * last);
    };
    starts.assign(4 * items.size() + 1, 0);
    for (const Item& item : items) {
        ++starts[bucketOf(item)];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Item& item : items) {
        sorted[starts[bucketOf(item)]++] = item;
    }
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto end = sorted.begin() + starts[bucketOf(*first)];
        if (end - first > 1) {
            std::sort(first, end, isBefore);
        }
        first = end;
    }
}

} // namespace graze::core
