#include "analysis/solver/enclosure.h"
#include "analysis/solver/jump_range.h"
#include "analysis/solver/pass.h"
#include "analysis/solver/report.h"
#include "analysis/solver/tidy.h"
#include "analysis/zones.h"

#include <fmt/format.h>

#include <utility>

namespace graze::core {
namespace {

constexpr std::int64_t headStart = 400'000; // states of a pass before the next finer one runs beside it
constexpr int sketchHold = 8;               // ticks; such a pass finds most ways, and the plainest
constexpr std::int64_t sketchHeadStart = 40'000;
constexpr std::int64_t exactStates = 600'000; // that the exact pass may take, once the pixel pass has found no way
constexpr std::int64_t firstLook = 50'000;    // states after which the level is held against the bounds
constexpr double tidyingEnd = 1.25;           // of the time allowed, so that a way found at its end is still tidied
constexpr int turnsPerRound = 4096;           // of the coarsest pass; each finer one gets a quarter

std::optional<std::string> objectionTo(const SearchProblem& problem) {
    const Query& query = problem.target.query;
    if (problem.target.kind == Target::Kind::Goal && !problem.hasGoal) {
        return "it has no goal. Make an object or a tile type a goal (a marker or a point is never met), or give a "
               "query to search for.";
    }
    if (problem.target.kind == Target::Kind::Things && problem.target.things.empty()) {
        return "it has no goal, pickup or checkpoint. Make an object or a tile type one.";
    }
    if (problem.players.empty() && !problem.isQuery()) {
        return "it has no player. Give an object a walk, grid, platformer or orbit motion.";
    }
    for (const int player : problem.players) {
        if (readsPointer(problem.body(player).motion)) {
            return inQuotes(problem.body(player).source->id) +
                   " follows the pointer, and the search only presses keys. Give it a walk, grid, platformer or orbit "
                   "motion.";
        }
    }
    const auto asksWithin = [&](bool oneTick) {
        return std::ranges::any_of(allFindingKinds, [&](FindingKind kind) {
            return query.asksFor(kind) && (scopeOf(kind) != CheckScope::ManyTicks) == oneTick;
        });
    };
    if (problem.isQuery() && asksWithin(false) && !asksWithin(true)) {
        return fmt::format("{} depend on many ticks, so the search cannot look for them. Ask for {}.",
                           findingKindsText(CheckScope::ManyTicks, "and"), findingKindsText(CheckScope::OneTick, "or"));
    }
    return std::nullopt;
}

/// From coarse to exact. The last but one is the coarsest that `none` may rest on.
std::vector<Resolution> resolutionsFor(const SearchProblem& problem, bool isQuick) {
    double size = infinity;
    double speed = infinity;
    double gravity = infinity;
    for (const int player : problem.players) {
        const Body& body = problem.body(player);
        size = std::min({size, body.box.size().x, body.box.size().y});
        const auto usualSpeedOf = hintsOf(body.source->motion).topSpeed;
        const Vec2 top = usualSpeedOf != nullptr ? usualSpeedOf(problem.level, body.source->motion, 1) : Vec2{};
        speed = std::min(speed, top.x > 0 ? std::min(top.x, top.y > 0 ? top.y : top.x) : 2);
        const auto gravityOf = problem.hints(player).gravity;
        const double fall = gravityOf != nullptr ? gravityOf(body.source->motion) : 0;
        gravity = fall > 0 ? std::min(gravity, fall) : gravity;
    }
    if (problem.players.empty()) {
        return {Resolution{}};
    }
    const auto coarse = [&](int hold) {
        const double steer = speed * hold / 8;
        return Resolution{std::min(speed * hold, size * hold / 6),
                          {steer, gravity < infinity ? gravity * hold : steer},
                          hold,
                          std::max(size, 4 * speed) * 16 / hold};
    };
    std::vector<Resolution> resolutions{coarse(4), coarse(2)};
    if (const auto naturalHold = problem.hints(problem.players[0]).naturalHold) {
        const std::int64_t ticks = naturalHold(problem.body(problem.players[0]).source->motion);
        resolutions[0].hold = static_cast<int>(std::min<std::int64_t>(ticks, 16));
        resolutions[1].hold = 1;
    } else if (problem.target.kind != Target::Kind::Everywhere) {
        resolutions.insert(resolutions.begin(), coarse(sketchHold));
    }
    if (problem.target.kind != Target::Kind::Everywhere && !isQuick) {
        const double steer = std::min(0.25, speed / 8);
        resolutions.push_back({std::min({1.0, speed / 2, size / 4}), {steer, std::min(gravity, steer)}, 1, infinity});
        resolutions.emplace_back();
    }
    return resolutions;
}

/// Runs passes of ever finer resolution until one settles the question.
class Search {
public:
    Search(const SearchProblem& problem, const Budget& budget, const Progress& progress)
        : m_context(problem, budget, progress),
          m_resolutions(resolutionsFor(problem, budget.isQuick)),
          m_passes(m_resolutions.size()) {
        m_answer.resolution = m_resolutions[0];
    }

    Answer run() {
        if (m_context.budget.isQuick) { // Only the cheapest bound, and at once.
            const SearchProblem& problem = m_context.problem;
            m_answer.verdict =
                problem.aimsAreAll && isOutOfRange(problem, problem.aims) ? Verdict::None : Verdict::Undecided;
            m_bounded = true;
        }
        while (m_answer.verdict == Verdict::Undecided && !m_context.limit) {
            runRound();
            if (m_context.budget.showReach) {
                m_context.budget.showReach([this] { return m_context.reach(); });
            }
            // The bounds could end the search at once, but it runs a little first, so that the user sees its reach.
            const bool hasLooked = m_first == m_passes.size() || m_resolutions[m_first].notice == infinity ||
                                   m_context.states >= firstLook;
            if (m_answer.verdict == Verdict::Undecided && !m_context.limit && hasLooked &&
                !std::exchange(m_bounded, true)) {
                lookForObstruction();
            }
        }
        m_passes.clear();
        const SearchProblem& problem = m_context.problem;
        m_answer.limit = m_answer.verdict == Verdict::Undecided ? m_context.limit : std::nullopt;
        m_answer.states = m_context.states;
        m_answer.arena = m_context.strayed ? problem.arena : std::nullopt;
        m_answer.reach = m_context.reach();
        if (!m_context.things.empty()) {
            answerThings();
        } else if (m_answer.verdict == Verdict::Found) {
            m_answer.inputs = tidyWay(problem.target, m_solution);
        } else if (m_context.closest < infinity && !m_context.budget.isQuick) {
            m_answer.nearest = nearestApproach();
        }
        if (problem.target.things.size() == 1) {
            m_answer.things = {{problem.target.things[0], m_answer.verdict, m_answer.inputs, m_answer.obstruction}};
        }
        return std::move(m_answer);
    }

private:
    [[nodiscard]] InputTrack tidyWay(const Target& target, const std::vector<Keys>& keys) const {
        const Level& level = m_context.problem.level;
        return trackOf(m_context.budget.isQuick ? keys
                                                : tidied(level, target, keys, m_context.goesOnUntil(tidyingEnd)));
    }

    /// The search's own verdict is that of the things which it did not settle one by one.
    void answerThings() {
        m_answer.things = std::move(m_context.things);
        for (std::size_t i = 0; i < m_answer.things.size(); ++i) {
            ThingAnswer& own = m_answer.things[i];
            if (own.verdict == Verdict::Found) {
                own.inputs = tidyWay({.kind = Target::Kind::Things, .things = {own.thing}}, m_context.thingKeys[i]);
            } else if (m_answer.verdict == Verdict::None) {
                own.verdict = Verdict::None;
            }
        }
        if (std::ranges::count(m_answer.things, Verdict::None, &ThingAnswer::verdict) > 0) {
            m_answer.verdict = Verdict::None;
        }
    }

    [[nodiscard]] NearestApproach nearestApproach() const {
        constexpr std::size_t mostTidied = 40'000; // bodies moved; more would overrun a time that is already spent
        const Level& level = m_context.problem.level;
        const Box player = m_context.closestPlayer;
        const auto [point, gap] = m_context.heuristic.nearestAim(player);
        std::vector<Keys> keys = m_context.closestKeys;
        if (keys.size() * (3 + level.bodies().size()) <= mostTidied) {
            const Target there{Target::Kind::Stand, {}, Box::at(player.centre()).grown(0.5)};
            keys = tidied(level, there, std::move(keys), m_context.goesOnUntil(tidyingEnd));
        }
        return {player, point, gap, trackOf(keys)};
    }

    void runRound() {
        int turns = turnsPerRound;
        for (std::size_t i = m_first; i < m_passes.size(); ++i, turns /= 4) {
            if (!m_passes[i]) {
                m_passes[i] = std::make_unique<Pass>(m_context, m_resolutions[i]);
            }
            const Pass::Status status = m_passes[i]->run(turns);
            countBytes();
            if (status != Pass::Status::Open) {
                conclude(i, status);
                return;
            }
            if (m_resolutions[i].isExact() && i > 0 && m_passes[i]->states() >= exactStates) {
                m_answer.verdict = Verdict::None;
            }
            // The exact pass only ever follows one that has run out of states.
            const std::int64_t lead = m_resolutions[i].hold == sketchHold ? sketchHeadStart : headStart;
            if (m_passes[i]->states() < lead || (i + 1 < m_resolutions.size() && m_resolutions[i + 1].isExact())) {
                return;
            }
        }
    }

    void lookForObstruction() {
        const SearchProblem& problem = m_context.problem;
        if (!m_context.things.empty()) {
            ruleOutThings();
        } else if (problem.aimsAreAll) {
            m_answer.obstruction = obstructionOfAll();
            m_answer.verdict = m_answer.obstruction ? Verdict::None : Verdict::Undecided;
        }
    }

    [[nodiscard]] std::optional<Obstruction> obstructionOfAll() const {
        const SearchProblem& problem = m_context.problem;
        if (isOutOfRange(problem, problem.aims)) {
            return Obstruction::Range;
        }
        for (const Obstruction by : {Obstruction::Walls, Obstruction::Height}) {
            const Enclosure enclosure(problem, by, m_context.goesOnUntil(1));
            std::optional<Obstruction> found = by;
            for (std::size_t aim = 0; aim < problem.aims.size() && found; ++aim) {
                const std::optional<Obstruction> own = enclosure.obstructionOf(aim);
                found = own == by ? found : own;
            }
            if (found && !problem.aims.empty()) {
                return found;
            }
        }
        return std::nullopt;
    }

    void ruleOutThings() {
        const SearchProblem& problem = m_context.problem;
        const GoesOn goesOn = m_context.goesOnUntil(1);
        const Enclosure walls(problem, Obstruction::Walls, goesOn);
        const Enclosure height(problem, Obstruction::Height, goesOn);
        for (std::size_t aim = 0; aim < problem.aims.size() && goesOn(); ++aim) {
            const Thing& thing = problem.aimThings[aim];
            ThingAnswer& own = *std::ranges::lower_bound(m_context.things, thing, {}, &ThingAnswer::thing);
            if (own.verdict != Verdict::Undecided || roams(problem.level, thing)) {
                continue;
            }
            own.obstruction = walls.obstructionOf(aim);
            own.obstruction = own.obstruction ? own.obstruction : height.obstructionOf(aim);
            if (!own.obstruction && isOutOfRange(problem, std::span(&problem.aims[aim], 1))) {
                own.obstruction = Obstruction::Range;
            }
            if (own.obstruction) {
                own.verdict = Verdict::None;
                m_answer.verdict = --m_context.thingsOpen == 0 ? Verdict::None : Verdict::Undecided;
            }
        }
    }

    void countBytes() {
        m_context.bytes = 0;
        for (const std::unique_ptr<Pass>& pass : m_passes) {
            m_context.bytes += pass ? pass->bytes() : 0;
        }
        m_answer.peakBytes = std::max(m_answer.peakBytes, m_context.bytes);
    }

    void conclude(std::size_t index, Pass::Status status) {
        const std::unique_ptr<Pass> pass = std::move(m_passes[index]);
        if (status == Pass::Status::Outdated) {
            return;
        }
        m_answer.exhausted = status == Pass::Status::Exhausted;
        m_answer.resolution = m_answer.exhausted && pass->isExact() ? Resolution{} : pass->resolution();
        if (status == Pass::Status::Found) {
            m_answer.verdict = Verdict::Found;
            m_solution = pass->solution();
            return;
        }

        for (; m_first <= index; ++m_first) {
            m_passes[m_first].reset();
        }
        if (m_answer.resolution.isExact() || m_first == m_passes.size()) {
            m_answer.verdict = Verdict::None;
        }
    }

    SearchContext m_context;
    std::vector<Resolution> m_resolutions;
    std::vector<std::unique_ptr<Pass>> m_passes; ///< As `m_resolutions`; null before it starts and after it ends.
    std::size_t m_first = 0;                     ///< The coarsest that is still of use.
    bool m_bounded = false;                      ///< An obstruction has been looked for.
    std::vector<Keys> m_solution;
    Answer m_answer;
};

} // namespace

Target Target::of(Query query) {
    return equalsIgnoringCase(trimmed(query.text), "goal") ? Target{} : Target{Kind::Query, std::move(query), {}};
}

Target Target::eachIn(const Level& level) {
    const auto isWanted = [](const Surface& own) { return own.goal || own.checkpoint || !own.pickup.empty(); };
    return {.kind = Kind::Things, .things = thingsWith(level, isWanted)};
}

Result<Answer> solve(const Level& level, const Target& target, const Budget& budget, const Progress& progress) {
    const SearchProblem problem(level, target, budget.takesHints);
    if (const std::optional<std::string> objection = objectionTo(problem)) {
        return failure({}, *objection);
    }
    return Search(problem, budget, progress).run();
}

} // namespace graze::core
