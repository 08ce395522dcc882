#include "commands/run.h"

#include "analysis/moments.h"
#include "formats/trace/writer.h"
#include "query/hints.h"
#include "replay/run.h"

namespace graze::core {
namespace {

constexpr Tick defaultTicks = 600;

void printFrame(Run& run, const Frame& frame, const RunOptions& options, std::ostream& out) {
    const std::optional<Detail> detail = options.detail ? run.detail(frame.tick, Detail().region) : std::nullopt;
    out << traceLine(frame, detail ? &*detail : nullptr);
}

/// Prints the trace, unless only its last frame is wanted. Gives the tick that `until`, which may be null, matched.
std::optional<Tick> play(Run& run, const Query* until, const RunOptions& options, std::ostream& out,
                         const Progress& progress) {
    if (!options.last) {
        out << traceHeader(run.level()->scene());
        printFrame(run, run.frame(0), options, out);
    } else if (until == nullptr) {
        run.prepare(run.lastTick(), progress);
        return std::nullopt;
    }
    std::optional<Tick> match;
    const auto visit = [&](const Moment& moment) {
        if (!options.last) {
            printFrame(run, moment.now, options, out);
        }
        if (until != nullptr && until->matches(moment)) {
            match = moment.now.tick;
        }
        return !match && out.good();
    };
    Moments(until != nullptr && until->needsFindings()).scan(run, 0, run.lastTick(), visit, progress);
    return match;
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

    const bool scrollsBy = console.outIsScreen && !options.last;
    const std::optional<Tick> match = console.watch(scrollsBy ? "" : "Playing", [&](const Progress& progress) {
        return play(run, options.until ? &*until : nullptr, options, console.out, progress);
    });
    if (console.meter.isCancelled()) {
        return Exit::Cancelled;
    }
    if (options.last) {
        printFrame(run, run.frame(match.value_or(run.lastTick())), options, console.out);
    }
    if (!console.out.flush()) {
        return refuse(console, "standard output", {{}, "the trace could not be written. Check for a full disk."});
    }
    if (options.until && !match) {
        console.messages << inQuotes(until->text) << " matched in none of the " << run.lastTick() << " ticks.\n";
        return Exit::Failed;
    }
    return Exit::Fine;
}

} // namespace graze::core
