#include "analysis/solver/jump_range.h"
#include "analysis/solver/pass.h"
#include "analysis/solver/tidy.h"
#include "analysis/zones.h"

#include <utility>

namespace graze::core {
namespace {

constexpr std::int64_t headStart = 400'000;   // states of a pass before the next finer one runs beside it
constexpr std::int64_t exactStates = 600'000; // that the exact pass may take, once the pixel pass has found no way
constexpr std::int64_t firstLook = 50'000;    // states after which the level is held against the bounds
constexpr int turnsPerRound = 4096;           // of the coarsest pass; each finer one gets a quarter

std::optional<std::string> objectionTo(const Puzzle& puzzle) {
    const Query& query = puzzle.target.query;
    if (puzzle.target.kind == Target::Kind::Goal && !puzzle.hasGoal) {
        return "it has no goal. Make an object or a tile type a goal (a marker or a point is never met), or give a "
               "query to search for.";
    }
    if (puzzle.players.empty() && !puzzle.isQuery()) {
        return "it has no player. Give an object a walk, grid, platformer or orbit motion.";
    }
    for (const int player : puzzle.players) {
        if (puzzle.body(player).motion == MotionKind::Pointer) {
            return inQuotes(puzzle.body(player).source->id) +
                   " follows the pointer, and the search only presses keys. Give it a walk, grid, platformer or orbit "
                   "motion.";
        }
    }
    const auto asks = [&](FindingKind kind) { return query.asksFor(kind); };
    using enum FindingKind;
    if (puzzle.isQuery() && (asks(Jitter) || asks(Missed)) &&
        std::ranges::none_of(std::array{Tunnel, Sunk, NotFinite, Snag, Gap}, asks)) {
        return "jitter and missed depend on many ticks, so the search cannot look for them. Ask for tunnel, sunk, snag "
               "or gap.";
    }
    return std::nullopt;
}

/// From coarse to exact. The last but one is the coarsest that `none` may rest on.
std::vector<Grain> grainsFor(const Puzzle& puzzle) {
    double size = infinity;
    double speed = infinity;
    double gravity = infinity;
    for (const int player : puzzle.players) {
        const Body& body = puzzle.body(player);
        size = std::min({size, body.hull->bounds().size().x, body.hull->bounds().size().y});
        const Vec2 top = topSpeedOf(puzzle.level, body, 1);
        speed = std::min(speed, top.x > 0 ? std::min(top.x, top.y > 0 ? top.y : top.x) : 2);
        const auto* platformer = std::get_if<Platformer>(&body.source->motion);
        const auto* orbit = std::get_if<Orbit>(&body.source->motion);
        const double fall = platformer != nullptr ? platformer->gravity : orbit != nullptr ? orbit->gravity : 0;
        gravity = fall > 0 ? std::min(gravity, fall) : gravity;
    }
    if (puzzle.players.empty()) {
        return {Grain{}};
    }
    const auto coarse = [&](int hold) {
        const double steer = speed * hold / 8;
        return Grain{std::min(speed * hold, size * hold / 6),
                     {steer, gravity < infinity ? gravity * hold : steer},
                     hold,
                     std::max(size, 4 * speed) * 16 / hold};
    };
    std::vector<Grain> grains{coarse(4), coarse(2)};
    if (const auto* grid = std::get_if<Grid>(&puzzle.body(puzzle.players[0]).source->motion)) {
        grains[0].hold = static_cast<int>(std::min<std::int64_t>(grid->repeat, 16)); // As a person would hold a key.
        grains[1].hold = 1;
    }
    if (puzzle.target.kind != Target::Kind::Everywhere) {
        const double steer = std::min(0.25, speed / 8);
        grains.push_back({std::min({1.0, speed / 2, size / 4}), {steer, std::min(gravity, steer)}, 1, infinity});
        grains.emplace_back();
    }
    return grains;
}

/// Runs passes of ever finer grain until one settles the question.
class Search {
public:
    Search(const Puzzle& puzzle, const Budget& budget, const Progress& progress)
        : m_shared(puzzle, budget, progress), m_grains(grainsFor(puzzle)), m_passes(m_grains.size()) {
        m_answer.grain = m_grains[0];
    }

    Answer run() {
        while (m_answer.verdict == Verdict::Undecided && !m_shared.limit) {
            runRound();
            // Not at once: a search that gets nowhere should still show how far it gets.
            const bool hasLooked = m_first > 1 || m_shared.states >= firstLook;
            if (m_answer.verdict == Verdict::Undecided && !m_shared.limit && hasLooked &&
                !std::exchange(m_bounded, true)) {
                lookForObstruction();
            }
        }
        m_passes.clear();
        const Puzzle& puzzle = m_shared.puzzle;
        m_answer.limit = m_answer.verdict == Verdict::Undecided ? m_shared.limit : std::nullopt;
        m_answer.states = m_shared.states;
        m_answer.arena = m_shared.strayed ? puzzle.arena : std::nullopt;
        m_answer.reach = m_shared.reach();
        if (m_answer.verdict == Verdict::Found) {
            m_answer.inputs = trackOf(tidied(puzzle.level, puzzle.target, m_solution, m_shared.progress.stop));
        } else if (m_shared.closest < infinity) {
            m_answer.nearest = nearestApproach();
        }
        return std::move(m_answer);
    }

private:
    [[nodiscard]] NearestApproach nearestApproach() const {
        constexpr std::size_t mostTidied = 40'000; // bodies moved; more would overrun a time that is already spent
        const Level& level = m_shared.puzzle.level;
        const Box player = m_shared.closestPlayer;
        const auto [point, gap] = m_shared.guide.nearestAim(player);
        std::vector<Keys> keys = m_shared.closestKeys;
        if (keys.size() * (3 + level.bodies().size()) <= mostTidied) {
            const Target there{Target::Kind::Stand, {}, Box::at(player.centre()).grown(0.5)};
            keys = tidied(level, there, std::move(keys), m_shared.progress.stop);
        }
        return {player, point, gap, trackOf(keys)};
    }

    void runRound() {
        int turns = turnsPerRound;
        for (std::size_t i = m_first; i < m_passes.size(); ++i, turns /= 4) {
            if (!m_passes[i]) {
                m_passes[i] = std::make_unique<Pass>(m_shared, m_grains[i]);
            }
            const Pass::Status status = m_passes[i]->run(turns);
            countBytes();
            if (status != Pass::Status::Open) {
                conclude(i, status);
                return;
            }
            if (m_grains[i].isExact() && i > 0 && m_passes[i]->states() >= exactStates) {
                m_answer.verdict = Verdict::None;
            }
            // The exact pass only ever follows one that has run out of states.
            if (m_passes[i]->states() < headStart || (i + 1 < m_grains.size() && m_grains[i + 1].isExact())) {
                return;
            }
        }
    }

    void lookForObstruction() {
        if (isOutOfRange(m_shared.puzzle)) {
            m_answer.obstruction = Obstruction::Range;
        } else if (isWalledOff(m_shared.puzzle)) {
            m_answer.obstruction = Obstruction::Walls;
        }
        m_answer.verdict = m_answer.obstruction ? Verdict::None : Verdict::Undecided;
    }

    void countBytes() {
        m_shared.bytes = 0;
        for (const std::unique_ptr<Pass>& pass : m_passes) {
            m_shared.bytes += pass ? pass->bytes() : 0;
        }
        m_answer.peakBytes = std::max(m_answer.peakBytes, m_shared.bytes);
    }

    void conclude(std::size_t index, Pass::Status status) {
        const std::unique_ptr<Pass> pass = std::move(m_passes[index]);
        if (status == Pass::Status::Outdated) {
            return;
        }
        m_answer.exhausted = status == Pass::Status::Exhausted;
        m_answer.grain = m_answer.exhausted && pass->isExact() ? Grain{} : pass->grain();
        if (status == Pass::Status::Found) {
            m_answer.verdict = Verdict::Found;
            m_solution = pass->solution();
            return;
        }

        for (; m_first <= index; ++m_first) {
            m_passes[m_first].reset();
        }
        if (m_answer.grain.isExact() || m_first == m_passes.size()) {
            m_answer.verdict = Verdict::None;
        }
    }

    Expedition m_shared;
    std::vector<Grain> m_grains;
    std::vector<std::unique_ptr<Pass>> m_passes; ///< As `m_grains`; null before it starts and after it ends.
    std::size_t m_first = 0;                     ///< The coarsest that is still of use.
    bool m_bounded = false;                      ///< An obstruction has been looked for.
    std::vector<Keys> m_solution;
    Answer m_answer;
};

} // namespace

Target Target::of(Query query) {
    return equalsIgnoringCase(trimmed(query.text), "goal") ? Target{} : Target{Kind::Query, std::move(query), {}};
}

Result<Answer> solve(const Level& level, const Target& target, const Budget& budget, const Progress& progress) {
    const Puzzle puzzle(level, target);
    if (const std::optional<std::string> objection = objectionTo(puzzle)) {
        return failure({}, *objection);
    }
    return Search(puzzle, budget, progress).run();
}

} // namespace graze::core
