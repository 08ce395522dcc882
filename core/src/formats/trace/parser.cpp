#include "formats/trace/parser.h"

#include "analysis/audit/frame_geometry.h"

#include <fmt/format.h>

#include <utility>

namespace graze::core {
namespace {

constexpr auto frameKeys = std::to_array<std::string_view>(
    {"tick", "bodies", "contacts", "input", "events", "time", "cells", "log", "marks", "active", "steps"});
constexpr auto markKeys = std::to_array<std::string_view>(
    {"shape", "x", "y", "label", "points", "w", "h", "r", "base", "height", "angle", "color", "id"});

constexpr std::string_view headerStart = R"({"graze_trace")";
constexpr double largestTick = 1e15; // Room for a clock in milliseconds.

bool hasKey(Json object, std::string_view wanted) {
    bool found = false;
    object.forMembers([&](std::string_view key, Json) { found = found || equalsIgnoringCase(key, wanted); });
    return found;
}

void readButton(const Entry& entry, const TraceUnits& units, Frame& frame) {
    const std::string_view word = wordOf(entry);
    if (const std::optional<Key> key = parseKeyword<Key>(word)) {
        frame.input.hold(*key);
        return;
    }
    const std::vector<std::string_view> parts = split(word, "=,");
    if (parts.size() == 3 && equalsIgnoringCase(parts[0], "pointer")) {
        const Vec2 place{parseNumber(parts[1]).value_or(infinity), parseNumber(parts[2]).value_or(infinity)};
        if (isWithinReach(units.placeOf(place))) {
            frame.input.pointer = units.placeOf(place);
            return;
        }
    }
    frame.otherButtons.emplace_back(word);
}

Mark markOf(const Entry& entry, const TraceUnits& units, TraceWarnings& warnings) {
    const Keyed keyed(entry, markKeys, warnings);
    Object object = Object::of(keyed.require("shape").keyword<ShapeKind>());
    object.id = "mark";
    Shape& shape = object.shape;
    readSizes(keyed, units, true, shape);
    if (const std::optional<Entry> angle = keyed["angle"]) {
        shape.angle = units.degreesOf(angle->number());
    }
    const auto coordinate = [&](std::string_view key) {
        const std::optional<Entry> value = keyed[key];
        return value ? quantityOf(*value, Quantity::Coordinate, units.scale) : 0;
    };
    shape.at = units.directionOf({coordinate("x"), coordinate("y")}) - units.anchorOf(shape, shape.angle);
    if (shape.kind == ShapeKind::Polyline && outlineOf(shape).points.size() == 1) { // A ray that hit at once.
        shape.kind = ShapeKind::Point;
        shape.at = shape.at + std::exchange(shape.points, {}).front();
    }
    checkObject(entry, object);
    const auto text = [&](std::string_view key) { return keyed[key] ? std::string(wordOf(*keyed[key])) : ""; };
    return {shape, text("label"), text("color")};
}

/// A mark is only drawn, so a bad one costs no more than itself.
void readMarks(const TraceContext& context, const Keyed& keyed) {
    context.state.frame.marks.clear();
    keyed.forItems("marks", [&](const Entry& entry) {
        try {
            context.state.frame.marks.push_back(markOf(entry, context.units(), context.warnings));
        } catch (const ReadError& error) {
            context.warnings.add({error.problem.place, error.problem.cause + " The mark is left out."});
        }
    });
}

void readLog(TraceState& state, const Keyed& keyed) {
    std::vector<std::string>& log = state.frame.log = std::exchange(state.output, {}).lines();
    const auto add = [&](const Entry& line) {
        log.push_back(line.json.type() == JsonType::String ? std::string(line.text()) : line.json.written());
    };
    if (const std::optional<Entry> lone = keyed["log"]; lone && lone->json.type() == JsonType::String) {
        add(*lone);
    } else {
        keyed.forItems("log", add);
    }
}

} // namespace

Problem unreadableTrace(const std::error_code& trouble) {
    return {{},
            fmt::format("the trace cannot be read{}. Check its path and its permissions.",
                        trouble ? " (" + trouble.message() + ")" : "")};
}

Result<TraceParser::Line> TraceParser::take(const TextLine& line) {
    m_warnings.line = line.number;
    try {
        return read(line);
    } catch (const ReadError& error) {
        return failure(m_warnings.placeOf(error.problem.place), error.problem.cause);
    }
}

std::optional<Problem> TraceParser::faultAtEnd() const {
    if (m_state.header) {
        return std::nullopt;
    }
    return m_brokenHeader.value_or(
        Problem{{}, R"(this is no Graze trace: it has no header. Begin it with the line {"graze_trace": 1}.)"});
}

TraceParser::Line TraceParser::read(const TextLine& line) {
    const std::string_view text = trimmed(line.text);
    if (text.empty()) {
        return Line::Other;
    }
    if (!text.starts_with('{') && !text.starts_with("/*")) {
        return readBroken(line, {});
    }
    const Result<JsonDocument> document = m_json.parse(line.text);
    if (!document) {
        return readBroken(line, document.error());
    }
    const Entry root{Json(*document)};
    if (root.json.type() == JsonType::Object && hasKey(root.json, "graze_trace")) {
        readHeader(root);
        return Line::Header;
    }
    // A game's own structured log may have a tick too, which before the header is only output.
    if (root.json.type() == JsonType::Object &&
        (hasKey(root.json, "bodies") ||
         (m_state.header && (hasKey(root.json, "tick") || hasKey(root.json, "contacts"))))) {
        readFrame(root);
        return Line::Frame;
    }
    m_state.output.add(line.text);
    return Line::Other;
}

TraceParser::Line TraceParser::readBroken(const TextLine& line, const Problem& problem) {
    // A game that crashed and was started again appends its header to the line that it left.
    if (const std::size_t header = line.text.rfind(headerStart); header != std::string::npos && header > 0) {
        const TextLine rest{line.text.substr(header), line.number, line.unfinished};
        if (m_json.parse(rest.text)) {
            static_cast<void>(read({line.text.substr(0, header), line.number, true}));
            return read(rest);
        }
    }
    const bool isObject = trimmed(line.text).starts_with('{');
    const bool isHeader = isObject && line.text.find("\"graze_trace\"") != std::string::npos;
    const bool isOurs = isHeader || (isObject && line.text.find("\"tick\"") != std::string::npos);
    if (isObject && line.unfinished) {
        m_warnings.add({{}, "the line is cut short, as by a crash, and is left out."});
    } else if ((isOurs || (isObject && containsIgnoringCase(line.text, "\"tick\""))) &&
               !problem.place.starts_with("line ")) { // JSON, but past a limit or with a key twice.
        throw ReadError(problem);
    } else if (isHeader) { // Its frames would be taken for more of the run before.
        throw ReadError({{}, "the header must be whole on one line, and " + problem.cause});
    } else if (isOurs) {
        m_warnings.add({{}, "a frame that is not valid JSON is left out. Write each whole on a line of its own."});
    }
    if (isHeader && !m_state.header) {
        m_brokenHeader = {m_warnings.placeOf({}), "the header is cut short. Record the trace again."};
    }
    m_state.output.add(line.text);
    return Line::Other;
}

void TraceParser::readHeader(const Entry& root) {
    TraceState next(std::make_shared<const TraceHeader>(m_headers.read(root, m_warnings)));
    m_endedOutput = m_state.hasFrame ? std::optional(m_state.output) : std::nullopt;
    if (!m_state.hasFrame) {
        next.output = m_state.output;
    }
    m_state = std::move(next);
    m_ids = {};
}

void TraceParser::readFrame(const Entry& root) {
    if (!m_state.header) {
        root.fail(R"(a frame comes before any header. Begin the trace with the line {"graze_trace": 1}.)");
    }
    const TraceContext context{m_state, m_ids, m_warnings};
    const Keyed keyed(root, frameKeys, m_warnings);
    Frame& frame = m_state.frame;
    const Entry tickEntry = keyed.require("tick");
    const Tick tick = tickEntry.whole();
    if (std::abs(static_cast<double>(tick)) > largestTick) {
        tickEntry.fail("the tick is past the limit of ±10^15. Count from a smaller number.");
    }
    if (m_state.hasFrame && tick <= frame.tick) {
        tickEntry.fail(fmt::format("tick {} comes after tick {}, but ticks must rise. For a restart, write the header "
                                   "again first.",
                                   tick, frame.tick));
    }
    const Tick ticks = m_state.hasFrame ? tick - frame.tick : 1;
    const std::optional<double> before =
        std::exchange(frame.time, keyed["time"] ? std::optional(keyed["time"]->number()) : std::nullopt);
    const bool timed = before && frame.time && *frame.time > *before;
    frame.tick = tick;

    readBodies(context, keyed, ticks,
               timed ? (*frame.time - *before) / static_cast<double>(ticks) : 1 / context.units().tickRate);
    readMeetings(context, keyed);
    frame.input = {};
    frame.otherButtons.clear();
    keyed.forItems("input", [&](const Entry& button) { readButton(button, context.units(), frame); });
    std::ranges::sort(frame.otherButtons);
    readLog(m_state, keyed);
    readMarks(context, keyed);
    m_state.hasFrame = true;
}

} // namespace graze::core
