#include "analysis/solver/would_help.h"

#include "analysis/jumps.h"
#include "analysis/solver/rollout.h"
#include "analysis/solver/tidy.h"
#include "model/limits.h"
#include "sim/step.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

constexpr double closeness = 1.02;
constexpr std::int64_t statesForATry = 200'000;

const Object& firstPlayerOf(const Level& level) {
    return *level.bodies()[level.groups().players.front()].source;
}

/// The setting itself, or the first of its list. Null if it has none.
double* numberIn(FieldValue& value) {
    auto* list = std::get_if<std::vector<double>>(&value);
    return list != nullptr ? (list->empty() ? nullptr : list->data()) : std::get_if<double>(&value);
}

/// To three or four digits, as a person would write it.
double writable(double value) {
    double scale = 1;
    while (value * scale < 200) {
        scale *= 10;
    }
    return std::round(value * scale) / scale;
}

std::string labelOf(const Level& level, const Level& raised, std::string_view key, double from, double to) {
    const auto* before = key == "jumps" ? firstPlayerOf(level).motion.ifIs<Platformer>() : nullptr;
    const std::optional<JumpMeasures> low = before != nullptr ? measureJump(*before) : std::nullopt;
    const std::optional<JumpMeasures> high =
        low ? measureJump(firstPlayerOf(raised).motion.as<Platformer>()) : std::nullopt;
    return low && high ? fmt::format("{:.0f} px higher", std::ceil(high->height - low->height))
                       : fmt::format("{:.0f}% faster", std::ceil((to / from - 1) * 100 - 1e-9));
}

/// Finds the last flight of `help` before it first stands where the player has not been, as far as `reach` tells.
void findFailingJump(const Level& raised, std::span<const Box> reach, Help& help) {
    const int player = raised.groups().players.front();
    State state = startState(raised);
    Scratch scratch;
    const BodyState& own = state.bodies[player];
    const auto box = [&] { return raised.bodies()[player].boundsAt(own.at); };
    const auto hasBeenThere = [&](const Box& been) { return been.contains(Box::at(box().centre())); };
    help.player = box();
    Box takeOff = box();
    std::vector<Vec2> flight{box().centre()};
    while (state.tick < help.inputs.length()) {
        step(raised, state, help.inputs.at(state.tick + 1).input, scratch, nullptr);
        flight.push_back(box().centre());
        if (!own.grounded && !own.climbing && state.tick < help.inputs.length()) {
            continue;
        }
        if (flight.size() > 2) {
            help.player = takeOff;
            help.way = flight;
        }
        if (!help.way.empty() && std::ranges::none_of(reach, hasBeenThere)) {
            return;
        }
        takeOff = box();
        flight = {box().centre()};
    }
}

/// Bisects one setting, until that share of the time is spent.
class Raiser {
public:
    Raiser(const Level& level, const Target& target, const std::function<double()>& timeSpent, const Progress& progress)
        : m_level(level), m_target(target), m_timeSpent(timeSpent), m_progress(progress) {}

    [[nodiscard]] std::optional<Help> leastOf(const Field& field, double until, std::span<const Box> reach) const {
        FieldValue value = field.value();
        double* number = numberIn(value);
        if (number == nullptr || *number <= 0) {
            return std::nullopt;
        }
        const double usual = *number;
        std::optional<Help> best;
        double fails = usual;
        double works = std::min(2 * usual, limits::speed);
        for (*number = works; goesOn(until); *number = writable(std::sqrt(fails * works))) {
            if (std::optional<InputTrack> way = wayWith(field.key, value, until)) {
                best = Help{field.key, value, std::move(*way), {}, {}, {}, {}};
                works = *number;
            } else if (best) {
                fails = *number;
            } else { // Too much can be as bad as too little.
                works = *number;
            }
            if (works <= fails * (best ? closeness : 1.2)) {
                break;
            }
        }
        if (best) {
            finish(*best, usual, reach);
        }
        return best;
    }

private:
    [[nodiscard]] double spent() const { return m_timeSpent ? m_timeSpent() : 0; }
    [[nodiscard]] bool goesOn(double until) const {
        return m_progress.reach(std::min(1.0, spent())) && spent() < until;
    }

    /// One try may take a third of what is left.
    [[nodiscard]] std::optional<InputTrack> wayWith(std::string_view key, const FieldValue& value, double until) const {
        const Level raised(withHelp(m_level, key, value), &m_level);
        const double start = spent();
        const Budget budget{.states = statesForATry,
                            .timeSpent = [&] { return 3 * (spent() - start) / std::max(until - start, 1e-9); },
                            .isQuick = true};
        Result<Answer> answer = solve(raised, m_target, budget, {m_progress.stop, {}});
        return answer && answer->verdict == Verdict::Found ? std::optional(std::move(answer->inputs)) : std::nullopt;
    }

    void finish(Help& help, double usual, std::span<const Box> reach) const {
        const Level raised(withHelp(m_level, help.key, help.value), &m_level);
        help.inputs = trackOf(tidied(raised, m_target, keysOf(help.inputs), [&] { return goesOn(1); }));
        const double value = *numberIn(help.value);
        const bool isJump = help.key == "jumps";
        help.label = labelOf(m_level, raised, help.key, usual, value);
        help.text = fmt::format("{} {} gets there: {} of {} in place of {}.", isJump ? "A jump" : "Moving", help.label,
                                isJump ? "a first jump" : "a speed", numberText(value), roundedText(usual));
        findFailingJump(raised, reach, help);
    }

    const Level& m_level;
    const Target& m_target;
    const std::function<double()>& m_timeSpent;
    const Progress& m_progress;
};

} // namespace

Scene withHelp(const Level& level, std::string_view key, const FieldValue& value) {
    Scene scene = level.scene();
    const Fields fields = fieldsOf(scene.objects.edit(level.bodies()[level.groups().players.front()].object).motion);
    std::ranges::find(fields, key, &Field::key)->assign(value);
    return scene;
}

std::vector<Help> findWhatWouldHelp(const Level& level, const Target& target, const Answer& answer,
                                    const std::function<double()>& timeSpent, const Progress& progress) {
    std::vector<Help> helps;
    if (answer.verdict == Verdict::Found || answer.obstruction == Obstruction::Walls ||
        level.groups().players.empty() || target.kind == Target::Kind::Everywhere || target.things.size() > 1) {
        return helps;
    }
    Motion motion = firstPlayerOf(level).motion;
    const Fields fields = fieldsOf(motion);
    const Raiser raiser(level, target, timeSpent, progress);
    for (const auto& [key, until] : {std::pair("jumps", 0.55), std::pair("speed", 0.95)}) {
        const auto field = std::ranges::find(fields, key, &Field::key);
        if (std::optional<Help> help =
                field != fields.end() ? raiser.leastOf(*field, until, answer.reach) : std::nullopt) {
            helps.push_back(std::move(*help));
        }
    }
    return helps;
}

} // namespace graze::core
