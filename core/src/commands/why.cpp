#include "commands/why.h"

#include "analysis/why.h"
#include "formats/common/json_writer.h"
#include "replay/run.h"

namespace graze::core {

Exit whyCommand(const WhyOptions& options, const Console& console) {
    const std::optional<PlaySetup> setup = setUpPlay(options.play, console);
    if (!setup) {
        return Exit::BadInput;
    }
    const std::string file = pathText(options.play.level);
    const Result<Party> a = findParty(setup->level->scene(), options.a);
    const Result<Party> b = findParty(setup->level->scene(), options.b);
    if (!a || !b) {
        return refuse(console, file, a ? b.error() : a.error());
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
    const Result<Why> why = whyOf(*setup->level, before, now, detail ? &*detail : nullptr, *a, *b);
    if (!why) {
        return refuse(console, file, why.error());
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

} // namespace graze::core
