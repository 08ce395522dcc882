#pragma once

#include "analysis/solver/heuristic.h"
#include "analysis/solver/stores.h"

namespace graze::core {

/// What the passes of one search share.
struct SearchContext {
    SearchContext(const SearchProblem& asked, const Budget& allowed, const Progress& told);

    const SearchProblem& problem;
    const Budget& budget;
    const Progress& progress;
    std::int64_t states = 0;
    Heuristic heuristic;

    std::size_t bytes = 0; ///< Counted in full between rounds. Within one it follows the open states.
    std::optional<Limit> limit;
    bool strayed = false;           ///< A state was dropped for being outside the arena.
    std::vector<bool> touchedPaths; ///< As `SearchProblem::paths`: a player has been where that one goes.

    double closest = infinity;
    Box closestPlayer;
    std::vector<Keys> closestKeys;

    /// For several things: as `Target::things`, with the inputs of each that is found.
    std::vector<ThingAnswer> things;
    std::vector<std::vector<Keys>> thingKeys;
    std::size_t thingsOpen = 0;

    /// Counts a tick of work, and now and then looks at the budget. False once that is spent.
    bool tick();

    /// For work beside the search, which may take it up to that share of the time allowed.
    [[nodiscard]] GoesOn goesOnUntil(double share) const;

    /// Notes that a player has been there.
    void cover(const Box& player);
    [[nodiscard]] std::vector<Box> reach() const;

private:
    std::size_t m_work = 0;
    double m_reachSide = 8;                         ///< px
    std::unordered_map<std::uint64_t, Box> m_reach; ///< The boxes whose corner is in one square, joined.
};

/// A search at one resolution, which can be run a little at a time.
class Pass {
public:
    Pass(SearchContext& context, const Resolution& resolution);

    enum class Status : std::uint8_t {
        Open,
        Found,
        Exhausted,
        Outdated, ///< A path object that it took no account of has come to matter.
    };

    /// Goes on from at most so many states.
    Status run(int turns);

    [[nodiscard]] const Resolution& resolution() const { return m_resolution; }
    [[nodiscard]] std::int64_t states() const { return std::ssize(m_nodes); }
    [[nodiscard]] std::size_t bytes() const {
        return m_seen.bytes() + m_frontier.bytes() + m_nodes.size() * sizeof(Node);
    }

    /// Whether it has tried every input at every tick, and has taken no state for another.
    [[nodiscard]] bool isExact() const {
        return m_resolution.hold == 1 && m_resolution.notice == infinity && m_seen.isExact();
    }

    /// Once found: what is held in each tick.
    [[nodiscard]] const std::vector<Keys>& solution() const { return m_solution; }

private:
    struct Node {
        std::uint32_t parent = 0;
        std::uint16_t ticks = 0;
        Keys keys = 0;
    };

    void expand(const Frontier::Entry& entry);
    void follow(const Frontier::Entry& entry, const StateKey& from, Keys keys);
    [[nodiscard]] bool isWorthFollowing();
    [[nodiscard]] bool hasChangedFooting() const;
    void open(const Node& node, const StateKey& key, float cost);
    [[nodiscard]] double rankOf(const State& state, std::uint64_t progress);
    void noteThings(const Node& node);
    void noteCloseness(const Node& node);
    [[nodiscard]] std::vector<Keys> keysTo(Node node) const;

    SearchContext& m_context;
    const SearchProblem& m_problem;
    Resolution m_resolution;
    std::vector<bool> m_livePaths;
    StateKeys m_keys;
    Rollout m_rollout;
    Rollout::Position m_from;
    Rollout::Position m_now;
    State m_before; ///< One tick before `m_now`, if the target looks back.
    StatePacker m_packer;
    SeenStates m_seen;
    Frontier m_frontier;
    std::deque<Node> m_nodes;
    std::map<std::uint64_t, double> m_offsets; ///< What the heuristic's distance is off by, for each progress.
    Moves m_moves;
    std::optional<Node> m_closest; ///< A state that is closer than the shared keys say.
    std::vector<Keys> m_solution;
    Status m_status = Status::Open;
};

} // namespace graze::core
