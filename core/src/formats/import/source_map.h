#pragma once

#include "model/error.h"
#include "model/object.h"
#include "model/tile_type.h"

#include <filesystem>
#include <memory>
#include <span>

// A level as its own editor sees it, whatever the format: nothing here says yet what is solid.

namespace graze::core {

struct Property {
    std::string name;
    std::string text; ///< JSON, unless `isText`.
    bool isText = true;
    bool isTrue = false;
    bool isFalse = false;
    bool isClass = false; ///< Then it has `members` in place of `text`.
    std::string className;
    std::vector<Property> members; ///< Sorted by name, each name once.
};

/// Of two with one name, the one in `more` stays, or the later of those.
void overlay(std::vector<Property>& properties, std::vector<Property> more);

/// Calls `visit(property)` for each that is no class, however deep it lies in those that are.
template <class Visit>
void forPlainProperties(std::span<const Property> properties, Visit&& visit) {
    for (const Property& property : properties) {
        property.isClass ? forPlainProperties(property.members, visit) : visit(property);
    }
}

/// What an engine's own file states of a shape. An editor's leaves all of that to words.
enum class Nature : std::uint8_t {
    Unstated,
    Player,
    Solid,
    OneWay,
    Sensor, ///< It does not block the player. Its words, or those round it, say what it does.
    Inert,  ///< The same by its own words alone.
    Part,   ///< Of a creature whose body stands for it.
    PlayersPart,
};

/// What a tile, an object or a layer says about itself.
struct Traits {
    std::vector<std::string> classes;
    std::vector<Property> properties; ///< Sorted by name, each name once.
    std::vector<std::string> groups;  ///< Names that it shares with other kinds, and that say less than its own.
    Nature nature = Nature::Unstated;

    [[nodiscard]] const Property* find(std::string_view name) const;
    [[nodiscard]] bool isEmpty() const { return classes.empty() && properties.empty() && groups.empty(); }

    void add(std::vector<Property> more) { overlay(properties, std::move(more)); }
};

/// Takes a point to `origin + x * point.x + y * point.y`.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin;

    [[nodiscard]] Vec2 operator()(Vec2 point) const { return origin + x * point.x + y * point.y; }

    /// First `inner`, and then this.
    [[nodiscard]] Affine after(const Affine& inner) const {
        return {along(inner.x), along(inner.y), (*this)(inner.origin)};
    }

    /// Where it takes a direction.
    [[nodiscard]] Vec2 along(Vec2 way) const { return x * way.x + y * way.y; }
};

struct SourceImage {
    std::filesystem::path path;
    std::string transparent; ///< A colour as rrggbb, or nothing.

    friend auto operator<=>(const SourceImage&, const SourceImage&) = default;
};

/// A part of one of the map's images.
struct Picture {
    int image = -1;
    Rect part; ///< px; all of the image if it has no size.
};

/// A kind of cell: a tile, an IntGrid value or a CSV number.
struct SourceTile {
    enum class Kind : std::uint8_t { Tile, IntGridValue, CsvNumber };

    Kind kind = Kind::Tile;
    std::optional<std::int64_t> value;
    std::string valueName;
    Traits traits;
    std::vector<Shape> shapes;       ///< px from its top left
    std::vector<Traits> shapeTraits; ///< One for each shape, or none if no shape says anything.
    Traits shapeGroup;               ///< What is said of all its shapes.
    Vec2 size{1, 1};                 ///< px
    Vec2 offset;                     ///< px
    Vec2 anchor{0, 1};               ///< Where an object of it hangs from, in shares of its size.
    bool fitsCell = false;
    bool keepsAspect = false;
    Picture picture;
    Affine picturePlacement;      ///< From the picture's px to the tile's.
    std::optional<Vec2> conveyor; ///< px a tick
};

/// One of the map's tiles and how it is flipped, packed so that a `TileGrid` holds it.
struct TileUse {
    static constexpr unsigned diagonal = 1;
    static constexpr unsigned vertical = 2;
    static constexpr unsigned horizontal = 4;

    std::size_t tile = 0;
    unsigned flips = 0;

    static TileUse of(Glyph packed) { return {(packed >> 3U) - 1, packed & 7U}; }
    [[nodiscard]] Glyph packed() const { return static_cast<Glyph>((tile + 1) << 3U | flips); }
};

struct SourceObject {
    std::string id; ///< The source's own.
    std::string name;
    Traits traits;             ///< With those of its tile and its template.
    std::vector<Shape> shapes; ///< In the level. Only a tile object has several.
    std::optional<std::size_t> tile;
    Affine placement; ///< From its tile's px to the level.
    bool visible = true;
    Motion motion;                    ///< One that its file gives it.
    std::optional<Vec2> conveyor;     ///< px a tick
    std::vector<std::string> targets; ///< The source's ids of the objects that it refers to.
    std::vector<std::string> tags;
    std::shared_ptr<const Object> exported = {}; ///< What it was in the scene that Graze wrote it from.
    bool isBody = false;                         ///< By its engine, it moves itself.
};

/// A picture that is neither a cell nor an object.
struct SourceSprite {
    Picture picture;
    Affine placement; ///< From its px to the level.
    bool isCentred = false;
    Cell frames{1, 1}; ///< The picture is cut into so many columns and rows,
    Cell frame;        ///< of which this one is shown.
};

/// One of the levels that a map holds.
struct Room {
    std::string name;
    Rect area;
    std::string background; ///< A colour as Tiled writes it, or nothing.
};

/// The player of a game, as its files give it.
struct Hero {
    Motion motion;
    std::optional<Vec2> size; ///< px, for a level that only marks the player's place, or not even that.
};

/// Packed `TileUse`s. LDtk stacks tiles and shifts them, so a layer may need several of these.
struct Sheet {
    Vec2 shift; ///< px, for the art alone
    TileGrid cells;
};

struct Label {
    std::string name;
    Traits traits;
};

struct SourceLayer {
    std::vector<Label> labels; ///< Its groups from the outermost, and then its own.
    std::string level;         ///< Only where several levels are laid out.
    Vec2 cellSize{16, 16};
    Vec2 offset;
    std::vector<Sheet> sheets;
    std::map<std::size_t, std::size_t> census; ///< How many cells each tile has here.
    std::vector<SourceObject> objects;
    std::vector<SourceSprite> sprites;
    Picture picture; ///< Of an image layer.
    Vec2 pictureScale{1, 1};
    double opacity = 1;
    bool visible = true;
    bool hasParallax = false;
    bool isArt = false;     ///< The guess leaves it alone.
    bool isSkin = false;    ///< The tiles that dress an IntGrid layer. Only a class picks them.
    bool stretches = false; ///< Every tile is scaled to the cell.

    [[nodiscard]] const std::string& name() const { return labels.back().name; }

    /// "Group/Name".
    [[nodiscard]] std::string path() const;
};

/// Of an object that stands for all on one side of a line, and so reaches far past the level.
inline constexpr std::string_view halfPlaneTag = "half-plane";

/// Warnings, of which those with one cause are told once.
class Notes {
public:
    void add(std::string_view place, std::string_view cause);

    /// Does not count the further places.
    void addOnce(std::string_view place, std::string_view cause);
    [[nodiscard]] std::vector<Problem> list() const;

private:
    std::vector<std::pair<Problem, std::size_t>> m_notes;
};

struct SourceMap {
    std::string name;
    std::optional<Rect> bounds;
    Vec2 cellSize{16, 16};
    Traits traits;
    std::vector<SourceTile> tiles;
    std::vector<SourceLayer> layers;      ///< From the bottom.
    std::vector<SourceLayer> definitions; ///< One of everything that other levels of its project can hold.
    std::vector<SourceImage> images;
    std::map<SourceImage, int> imageIndices;
    std::vector<std::filesystem::path> files; ///< All that were read beside the map's own.
    std::vector<std::string> levels;          ///< Of its project.
    std::string level;                        ///< Which of them this is.
    bool isGrid = false;                      ///< From CSV.
    std::vector<Room> rooms;                  ///< Those of `levels` that it shows.
    std::string background;                   ///< A colour as Tiled writes it, or nothing.
    bool hasOwnIds = false;                   ///< Its objects' ids are unique, and say what they are.
    bool isForTrace = false;                  ///< As in `ImportOptions`.
    std::optional<Hero> hero;
    bool isPicture = false;            ///< It is no level, but a part of one that the user draws.
    bool isTileset = false;            ///< A picture whose `tiles` are to be painted with.
    int columns = 0;                   ///< Of those.
    std::vector<TileType> paintable;   ///< Those of them that are not empty.
    std::optional<double> artStrength; ///< Its own, 0 to 1.
    std::vector<std::string> remarks;  ///< What its reader chose, in sentences.
    Notes notes;
    std::size_t cellCount = 0;
    std::size_t objectCount = 0;
    std::size_t copiedBytes = 0;

    /// Whether Graze wrote it.
    [[nodiscard]] bool isExport() const { return traits.find("graze") != nullptr; }

    // These throw a `ReadError` past a limit.
    std::size_t addTile(SourceTile tile);
    void checkRoomForCells(std::size_t more) const;
    void addCells(TileGrid& cells, Cell first, std::u32string_view uses);
    void countObject();

    /// Counts one more copy of a template, a tile, a group or a class, with which a small file could ask for any
    /// amount of memory.
    void countCopy(std::string_view name, const Traits& traits, std::size_t points = 0);

    /// One that is there already is not added again.
    int addImage(SourceImage image);

    /// Fills in each layer's census, once all is read.
    void takeCensus();
};

} // namespace graze::core
