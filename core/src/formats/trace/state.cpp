#include "formats/trace/state.h"

#include "formats/common/encoding.h"
#include "formats/trace/properties.h"
#include "model/limits.h"
#include "model/validate.h"

#include <fmt/format.h>
#include <utility>

namespace graze::core {

void OtherOutput::add(std::string_view line) {
    constexpr std::size_t mostLines = 1000;
    constexpr std::size_t longest = 2000; // bytes
    if (m_lines.size() == mostLines) {
        m_lines.erase(m_lines.begin(), m_lines.begin() + mostLines / 2);
        m_dropped += mostLines / 2;
    }
    m_lines.push_back(mendedUtf8(line.substr(0, longest)) + (line.size() > longest ? "…" : ""));
}

std::vector<std::string> OtherOutput::lines() const {
    std::vector<std::string> all = m_lines;
    if (m_dropped > 0) {
        all.insert(all.begin(), fmt::format("({} lines of output are left out)", m_dropped));
    }
    return all;
}

TraceState::TraceState(std::shared_ptr<const TraceHeader> ownHeader)
    : header(std::move(ownHeader)), scene(header->start->level->scene()) {
    for (const Body& body : header->start->level->bodies()) {
        BodyFrame& own = frame.bodies.emplace_back();
        own.object = body.object;
        own.at = body.source->shape.at;
        own.angle = body.source->shape.angle;
        own.properties = propertiesOf(body.source->properties.text);
    }
    courses.resize(frame.bodies.size());
}

std::int16_t TraceState::noteSourceLine(std::string_view line) {
    constexpr std::ptrdiff_t mostLines = 1000; // in one frame
    std::vector<std::string>& lines = frame.sourceLines;
    const std::ptrdiff_t index = std::ranges::find(lines, line) - lines.begin();
    if (index >= mostLines || line.empty()) {
        return -1;
    }
    if (index == std::ssize(lines)) {
        lines.emplace_back(line);
    }
    return static_cast<std::int16_t>(index);
}

void TraceState::retire(int object, Motion motion) {
    Object& own = editScene().objects.edit(object);
    Kept taken{roleOf(object),
               std::move(motion),
               std::exchange(own.visible, false),
               std::exchange(own.marker, true),
               std::exchange(own.ignores, {}),
               std::exchange(own.opens, {})};
    if (taken != Kept{}) {
        kept.edit()[object] = std::move(taken);
    }
    setRole(object, Role::Retired);
}

void TraceState::revive(int object) {
    Kept taken = kept->contains(object) ? std::move(kept.edit().extract(object).mapped()) : Kept{};
    Object& own = editScene().objects.edit(object);
    own.motion = std::move(taken.motion);
    own.visible = taken.visible;
    own.marker = taken.marker;
    own.ignores = own.ignores.empty() ? std::move(taken.ignores) : own.ignores;
    own.opens = own.opens.empty() ? std::move(taken.opens) : own.opens;
    setRole(object, taken.role);
}

std::optional<int> TraceIds::find(const TraceState& state, std::string_view id) {
    for (int index = state.firstAdded() + static_cast<int>(m_added.size()); index < state.scene.objects.size();
         ++index) {
        m_added.emplace(state.scene.objects[index].id, index);
    }
    if (const auto found = m_added.find(std::string(id)); found != m_added.end()) {
        return found->second < state.scene.objects.size() ? std::optional(found->second) : std::nullopt;
    }
    return state.header->start->ids.find(id);
}

int TraceIds::add(TraceState& state, const Entry& where, Object object, TraceState::Role role) {
    if (static_cast<std::size_t>(state.scene.objects.size()) >= limits::objects) {
        where.fail("the run has more ids than the limit of 1,000,000 objects. Use the ids of what is gone again.");
    }
    constexpr std::size_t blockSize = 16; // Each body that comes or goes has its block copied.
    state.editScene().objects.append(std::move(object), blockSize);
    state.roles.edit().push_back(role);
    return state.scene.objects.size() - 1;
}

void readSizes(const Keyed& keyed, const TraceUnits& units, bool whole, Shape& shape) {
    const auto read = [&](std::string_view key, double& size, bool needed = true) {
        if (const std::optional<Entry> entry = whole && needed ? keyed.require(key) : keyed[key]) {
            size = quantityOf(*entry, Quantity::Size, units.scale);
        }
    };
    switch (shape.kind) {
    case ShapeKind::Rect:
    case ShapeKind::Capsule:
        read("w", shape.size.x);
        read("h", shape.size.y);
        break;
    case ShapeKind::Circle: read("r", shape.radius); break;
    case ShapeKind::Spike:
        read("base", shape.size.x, false);
        read("height", shape.size.y, false);
        break;
    case ShapeKind::Polygon:
    case ShapeKind::Polyline:
        if (const std::optional<Entry> points = whole ? keyed.require("points") : keyed["points"]) {
            shape.points.clear();
            points->forItems([&](const Entry& point) { shape.points.push_back(units.placeOf(anyPairOf(point))); });
        }
        break;
    case ShapeKind::Point: break;
    }
}

void checkObject(const Entry& where, Object object) {
    object.shape.at = {};
    object.shape.angle = 0;
    object.motion = {};
    object.opens.clear();
    Scene scene;
    scene.objects.append(std::move(object));
    if (const std::optional<Problem> fault = findFault(scene)) {
        throw ReadError({where.path() + fault->place.substr(fault->place.find(']') + 1), fault->cause});
    }
}

} // namespace graze::core
