#include "model/index_set.h"

#include <algorithm>

namespace graze::core {

bool IndexSet::contains(int index) const {
    return (std::ranges::upper_bound(m_limits, index) - m_limits.begin()) % 2 == 1;
}

void IndexSet::set(int index, bool isIn) {
    if (contains(index) == isIn) {
        return;
    }
    for (const int limit : {index, index + 1}) { // Each either becomes a limit or stops being one.
        const auto place = std::ranges::lower_bound(m_limits, limit);
        place != m_limits.end() && *place == limit ? m_limits.erase(place) : m_limits.insert(place, limit);
    }
}

std::vector<int> IndexSet::list() const {
    std::vector<int> indices;
    for (std::size_t run = 0; run < m_limits.size(); run += 2) {
        for (int index = m_limits[run]; index < m_limits[run + 1]; ++index) {
            indices.push_back(index);
        }
    }
    return indices;
}

} // namespace graze::core
