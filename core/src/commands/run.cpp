#include "commands/run.h"

#include "io/trace_writer.h"
#include "sim/step.h"

namespace graze::core {
namespace {

constexpr Tick defaultTicks = 600;

void printTrace(const Level& level, const InputTrack& inputs, const RunOptions& options, std::ostream& out) {
    const Tick ticks = options.ticks.value_or(options.inputs ? inputs.length() : defaultTicks);
    State state = startState(level);
    Scratch scratch;
    if (!options.last) {
        out << traceHeader(level.scene());
    }
    for (Tick tick = 0; tick <= ticks && out; ++tick) {
        const bool shown = !options.last || tick == ticks;
        const InputTrack::Line& held = inputs.at(tick);
        Detail detail;
        if (tick > 0) {
            step(level, state, held.input, scratch, shown && options.detail ? &detail : nullptr);
        }
        if (shown) {
            Frame frame = frameOf(level, state, scratch);
            frame.input = held.input;
            frame.otherButtons = held.otherButtons;
            out << traceLine(frame, &detail);
        }
    }
}

} // namespace

Exit runCommand(const RunOptions& options, const Console& console) {
    const Result<InputTrack> inputs = parseInputs(options.inputs.value_or(""));
    if (!inputs) {
        return refuse(console, "--inputs", inputs.error());
    }
    for (const std::string& cause : inputs->warnings()) {
        warn(console, "--inputs", {{}, cause});
    }
    std::optional<LoadedScene> loaded = openLevel(console, options.level, options.import);
    if (!loaded) {
        return Exit::BadInput;
    }
    const Level level(std::move(loaded->scene));

    printTrace(level, *inputs, options, console.out);
    if (!console.out.flush()) {
        return refuse(console, "standard output", {{}, "the trace could not be written. Check for a full disk."});
    }
    return Exit::Fine;
}

} // namespace graze::core
