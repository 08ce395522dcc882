#pragma once

#include "model/frame.h"

namespace graze::core {

/// Which pairs do not meet because one `ignores` a tag of the other. Tags are numbered, so a tick compares no strings.
class TagFilter {
public:
    /// Lets every pair meet.
    TagFilter() = default;
    explicit TagFilter(const Scene& scene);

    [[nodiscard]] bool keepsApart(int object, const Thing& other) const {
        return !m_objects.empty() && eitherIgnores(object, other);
    }

private:
    using Tags = std::vector<int>; ///< Only those that something ignores.

    struct Labels {
        Tags tags;
        Tags ignores;
    };

    [[nodiscard]] bool eitherIgnores(int object, const Thing& other) const;

    std::vector<Labels> m_objects;
    std::vector<Tags> m_layers;
    std::map<Glyph, Tags> m_tileTypes;
    Tags m_bounds;
};

} // namespace graze::core
