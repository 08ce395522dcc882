#include "analysis/solver/report.h"

#include "model/fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace graze::core {
namespace {

constexpr std::size_t mostNamed = 8;

/// Empty for a setting that is absent or says nothing of how the player moves.
std::string settingText(const FieldValue& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        return roundedText(*number);
    }
    if (const auto* count = std::get_if<std::int64_t>(&value)) {
        return std::to_string(*count);
    }
    if (const auto* number = std::get_if<std::optional<double>>(&value); number != nullptr && *number) {
        return roundedText(**number);
    }
    if (const auto* step = std::get_if<std::optional<Vec2>>(&value); step != nullptr && *step) {
        return roundedText(**step);
    }
    if (const auto* method = std::get_if<Method>(&value)) {
        return std::string(keyword(*method));
    }
    std::string list;
    if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
        for (const double number : *numbers) {
            list += (list.empty() ? "" : ", ") + roundedText(number);
        }
        return "[" + list + "]";
    }
    return value == FieldValue(true) ? "on" : "";
}

std::string playerText(const Body& body) {
    Motion motion = body.source->motion;
    std::vector<std::string> settings;
    Motion usual = motionOf(body.motion);
    const Fields defaults = fieldsOf(usual);
    for (const Field& field : fieldsOf(motion)) {
        const bool isOff =
            field.isLenient && field.value() == std::ranges::find(defaults, field.key, &Field::key)->value();
        if (const std::string text = settingText(field.value()); !text.empty() && !isOff) {
            settings.push_back(fmt::format("{} {}", field.key, text));
        }
    }
    const Vec2 size = body.box.size();
    return fmt::format("{} is {} × {} px, has {} health, and has no moves but those of {}: {}.",
                       inQuotes(body.source->id), roundedText(size.x), roundedText(size.y),
                       roundedText(body.source->health), keyword(body.motion), fmt::join(settings, ", "));
}

std::string resolutionText(const Resolution& resolution) {
    if (resolution.isExact()) {
        return "States were told apart exactly, and the input could change in every tick.";
    }
    return fmt::format(
        "States within {} px and {} px a tick of each other counted as one, and the input could change {}.",
        roundedText(resolution.place), roundedText(std::max(resolution.speed.x, resolution.speed.y)),
        resolution.hold == 1 ? "in every tick" : fmt::format("every {} ticks", resolution.hold));
}

std::string_view limitText(Limit limit) {
    switch (limit) {
    case Limit::Seconds: return "the time ran out";
    case Limit::States: return "the states allowed ran out";
    case Limit::Memory: return "the memory allowed ran out";
    case Limit::Cancelled: break;
    }
    return "the search was cancelled";
}

std::string_view reasonText(std::optional<Obstruction> obstruction) {
    constexpr auto reasons = std::to_array<std::string_view>({"it is walled off, by solids or deadly things",
                                                              "no jump gets there", "no jump gets high enough",
                                                              "too few of the pickups that it needs can be got"});
    return obstruction ? reasons[static_cast<std::size_t>(*obstruction)] : "every state was tried";
}

std::string_view proofText(Obstruction obstruction) {
    constexpr auto proofs = std::to_array<std::string_view>(
        {"the player fits through no gap that leads there",
         "it is beyond the longest and the highest jump from every foothold on the way",
         "every way round the walls rises more between two footholds than the player can",
         "the rest of them are walled off or too high"});
    return proofs[static_cast<std::size_t>(obstruction)];
}

std::string thingsText(const Answer& answer) {
    const auto count = [&](Verdict verdict) {
        return std::ranges::count(answer.things, verdict, &ThingAnswer::verdict);
    };
    const auto part = [&](Verdict verdict, std::string_view one, std::string_view many) {
        return count(verdict) == 0 ? "" : fmt::format(" {} {}.", count(verdict), count(verdict) == 1 ? one : many);
    };
    return fmt::format("{} of {} goals, pickups and checkpoints can be reached.{}{}", count(Verdict::Found),
                       answer.things.size(), part(Verdict::None, "has no way", "have no way"),
                       part(Verdict::Undecided, "is undecided", "are undecided"));
}

} // namespace

std::string targetIdOf(const Scene& scene, const Thing& thing) {
    const std::string_view id = idOf(scene, thing);
    return thing.isCell() ? fmt::format("{}[{},{}]", id, thing.cell.column, thing.cell.row) : std::string(id);
}

std::string verdictText(const ThingAnswer& answer) {
    const Tick ticks = answer.inputs.length();
    switch (answer.verdict) {
    case Verdict::Found: return fmt::format("There is a way, in {} tick{}.", ticks, ticks == 1 ? "" : "s");
    case Verdict::None: return fmt::format("There is no way: {}.", reasonText(answer.obstruction));
    case Verdict::Undecided: break;
    }
    return "The search ended before a way was found or ruled out.";
}

std::string verdictText(const Target& target, const Answer& answer) {
    if (target.kind == Target::Kind::Things) {
        return thingsText(answer);
    }
    const bool isPlace = target.kind == Target::Kind::Place || target.kind == Target::Kind::Stand;
    const std::string aim = target.kind == Target::Kind::Query ? "to make " + inQuotes(target.query.text) + " match"
                            : isPlace                          ? "to " + roundedText(target.place.centre())
                                                               : "to the goal";
    const Tick ticks = answer.inputs.length();
    if (answer.verdict == Verdict::Found) {
        return fmt::format("There is a way {}, in {} tick{} ({:.1f} s).", aim, ticks, ticks == 1 ? "" : "s",
                           static_cast<double>(ticks) / ticksPerSecond);
    }
    if (answer.verdict == Verdict::None) {
        return fmt::format("There is no way {}: {}.", aim, reasonText(answer.obstruction));
    }
    return fmt::format("Undecided: {} before a way {} was found or ruled out.{}", limitText(*answer.limit), aim,
                       answer.exhausted ? " A coarser search tried all of its states and found none." : "");
}

std::vector<std::string> assumptionsOf(const Level& level, const Target& target, const Answer& answer) {
    std::vector<std::string> lines;
    for (const Body& body : level.bodies()) {
        if (isPlayer(body.motion)) {
            lines.push_back(playerText(body));
        }
    }
    lines.emplace_back(lines.size() > 1 ? "All players get the same input, and none may die on the way."
                       : lines.empty()
                           ? "There is no player, so input changes nothing."
                           : "It may not die on the way, so a way by a respawn or a checkpoint is left out.");
    lines.push_back(resolutionText(answer.resolution));
    if (answer.obstruction) {
        lines.push_back(fmt::format("No other state can help: {}.", proofText(*answer.obstruction)));
    }
    if (answer.arena && !answer.obstruction && answer.verdict != Verdict::Found) {
        lines.push_back(
            fmt::format("A player that left the box from {} to {}, which holds the whole level, was not followed.",
                        roundedText(answer.arena->min), roundedText(answer.arena->max)));
    }
    if (std::ranges::any_of(allFindingKinds, [&](FindingKind kind) {
            return scopeOf(kind) == CheckScope::ManyTicks && target.query.asksFor(kind);
        })) {
        lines.push_back(fmt::format("Findings of the kinds {} were not looked for.",
                                    findingKindsText(CheckScope::ManyTicks, "and")));
    }
    if (std::vector<std::string> markers = markersOf(level.scene()); !markers.empty()) {
        const std::size_t more = markers.size() - std::min(markers.size(), mostNamed);
        markers.resize(markers.size() - more);
        std::ranges::transform(markers, markers.begin(), inQuotes);
        lines.push_back(fmt::format("Markers were passed over: {}{}.", fmt::join(markers, ", "),
                                    more > 0 ? fmt::format(" and {} more", more) : ""));
    }
    return lines;
}

std::vector<std::string> markersOf(const Scene& scene) {
    std::vector<std::string> ids;
    scene.objects.forEach([&](int, const Object& object) {
        if (object.isMarker()) {
            ids.push_back(object.id);
        }
    });
    return ids;
}

std::string findingKindsText(CheckScope scope, std::string_view conjunction) {
    std::vector<std::string_view> words;
    for (const FindingKind kind : allFindingKinds) {
        if (scopeOf(kind) == scope) {
            words.push_back(keyword(kind));
        }
    }
    GRAZE_ASSERT(words.size() > 1);
    return fmt::format("{} {} {}", fmt::join(words.begin(), words.end() - 1, ", "), conjunction, words.back());
}

} // namespace graze::core
