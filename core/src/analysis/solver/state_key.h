#pragma once

#include "analysis/solver/problem.h"
#include "analysis/solver/rollout.h"

namespace graze::core {

/// What a search knows a state by.
struct StateKey {
    std::uint64_t bucket = 0;   ///< The same for states that count as one.
    std::uint64_t exact = 0;    ///< The same for states that have the same future.
    std::uint64_t region = 0;   ///< The same for states that are roughly in one place.
    std::uint64_t progress = 0; ///< The same for states with the same doors open and needed pickups taken.
    double health = 0;          ///< If it is in neither of those, because more of it is never worse.
    Vec2 lead;                  ///< Where the first player is heading, to tell the extremes of a bucket.
};

/// Makes keys that leave out whatever cannot change the future.
class StateKeys {
public:
    /// `livePaths`, as `SearchProblem::paths`, are those whose phase counts wherever the players are.
    StateKeys(const SearchProblem& problem, const Resolution& resolution, std::vector<bool> livePaths);

    [[nodiscard]] StateKey of(const Rollout::Position& position) const;

    /// Whether a player has fallen out of the level for good.
    [[nodiscard]] bool isLost(const State& state, int player) const;

private:
    struct Builder;

    [[nodiscard]] bool isCoarse() const;
    Vec2 addBody(Builder& key, const State& state, int index, double placeStep) const;
    void addPlayer(Builder& key, const State& state, int index) const;
    void addPaths(Builder& key, const State& state) const;
    void addOthers(Builder& key, const State& state) const;
    void addVanished(Builder& key, const State& state) const;
    [[nodiscard]] bool actsWhenNew(const ContactKey& contact) const;
    void addHistory(Builder& key, const Rollout::Position& position) const;

    const SearchProblem& m_problem;
    Resolution m_resolution;
    std::vector<bool> m_livePaths;
    double m_regionSide = 32; ///< px
    Keys m_pressable = 0;     ///< The keys whose press differs from their being held.
    std::optional<Query> m_endingContacts;
};

} // namespace graze::core
