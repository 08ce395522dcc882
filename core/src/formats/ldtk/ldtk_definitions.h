#pragma once

#include "formats/import/node.h"

#include <map>

namespace graze::core {

inline constexpr std::int64_t mostLdtkId = (1LL << 31) - 1;

/// -1 if it is absent.
[[nodiscard]] inline std::int64_t uidOf(const Node& node, std::string_view key) {
    return node.whole(key, -1, -1, mostLdtkId);
}

[[nodiscard]] std::vector<std::string> tagsOf(const Node& node, std::string_view key);

/// What a project defines for all its levels, by uid.
struct LdtkDefinitions {
    struct Value {
        std::string name;
        std::vector<std::string> groups; ///< None or one.
    };
    struct Entity {
        std::string name;
        std::vector<std::string> tags;
        Node node;
    };
    struct LayerKind {
        std::string name;
        std::map<std::int64_t, Value> values;
        bool hasParallax = false;
    };
    struct Tileset {
        std::string image;
        double grid = 0; // px
        std::map<std::int64_t, std::vector<std::string>> tags;
    };

    std::map<std::int64_t, LayerKind> layers;
    std::map<std::int64_t, Tileset> tilesets;
    std::map<std::int64_t, Entity> entities;

    void read(const Node& defs);
};

} // namespace graze::core
