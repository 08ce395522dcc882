#pragma once

#include "model/limits.h"
#include "model/object_list.h"
#include "model/tile_type.h"

namespace graze::core {

/// The id that contacts give to the world's edges.
inline constexpr std::string_view boundsId = "bounds";

enum class Side : std::uint8_t { Left, Right, Top, Bottom };
inline constexpr std::array allSides{Side::Left, Side::Right, Side::Top, Side::Bottom};

enum class EdgeKind : std::uint8_t { Solid, Open, Deadly };
enum class OnDeath : std::uint8_t { Respawn, Restart };

struct World {
    std::optional<Rect> bounds;      ///< Endless if absent.
    std::array<EdgeKind, 4> edges{}; ///< By `Side`.
    std::int64_t seed = 1;
    double watch = 16; ///< px round a body's move in which edges are active
    OnDeath onDeath = OnDeath::Respawn;
    Extras extras;
    Extras edgeExtras;

    [[nodiscard]] bool hasEdge(Side side, EdgeKind kind) const {
        return bounds && edges[static_cast<std::size_t>(side)] == kind;
    }

    friend bool operator==(const World&, const World&) = default;
};

struct Layer {
    std::string id;
    Vec2 cellSize{16, 16};
    Vec2 offset;
    TileGrid cells;
    std::vector<std::string> tags;
    bool visible = true;
    bool locked = false;
    bool imported = false;
    Extras extras;
    std::vector<std::pair<Cell, Extras>> patchExtras; ///< Each with a cell of the patch that had them.

    /// The cell's top left.
    [[nodiscard]] Vec2 placeOf(Cell cell) const {
        return {offset.x + cell.column * cellSize.x, offset.y + cell.row * cellSize.y};
    }
    [[nodiscard]] Box boxOf(const CellRange& range) const {
        return {placeOf(range.first), placeOf({range.last.column + 1, range.last.row + 1})};
    }
    [[nodiscard]] Cell cellAt(Vec2 point) const {
        return {indexAt((point.x - offset.x) / cellSize.x), indexAt((point.y - offset.y) / cellSize.y)};
    }
    [[nodiscard]] CellRange cellsIn(const Box& box) const { return {cellAt(box.min), cellAt(box.max)}; }

    /// The cells that lie within the limit of coordinates.
    [[nodiscard]] CellRange allowedCells() const;

    /// Rounds down without `std::floor`, which is slow on a plain x86-64 and took an eighth of a platformer's tick.
    static int indexAt(double cells) {
        constexpr double limit = limits::cellIndex;
        const double within = std::max(-limit, std::min(limit, cells));
        const int whole = static_cast<int>(within);
        return whole - (whole > within ? 1 : 0);
    }

    friend bool operator==(const Layer&, const Layer&) = default;
};

struct Breakpoint {
    std::string when;
    bool enabled = true;
    Extras extras;
    friend bool operator==(const Breakpoint&, const Breakpoint&) = default;
};

struct Take {
    std::string name;
    std::vector<std::string> inputs;
    std::vector<std::string> expect;
    std::vector<std::string> never;
    Extras extras;
    friend bool operator==(const Take&, const Take&) = default;
};

/// What the user drew. A copy is cheap and independent, so undo, runs and workers each simply keep one.
struct Scene {
    std::string name;
    World world;
    Cow<std::vector<TileType>> tileTypes; ///< The scene's own: see `allTileTypes`.
    std::vector<Layer> layers;
    ObjectList objects;
    Cow<std::vector<Breakpoint>> breakpoints;
    Cow<std::vector<Take>> takes;
    RawJson source;           ///< The link to the level that it was imported from.
    std::string sourceFolder; ///< Where the link's path starts, if known. It is not saved.
    std::string playerFrom;   ///< The path of the scene whose first player this one's follows.
    std::string playerFolder; ///< As `sourceFolder`, for that.
    Extras extras;

    [[nodiscard]] std::optional<int> findLayer(std::string_view id) const;

    /// The box round the bounds, every cell and every object.
    [[nodiscard]] Box extent() const;

    friend bool operator==(const Scene&, const Scene&) = default;
};

/// Which parts of a scene an edit touched.
struct SceneChange {
    bool world = false; ///< Also the name.
    bool tileTypes = false;
    bool layers = false;
    bool objects = false;
    bool order = false;  ///< Layers or objects came, went, moved in their list or were renamed.
    bool checks = false; ///< Takes or breakpoints.

    /// Whether a run can come out differently.
    [[nodiscard]] bool affectsRuns() const { return world || tileTypes || layers || objects; }

    static constexpr SceneChange everything() { return {true, true, true, true, true, true}; }
};

[[nodiscard]] SceneChange changeBetween(const Scene& before, const Scene& after);

} // namespace graze::core
