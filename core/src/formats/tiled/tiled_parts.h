#pragma once

#include "formats/import/node.h"
#include "formats/import/source_map.h"

#include <unordered_map>

namespace graze::core {

/// An object as its file and its template give it, before it is placed.
struct TiledObject {
    enum class Form : std::uint8_t { Rect, Ellipse, Capsule, Point, Polygon, Polyline, Text };

    std::string name;
    Traits traits;
    Form form = Form::Rect;
    Vec2 at;
    Vec2 size;
    double rotation = 0;
    std::vector<Vec2> points;
    Glyph use = emptyGlyph; ///< A packed `TileUse`.
    bool visible = true;

    /// Of one that is no tile and no text.
    [[nodiscard]] Shape shape() const;
    [[nodiscard]] bool isOval() const { return form == Form::Ellipse && size.x != size.y; }
};

/// A map's tilesets and templates. Each file is read once, and a tile only when something uses it.
class TiledParts {
public:
    TiledParts(const Node& root, SourceMap& map);

    /// The packed `TileUse` of one of the map's gids, or none for an empty cell.
    [[nodiscard]] Glyph useOf(std::uint32_t gid);

    [[nodiscard]] TiledObject readObject(const Node& node) { return readObject(node, m_ownTilesets); }

private:
    struct Tileset {
        Node node;
        SourceTile common; ///< What all its tiles share.
        std::uint32_t firstGid = 0;
        std::int64_t columns = 0;
        Vec2 margin;
        Vec2 spacing;
        std::map<std::uint32_t, Node> entries;
        std::map<std::uint32_t, Node> oldProperties;
        std::map<std::uint32_t, std::size_t> tiles; ///< Their places in the map's list.
    };
    using Tilesets = std::map<std::uint32_t, Tileset*>; ///< By first gid.

    Tilesets readTilesets(const Node& owner);
    Tileset& tilesetOf(const Node& node);
    Tileset& addTileset(const Node& node);
    Glyph useOf(std::uint32_t gid, const Tilesets& tilesets);
    Picture measuredImage(const Node& owner, bool sizeMatters);
    SourceTile readTile(const Tileset& tileset, std::uint32_t id);
    void readTileShapes(const Node& group, SourceTile& tile);
    TiledObject readObject(const Node& node, const Tilesets& tilesets);
    const TiledObject& templateOf(const Node& node);

    /// Calls `read` with the root of the file that `from` refers to, unless that closes a circle.
    void follow(const Node& from, const std::filesystem::path& path, std::string_view what, const Node::Visit& read);

    SourceMap& m_map;
    std::vector<std::unique_ptr<SourceFile>> m_files;
    std::vector<std::filesystem::path> m_followed;
    std::vector<std::unique_ptr<Tileset>> m_tilesets;
    std::map<std::filesystem::path, Tileset*> m_tilesetFiles;
    std::map<std::filesystem::path, TiledObject> m_templates;
    Tilesets m_ownTilesets;
    std::unordered_map<std::uint32_t, Glyph> m_uses;
};

/// The image of a tileset, a tile or an image layer, with its stated size. It is added to the map's.
[[nodiscard]] Picture readTiledImage(const Node& owner, SourceMap& map);

} // namespace graze::core
