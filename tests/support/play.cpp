#include "support/play.h"

#include "model/validate.h"
#include "sim/step.h"

#include <fmt/format.h>

#include <stdexcept>

namespace graze::testing {
namespace {

std::string textOf(const ActiveSegment& segment) {
    if (segment.round) {
        return "round";
    }
    const auto [from, to] = std::minmax({std::pair(segment.from.x, segment.from.y), {segment.to.x, segment.to.y}});
    return fmt::format("{},{}-{},{}", roundedText(from.first), roundedText(from.second), roundedText(to.first),
                       roundedText(to.second));
}

} // namespace

std::vector<Frame> framesOf(const Scene& scene, std::span<const Input> inputs, std::vector<Detail>* details) {
    if (const std::optional<Problem> fault = findFault(scene)) {
        throw std::invalid_argument(fault->message());
    }
    const Level level(scene);
    State state = startState(level);
    Scratch scratch;
    std::vector<Frame> frames{frameOf(level, state, scratch)};
    if (details != nullptr) {
        details->assign(1, {});
    }
    for (const Input& input : inputs) {
        step(level, state, input, scratch, details != nullptr ? &details->emplace_back() : nullptr);
        frames.push_back(frameOf(level, state, scratch));
    }
    return frames;
}

Play::Play(const Scene& scene, std::string_view inputs) {
    const InputTrack track = parseInputs(inputs).value();
    std::vector<Input> each;
    for (Tick tick = 1; tick <= track.length(); ++tick) {
        each.push_back(track.at(tick).input);
    }
    m_frames = framesOf(scene, each, &m_details);
}

const BodyFrame& Play::body(Tick tick, std::string_view id) const {
    const BodyFrame* found = frame(tick).body(frame(tick).scene->objects.find(id).value_or(-1));
    if (found == nullptr) {
        throw std::invalid_argument(fmt::format("{} is no body", id));
    }
    return *found;
}

double Play::top() const {
    double least = infinity;
    for (const Frame& frame : m_frames) {
        least = std::min(least, at(frame.tick).y);
    }
    return least;
}

Ticks Play::airborne() const {
    Ticks ticks;
    for (const Frame& frame : m_frames) {
        if (!grounded(frame.tick)) {
            ticks.push_back(frame.tick);
        }
    }
    return ticks;
}

const Contact& Play::contact(Tick tick) const {
    if (frame(tick).contacts.size() != 1) {
        throw std::invalid_argument(fmt::format("tick {} has not one contact, but: {}", tick, contacts(tick)));
    }
    return frame(tick).contacts.front();
}

std::string Play::contacts(Tick tick) const {
    const Scene& scene = *frame(tick).scene;
    Words words;
    for (const Contact& contact : frame(tick).contacts) {
        words.push_back(
            fmt::format("{} {} {}", scene.objects[contact.a].id, keyword(contact.kind), idOf(scene, contact.b)));
        if (contact.kind == ContactKind::Block) {
            words.back().append(" ").append(keyword(contact.side()));
        }
    }
    return fmt::format("{}", fmt::join(words, "; "));
}

Ticks Play::newContacts() const {
    Ticks ticks;
    for (const Frame& frame : m_frames) {
        ticks.insert(ticks.end(), std::ranges::count(frame.contacts, true, &Contact::isNew), frame.tick);
    }
    return ticks;
}

Ticks Play::events(EventType type) const {
    Ticks ticks;
    for (const Frame& frame : m_frames) {
        ticks.insert(ticks.end(), std::ranges::count(frame.events, type, &Event::type), frame.tick);
    }
    return ticks;
}

std::string Play::active(Tick tick, std::string_view id) const {
    Words words;
    for (const ActiveSegment& segment : detail(tick).active) {
        if (idOf(*frame(tick).scene, segment.thing) == id) {
            words.push_back(textOf(segment));
        }
    }
    std::ranges::sort(words);
    return fmt::format("{}", fmt::join(words, "; "));
}

} // namespace graze::testing
