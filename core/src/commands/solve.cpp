#include "commands/solve.h"

#include "analysis/solver/report.h"
#include "analysis/solver/would_help.h"
#include "formats/common/json_writer.h"
#include "query/hints.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace graze::core {
namespace {

void writePlayer(std::string& out, const Body& body) {
    JsonScope player(out, "{}");
    player.add("id", body.source->id);
    player.add("size", body.box.size());
    JsonScope settings(player.key("motion"), "{}");
    settings.add("type", body.motion);
    Motion motion = body.source->motion;
    for (const Field& field : fieldsOf(motion)) {
        std::visit([&](const auto* value) { settings.add(field.key, *value); }, field.target);
    }
}

void writeAssumed(std::string& out, const Level& level, const Target& target, const Answer& answer) {
    JsonScope assumed(out, "{}");
    {
        JsonScope players(assumed.key("players"), "[]");
        for (const Body& body : level.bodies()) {
            if (isPlayer(body.motion)) {
                writePlayer(players.item(), body);
            }
        }
    }
    {
        JsonScope grain(assumed.key("grain"), "{}");
        grain.add("place", answer.resolution.place);
        grain.add("speed", std::max(answer.resolution.speed.x, answer.resolution.speed.y));
        grain.add("ticks", std::int64_t{answer.resolution.hold});
    }
    assumed.add("markers", markersOf(level.scene()));
    assumed.add("text", assumptionsOf(level, target, answer));
}

void writeTargets(std::string& out, const Scene& scene, const Answer& answer) {
    JsonScope list(out, "[]");
    for (const ThingAnswer& own : answer.things) {
        JsonScope json(list.item(), "{}");
        json.add("id", targetIdOf(scene, own.thing));
        json.add("verdict", own.verdict);
        json.add("inputs", inputLines(own.inputs));
        json.add("text", verdictText(own));
    }
}

void writeHelps(std::string& out, std::span<const Help> helps) {
    JsonScope list(out, "[]");
    for (const Help& help : helps) {
        JsonScope json(list.item(), "{}");
        json.add("key", help.key);
        std::visit([&](const auto& value) { json.add("value", value); }, help.value);
        json.add("inputs", inputLines(help.inputs));
        json.add("text", help.text);
    }
}

std::string jsonOf(const Level& level, const Target& target, const Answer& answer, std::span<const Help> helps) {
    std::string out;
    {
        JsonScope json(out, "{}");
        json.add("verdict", answer.verdict);
        json.add("inputs", inputLines(answer.inputs));
        json.add("ticks", answer.inputs.length());
        json.add("states", answer.states);
        json.add("text", verdictText(target, answer));
        if (answer.nearest) {
            JsonScope nearest(json.key("nearest"), "{}");
            nearest.add("at", answer.nearest->player.centre());
            nearest.add("gap", answer.nearest->gap);
            nearest.add("inputs", inputLines(answer.nearest->inputs));
        }
        if (target.kind == Target::Kind::Things) {
            writeTargets(json.key("targets"), level.scene(), answer);
        }
        writeHelps(json.key("would_help"), helps);
        writeAssumed(json.key("assumed"), level, target, answer);
    }
    return out + '\n';
}

std::string textOf(const Level& level, const Target& target, const Answer& answer, std::span<const Help> helps) {
    std::string out = fmt::format("{}: {}\n", keyword(answer.verdict), printable(verdictText(target, answer)));
    for (const ThingAnswer& own : answer.things) {
        out += fmt::format("  {}: {}: {}\n", printable(targetIdOf(level.scene(), own.thing)), keyword(own.verdict),
                           verdictText(own));
        out += own.verdict == Verdict::Found ? fmt::format("    inputs: {}\n", fmt::join(inputLines(own.inputs), "; "))
                                             : "";
    }
    if (answer.verdict == Verdict::Found && answer.things.empty()) {
        out += fmt::format("inputs: {}\n", fmt::join(inputLines(answer.inputs), "; "));
    }
    if (answer.nearest) {
        out += fmt::format("nearest: {} px away, at {}\n", roundedText(answer.nearest->gap),
                           roundedText(answer.nearest->player.centre()));
    }
    for (const Help& help : helps) {
        out += fmt::format("would help: {}\n", help.text);
    }
    out += fmt::format("states: {}\nassumed:\n", answer.states);
    for (const std::string& assumption : assumptionsOf(level, target, answer)) {
        out += fmt::format("  {}\n", printable(assumption));
    }
    return out;
}

/// Reads the file anew, since a search is long enough for someone to have edited it.
Result<void> saveTake(const SolveOptions& options, Take take, const Console& console) {
    const std::string file = pathText(options.level);
    Result<LoadedScene> loaded = console.watch(
        "Reading", [&](const Progress& progress) { return loadLevel(options.level, options.import, progress); });
    if (!loaded) {
        return tl::unexpected(loaded.error());
    }
    const std::string name = inQuotes(take.name);
    std::vector<Take>& takes = loaded->scene.takes.edit();
    const auto old = std::ranges::find(takes, take.name, &Take::name);
    const bool replaces = old != takes.end();
    if (replaces) {
        take.extras = old->extras;
        *old = std::move(take);
    } else {
        takes.push_back(std::move(take));
    }
    const auto save = [&](const Progress& progress) { return saveScene(loaded->scene, options.level, progress); };
    return console.watch("Writing", save).map([&] {
        console.tell(fmt::format("{} the take {} in {}", replaces ? "Replaced" : "Saved", name, file));
    });
}

Budget budgetOf(const SolveOptions& options) {
    Budget budget;
    budget.states = options.states.value_or(budget.states);
    budget.timeSpent = [&options, start = options.clock()] {
        return (options.clock() - start) / options.seconds.value_or(defaultSolveSeconds);
    };
    return budget;
}

} // namespace

Exit solveCommand(const SolveOptions& options, const Console& console) {
    const std::string file = pathText(options.level);
    const Result<Query> query = parseQuery(options.until.value_or("goal"));
    if (!query) {
        return refuse(console, "--until", query.error());
    }
    if (options.saveTake && trimmed(*options.saveTake).empty()) {
        return refuse(console, "--save-take", {{}, "the name is empty. Give the take a name."});
    }
    std::optional<LoadedScene> loaded = openLevel(console, options.level, options.import);
    if (!loaded) {
        return Exit::BadInput;
    }
    if (options.saveTake && !isSceneFile(options.level)) {
        return refuse(console, file,
                      {{},
                       "only a Graze scene can hold a take, and Graze never writes to another program's file. "
                       "Make a scene of it with graze-cli convert, and solve that."});
    }
    if (options.saveTake && loaded->hadComments) {
        warn(console, file, {{}, "it has comments, which saving the take will drop."});
    }
    for (const std::string& cause : warningsOf(*query, loaded->scene)) {
        warn(console, "--until", {{}, cause});
    }
    const Level level(std::move(loaded->scene));
    const Target target = options.each ? Target::eachIn(level) : Target::of(*query);
    const Result<Answer> answer = console.watch(
        "Searching", [&](const Progress& progress) { return solve(level, target, budgetOf(options), progress); });
    if (!answer) {
        return refuse(console, file, answer.error());
    }
    const std::vector<Help> helps = console.watch("Trying raises", [&](const Progress& progress) {
        const auto timeSpent = [&options, start = options.clock()] { return (options.clock() - start) / helpSeconds; };
        // After `undecided` the time that was allowed is spent.
        return answer->verdict == Verdict::None ? findWhatWouldHelp(level, target, *answer, timeSpent, progress)
                                                : std::vector<Help>();
    });
    console.out << (options.json ? jsonOf(level, target, *answer, helps) : textOf(level, target, *answer, helps));
    if (answer->verdict != Verdict::Found) {
        return answer->verdict == Verdict::None ? Exit::Failed : Exit::Undecided;
    }
    if (options.saveTake) {
        if (const Result<void> saved = saveTake(options, takeOf(level, target, *answer, *options.saveTake), console);
            !saved) {
            return refuse(console, file, saved.error());
        }
    }
    return Exit::Fine;
}

} // namespace graze::core
