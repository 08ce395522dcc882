#pragma once

#include "analysis/lint/lint.h"
#include "sim/tick_context.h"

#include <set>

namespace graze::core {

/// A convex part of a solid.
struct SolidPiece {
    Thing thing;
    Convex shape;
    bool oneWay = false;
};

/// A level at tick 0 with the queries that the lint checks share, and the findings so far.
class LintContext {
public:
    LintContext(const Level& level, const Progress& progress);
    LintContext(const LintContext&) = delete;
    LintContext& operator=(const LintContext&) = delete;

    [[nodiscard]] const Level& level() const { return m_start.level; }
    [[nodiscard]] const Scene& scene() const { return level().scene(); }
    [[nodiscard]] const TickContext& start() const { return m_start; }
    [[nodiscard]] bool stopped() const { return m_progress.stop.stop_requested(); }

    /// The bodies that input drives.
    [[nodiscard]] const std::vector<int>& players() const { return m_players; }

    [[nodiscard]] bool isDoor(const Thing& thing) const { return thing.isObject() && level().doorOf(thing.index) >= 0; }

    /// Such as `"floor"` or `"ground"[3, 7]`.
    [[nodiscard]] std::string nameOf(const Thing& thing) const;

    /// Calls `visit(piece)` for the pieces of still solids near `region`, the world's edges included.
    template <class Visit>
    void forSolids(const Box& region, Visit&& visit) const {
        anySolid(region, [&](const SolidPiece& piece) {
            visit(piece);
            return false;
        });
    }

    /// The same, until `test(piece)` holds. Says whether it did.
    template <class Test>
    bool anySolid(const Box& region, Test&& test) const {
        bool found = false;
        const auto testPieces = [&](const Obstacle& obstacle) {
            if (obstacle.surface->solid) {
                obstacle.shape.forPieces(region, [&](const Convex& piece) {
                    found = found || test(SolidPiece{obstacle.thing, piece, obstacle.surface->oneWay});
                });
            }
            return found;
        };
        level().forEdgesAndCells(region, testPieces);
        const SolidObjects& objects = solidObjects();
        return found || objects.tree.any(region, [&](std::uint32_t index) { return testPieces(objects.list[index]); });
    }

    /// Visits each piece of a still solid but the world's edges and the cells that are walled in on all sides.
    void forOuterSolids(const std::function<void(const SolidPiece&)>& visit) const;

    /// Whether `shape` overlaps a still solid that is not one-way and that `body`, unless it is -1, does not ignore.
    [[nodiscard]] bool isBlocked(const Convex& shape, int body = -1) const;

    /// How far `shape` must go along `way` to be clear of such solids; infinite if that is more than `limit`.
    [[nodiscard]] double wayOut(const Convex& shape, Vec2 way, double limit, int body = -1) const;

    /// Whether it is not one-way, and no player ignores it.
    [[nodiscard]] bool stopsEveryPlayer(const SolidPiece& piece) const;

    /// A solid that repeats another adds nothing to the level's shape, so a stack of copies is looked at once.
    void markCopy(int object) {
        m_copies.insert(object);
        m_solidObjects.reset();
    }

    /// Marks a fault as seen, and says whether it is new. Those between the same objects, or along the same run of
    /// cells, are one.
    bool markIfNew(LintKind kind, const Thing& a, const Thing& b, Vec2 at);

    void report(LintKind kind, std::vector<Thing> things, Vec2 at, std::string text, std::optional<LintFix> fix = {});
    [[nodiscard]] std::vector<LintFinding> takeFindings();

private:
    using Owner = std::pair<Thing::Kind, int>;

    /// The still ones that add to the level's shape, in scene order.
    struct SolidObjects {
        std::vector<Obstacle> list;
        BoxTree tree;
    };

    [[nodiscard]] const SolidObjects& solidObjects() const;
    [[nodiscard]] bool stops(const SolidPiece& piece, int body) const;

    const Progress& m_progress;
    State m_state;
    Scratch m_scratch;
    TickContext m_start;
    std::vector<int> m_players;
    std::set<int> m_copies;
    mutable std::optional<SolidObjects> m_solidObjects;
    std::set<std::tuple<LintKind, Owner, Owner, Cell>> m_seen;
    std::vector<std::pair<std::vector<Thing>, LintFinding>> m_findings;
};

/// A fix that moves `object`.
[[nodiscard]] LintFix fixByMoving(std::string text, const Object& object, Vec2 by);

using LintCheck = void(LintContext& context);

#define GRAZE_ROW(name, word, check) LintCheck check;
GRAZE_LINT_KINDS(GRAZE_ROW)
#undef GRAZE_ROW

} // namespace graze::core
