#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

// Small LDtk projects, written with ' for ".

namespace graze::testing {

inline std::string ldtkEntity(const std::string& name, const std::string& id, int x, const std::string& more = {}) {
    return fmt::format("{{'__identifier': '{}', 'iid': '{}', 'px': [{}, 0], 'width': 16, 'height': 16, {}}}", name, id,
                       x, more);
}

/// Of 4 × 2 cells of 16 px, with `floor` in the lower row.
inline std::string ldtkLevel(const std::string& name, const std::vector<std::string>& entities,
                             const std::string& floor = "1, 1, 1, 1", int depth = 0) {
    return fmt::format("{{'identifier': '{}', 'worldDepth': {}, 'pxWid': 64, 'pxHei': 32, 'layerInstances': ["
                       "{{'__type': 'Entities', '__gridSize': 16, 'entityInstances': [{}]}},"
                       "{{'__identifier': 'Main', '__type': 'IntGrid', '__gridSize': 16, '__cWid': 4, '__cHei': 2, "
                       "'layerDefUid': 1, 'intGridCsv': [0, 0, 0, 0, {}]}}]}}",
                       name, depth, fmt::join(entities, ", "), floor);
}

/// `values` are the members of the IntGrid layer's definition that name its values.
inline std::string ldtkProject(const std::vector<std::string>& levels, const std::string& values = {}) {
    return fmt::format("{{'defs': {{'layers': [{{'uid': 1, '__type': 'IntGrid', {}}}]}}, 'levels': [{}]}}", values,
                       fmt::join(levels, ", "));
}

} // namespace graze::testing
