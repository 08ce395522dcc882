#pragma once

#include "level/object_index.h"
#include "model/frame.h"

namespace graze::core {

/// Which pairs do not meet because one `ignores` a tag of the other. It costs what the ignoring objects cost.
class TagFilter {
public:
    /// Lets every pair meet.
    TagFilter() = default;

    /// `scene` outlives it.
    TagFilter(const Scene& scene, const ObjectIndex& objects);

    [[nodiscard]] bool keepsApart(int object, const Thing& other) const {
        return !m_ignorers.empty() &&
               (ignores(object, other) || (other.isObject() && ignores(other.index, Thing::object(object))));
    }

private:
    struct Ignorer {
        int object = 0;
        std::vector<std::string_view> tags; ///< Sorted.
    };

    [[nodiscard]] bool ignores(int object, const Thing& other) const;

    const Scene* m_scene = nullptr;
    std::vector<Ignorer> m_ignorers; ///< In scene order.
    std::map<Glyph, std::string> m_tileNames;
};

} // namespace graze::core
