#include "analysis/takes.h"

#include "analysis/moments.h"
#include "analysis/sentences.h"
#include "query/hints.h"
#include "replay/run.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

using Verdict = TakeResult::Verdict;

struct Script {
    InputTrack inputs;
    std::vector<Query> expect;
    std::vector<Query> never;
    std::vector<Problem> warnings;
};

Result<Script> readScript(const Take& take, const Scene& scene) {
    Result<InputTrack> inputs = parseInputLines(take.inputs);
    if (!inputs) {
        return failure("inputs", inputs.error().message());
    }
    Script script{std::move(*inputs), {}, {}, {}};
    for (const auto& [key, texts, queries] :
         {std::tuple("expect", &take.expect, &script.expect), std::tuple("never", &take.never, &script.never)}) {
        for (const std::string& text : *texts) {
            const std::string place = fmt::format("{}[{}]", key, queries->size());
            Result<Query> query = parseQuery(text);
            if (!query) {
                return failure(place, query.error().message(inQuotes(text)));
            }
            for (const std::string& cause : warningsOf(*query, scene)) {
                script.warnings.push_back({place, cause});
            }
            queries->push_back(std::move(*query));
        }
    }
    return script;
}

std::string describeBreach(const Query& query, const Moment& moment) {
    const std::vector<int> items = query.matchingItems(moment);
    return fmt::format("{} must never happen, and does at tick {}{}.", inQuotes(query.text), moment.now.tick,
                       items.empty() ? ""
                                     : ": " + sentenceOf(*itemAt(moment, query.subject, items.front()), query.subject));
}

} // namespace

TakeResult checkTake(std::shared_ptr<const Level> level, const Take& take, const Progress& progress) {
    Result<Script> script = readScript(take, level->scene());
    if (!script) {
        return {.verdict = Verdict::Unreadable, .problem = script.error()};
    }
    const Tick ticks = script->inputs.length();
    TakeResult result{.ticks = ticks, .tick = ticks, .warnings = std::move(script->warnings)};
    const auto holds = [](const InputTrack::Line& line) { return line.input != Input{}; };
    if (std::ranges::any_of(script->inputs.lines(), holds) &&
        std::ranges::none_of(level->bodies(), isPlayer, &Body::motion)) {
        result.warnings.push_back({"inputs", "the level has no player to take them."});
    }
    Run run(std::move(level), std::move(script->inputs), 0);
    std::vector<Query>& awaited = script->expect;
    const bool audits = std::ranges::any_of(awaited, &Query::needsFindings) ||
                        std::ranges::any_of(script->never, &Query::needsFindings);
    const auto judge = [&](const Moment& moment) {
        std::erase_if(awaited, [&](const Query& query) { return query.matches(moment); });
        const auto breach =
            std::ranges::find_if(script->never, [&](const Query& query) { return query.matches(moment); });
        if (breach != script->never.end()) {
            result.verdict = Verdict::Failed;
            result.tick = moment.now.tick;
            result.problem.cause = describeBreach(*breach, moment);
        }
        return result.passed() && !(awaited.empty() && script->never.empty());
    };
    Moments(audits).scan(run, 0, ticks, judge, progress);
    if (progress.stop.stop_requested()) {
        result.verdict = Verdict::Stopped;
    } else if (result.passed() && !awaited.empty()) {
        result.verdict = Verdict::Failed;
        result.problem.cause =
            fmt::format("{} must happen, and does not in its {} ticks.", inQuotes(awaited.front().text), ticks);
    }
    return result;
}

} // namespace graze::core
