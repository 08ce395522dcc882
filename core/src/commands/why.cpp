#include "commands/why.h"

#include "analysis/why.h"
#include "commands/open_trace.h"
#include "formats/common/json_writer.h"
#include "replay/run.h"

namespace graze::core {
namespace {

/// One tick of a run or a trace.
struct WhyTick {
    const Level& level;
    const Frame& before;
    const Frame& now;
    const Detail* detail;
};

Exit answerWhy(const WhyOptions& options, const WhyTick& tick, const Console& console) {
    const Result<Party> a = findParty(tick.level.scene(), options.a);
    const Result<Party> b = findParty(tick.level.scene(), options.b);
    const Result<Why> why = a && b ? whyOf(tick.level, tick.before, tick.now, tick.detail, *a, *b)
                                   : tl::unexpected(a ? b.error() : a.error());
    if (!why) {
        return refuse(console, pathText(options.play.level), why.error());
    }
    std::string report;
    if (options.json) {
        JsonScope json(report, "{}");
        json.add("reason", why->reason);
        json.add("gap", why->gap);
        json.add("text", why->text);
    } else {
        report = std::string(keyword(why->reason)) + ": " + printable(why->text);
    }
    console.out << report << '\n';
    return Exit::Fine;
}

Exit whyInTrace(const WhyOptions& options, const Console& console) {
    const PlayOptions& play = options.play;
    if (play.inputs || play.take || play.method) {
        return refuse(console, pathText(play.level),
                      {{}, "a trace has been played already. Leave out --inputs, --take and --method."});
    }
    StreamFrames frames(true);
    const std::optional<Exit> failed =
        readTraceAt({play.level, nullptr, play.import}, console, options.run.value_or(1), options.tick, frames);
    if (failed) {
        return *failed;
    }
    const Exit exit = answerWhy(options, {*frames.level(), frames.before(), frames.now(), nullptr}, console);
    if (exit == Exit::Fine && !options.run && !options.json && console.outIsScreen) {
        console.tell("That is in run 1. If the trace has more runs, --run picks another.");
    }
    return exit;
}

} // namespace

Exit whyCommand(const WhyOptions& options, const Console& console) {
    if (isTracePath(options.play.level)) {
        return whyInTrace(options, console);
    }
    if (options.run || options.tick < 0 || options.tick > limits::ticks) {
        return refuse(console, options.run ? "--run" : "--tick",
                      {{},
                       options.run ? "only a trace has runs. Leave it out for a level."
                                   : "this is no number of ticks. Write a whole number from 0 to 10^12."});
    }
    const std::optional<PlaySetup> setup = setUpPlay(options.play, console);
    if (!setup) {
        return Exit::BadInput;
    }
    for (const std::string& name : {options.a, options.b}) { // Before a long run.
        if (const Result<Party> party = findParty(setup->level->scene(), name); !party) {
            return refuse(console, pathText(options.play.level), party.error());
        }
    }
    InputTrack inputs = setup->inputs.value_or(InputTrack());
    inputs.resize(options.tick);
    Run run(setup->level, std::move(inputs), 0);
    const Tick previous = std::max<Tick>(options.tick - 1, 0);
    if (!console.watch("Playing", [&](const Progress& progress) { return run.prepare(previous, progress); })) {
        return Exit::Cancelled;
    }
    const Frame before = run.frame(previous);
    const Frame now = run.frame(options.tick);
    const std::optional<Detail> detail = run.detail(options.tick, Detail().region);
    return answerWhy(options, {*setup->level, before, now, detail ? &*detail : nullptr}, console);
}

} // namespace graze::core
