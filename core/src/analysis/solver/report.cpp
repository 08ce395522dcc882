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
    for (const Field& field : fieldsOf(motion)) {
        if (const std::string text = settingText(field.value()); !text.empty()) {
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

} // namespace

std::string verdictText(const Target& target, const Answer& answer) {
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
        return fmt::format("There is no way {}: {}.", aim,
                           !answer.obstruction                        ? "every state was tried"
                           : answer.obstruction == Obstruction::Walls ? "it is walled off, by solids or deadly things"
                                                                      : "no jump gets there");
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
                       : lines.empty()  ? "There is no player, so input changes nothing."
                                        : "It may not die on the way.");
    lines.push_back(resolutionText(answer.resolution));
    if (answer.obstruction) {
        lines.emplace_back(answer.obstruction == Obstruction::Walls
                               ? "No other state can help: the player fits through no gap that leads there."
                               : "No other state can help: it is beyond the longest and the highest jump from every "
                                 "foothold on the way.");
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
