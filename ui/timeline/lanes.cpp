#include "timeline/lanes.h"

#include <set>

namespace graze::ui {
namespace {

constexpr std::size_t mostOtherButtons = 6;

} // namespace

bool Lane::isHeld(const InputTrack::Line& line) const {
    if (isPointer) {
        return line.input.pointer.has_value();
    }
    return key ? line.input.holds(*key) : std::ranges::count(line.otherButtons, name) > 0;
}

std::vector<TickSpan> Lane::barsIn(const InputTrack& inputs, TickSpan range) const {
    const std::vector<InputTrack::Line>& lines = inputs.lines();
    auto line = std::ranges::lower_bound(lines, range.first, {}, &InputTrack::Line::last);
    while (line != lines.begin() && line != lines.end() && isHeld(*line) && isHeld(*std::prev(line))) {
        --line;
    }
    std::vector<TickSpan> bars;
    for (; line != lines.end(); ++line) {
        const Tick first = line == lines.begin() ? 1 : std::prev(line)->last + 1;
        const bool goesOn = isHeld(*line) && !bars.empty() && bars.back().last + 1 == first;
        if (goesOn) {
            bars.back().last = line->last;
        } else if (first > range.last) {
            break;
        } else if (isHeld(*line)) {
            bars.push_back({first, line->last});
        }
    }
    return bars;
}

InputTrack Lane::edited(InputTrack inputs, TickSpan cleared, TickSpan held) const {
    const auto set = [&](TickSpan span, bool on) {
        span.first = std::max<Tick>(span.first, 1);
        if (span.empty()) {
            return;
        }
        inputs.edit(span.first, span.last, [&](InputTrack::Line& line) {
            if (key) {
                line.input.hold(*key, on);
            } else if (on != isHeld(line)) {
                on ? line.otherButtons.push_back(name) : static_cast<void>(std::erase(line.otherButtons, name));
            }
        });
    };
    set({cleared.first, std::min(cleared.last, inputs.length())}, false);
    set(held, true);
    return inputs;
}

std::vector<Lane> lanesOf(const Level* level, const InputTrack& inputs) {
    Input used;
    std::set<std::string> others;
    for (const InputTrack::Line& line : inputs.lines()) {
        used.keys |= line.input.keys;
        used.pointer = line.input.pointer ? line.input.pointer : used.pointer;
        others.insert(line.otherButtons.begin(), line.otherButtons.end());
    }
    std::vector<Lane> lanes;
    const std::span<const Body> bodies = level != nullptr ? level->bodies() : std::span<const Body>();
    for (const Body& body : bodies) {
        used.keys |= keysOf(body.source->motion);
    }
    for (const Key key : allKeys) {
        if (used.holds(key)) {
            lanes.push_back({std::string(keyword(key)), key});
        }
    }
    if (used.pointer) {
        lanes.push_back({"pointer", std::nullopt, true});
    }
    const std::size_t most = lanes.size() + mostOtherButtons;
    for (auto name = others.begin(); name != others.end() && lanes.size() < most; ++name) {
        lanes.push_back({*name});
    }
    return lanes;
}

} // namespace graze::ui
