#include "commands/run.h"

#include "analysis/moments.h"
#include "io/trace/writer.h"
#include "query/hints.h"
#include "replay/run.h"

namespace graze::core {
namespace {

constexpr Tick defaultTicks = 600;

/// Says whether `until`, which may be null, has matched.
bool printTrace(Run& run, const Query* until, const RunOptions& options, std::ostream& out) {
    const auto print = [&](const Frame& frame) {
        const std::optional<Detail> detail = options.detail ? run.detail(frame.tick, Detail().region) : std::nullopt;
        out << traceLine(frame, detail ? &*detail : nullptr);
    };
    if (!options.last) {
        out << traceHeader(run.level()->scene());
        print(run.frame(0));
    }
    Tick end = run.lastTick();
    bool matched = false;
    const auto visit = [&](const Moment& moment) {
        if (!options.last) {
            print(moment.now);
        }
        matched = until != nullptr && until->matches(moment);
        end = moment.now.tick;
        return !matched && out.good();
    };
    if (until != nullptr || !options.last) {
        Moments(until != nullptr && until->needsFindings()).scan(run, 0, run.lastTick(), visit);
    }
    if (options.last) {
        print(run.frame(end));
    }
    return matched;
}

} // namespace

Exit runCommand(const RunOptions& options, const Console& console) {
    const Result<Query> until = options.until ? parseQuery(*options.until) : Query{};
    if (!until) {
        return refuse(console, "--until", until.error());
    }
    std::optional<PlaySetup> setup = setUpPlay(options.play, console);
    if (!setup) {
        return Exit::BadInput;
    }
    for (const std::string& cause : warningsOf(*until, setup->level->scene())) {
        warn(console, "--until", {{}, cause});
    }
    InputTrack inputs = setup->inputs.value_or(InputTrack());
    inputs.resize(options.ticks.value_or(setup->inputs ? inputs.length() : defaultTicks));
    Run run(setup->level, std::move(inputs), 0);

    const bool matched = printTrace(run, options.until ? &*until : nullptr, options, console.out);
    if (!console.out.flush()) {
        return refuse(console, "standard output", {{}, "the trace could not be written. Check for a full disk."});
    }
    if (options.until && !matched) {
        console.messages << inQuotes(until->text) << " matched in none of the " << run.lastTick() << " ticks.\n";
        return Exit::Failed;
    }
    return Exit::Fine;
}

} // namespace graze::core
