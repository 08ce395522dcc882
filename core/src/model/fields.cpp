#include "model/fields.h"

#include "model/keywords.h"
#include "model/limits.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

using enum Quantity;
using RangeFault = std::optional<std::string>;

struct FaultFinder {
    Quantity quantity;

    RangeFault operator()(double value) const { return rangeFault(value, quantity); }
    RangeFault operator()(std::int64_t value) const { return rangeFault(static_cast<double>(value), quantity); }
    RangeFault operator()(Vec2 value) const {
        const RangeFault fault = (*this)(value.x);
        return fault ? fault : (*this)(value.y);
    }
    RangeFault operator()(const Rect& value) const {
        const RangeFault fault = FaultFinder{Coordinate}(value.at);
        return fault ? fault : FaultFinder{Size}(value.size);
    }
    RangeFault operator()(const Counts& counts) const {
        for (const auto& [name, count] : counts) {
            if (RangeFault fault = name.empty() ? "a name is empty. Use that of a pickup." : (*this)(count)) {
                return fault;
            }
        }
        return std::nullopt;
    }
    template <class T>
    RangeFault operator()(const std::optional<T>& value) const {
        return value ? (*this)(*value) : std::nullopt;
    }
    template <class T>
    RangeFault operator()(const std::vector<T>& values) const {
        if (std::is_same_v<T, Vec2> && values.size() > limits::points) {
            return fmt::format("{} points are past the limit of 10,000. Split the shape.", values.size());
        }
        for (const T& value : values) {
            if (RangeFault fault = (*this)(value)) {
                return fault;
            }
        }
        return std::nullopt;
    }
    template <class T>
    RangeFault operator()(const T& /*notANumber*/) const {
        return std::nullopt;
    }
};

Fields joined(Fields first, const Fields& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Fields sizeFieldsOf(Shape& shape) {
    switch (shape.kind) {
    case ShapeKind::Rect:
    case ShapeKind::Capsule: return {{"w", &shape.size.x, Size, required}, {"h", &shape.size.y, Size, required}};
    case ShapeKind::Circle: return {{"r", &shape.radius, Size, required}};
    case ShapeKind::Spike: return {{"base", &shape.size.x, Size}, {"height", &shape.size.y, Size}};
    case ShapeKind::Polygon:
    case ShapeKind::Polyline: return {{"points", &shape.points, Coordinate, required}};
    case ShapeKind::Point: break;
    }
    return {};
}

} // namespace

Fields withLenient(Fields fields, Fields later) {
    for (Field& field : later) {
        field.isLenient = true;
    }
    return joined(std::move(fields), later);
}

ValueRange rangeOf(Quantity quantity) {
    constexpr const char* placeLimit = "the limit of ±10,000,000 px";
    constexpr const char* speedLimit = "the speed limit of 10,000 px a tick";
    switch (quantity) {
    case Coordinate: return {-limits::coordinate, limits::coordinate, placeLimit};
    case Size: return {0, limits::coordinate, placeLimit, true};
    case Distance: return {0, limits::coordinate, placeLimit};
    case Velocity: return {-limits::speed, limits::speed, speedLimit};
    case Speed:
    case Acceleration: return {0, limits::speed, speedLimit};
    case TurnRate: return {-limits::speed, limits::speed, "the speed limit of 10,000 degrees a tick"};
    case Spread: return {0, 180};
    case Slope: return {0, 90};
    case Share: return {0, 1};
    case Factor: return {0, limits::speed};
    case Count:
    case Ticks: return {0, 1e9};
    case Period: return {1, 1e9};
    case Damage: return {0, 1e15};
    case Health: return {0, 1e15, nullptr, true};
    case Angle:
    case Whole:
    case None: break;
    }
    return {};
}

std::optional<std::string> rangeFault(double value, Quantity quantity) {
    if (!std::isfinite(value)) {
        return "the number is not finite. Write an ordinary number.";
    }
    const ValueRange range = rangeOf(quantity);
    if (range.limit != nullptr && std::abs(value) > range.most) {
        return fmt::format("{} is past {}. Use a smaller number.", numberText(value), range.limit);
    }
    if (range.aboveLeast && value <= range.least) {
        return fmt::format("{} is not above 0. Use a positive number.", numberText(value));
    }
    if (value < range.least || value > range.most) {
        return fmt::format("{} is out of range. Use a number from {} to {}.", numberText(value),
                           numberText(range.least), numberText(range.most));
    }
    return std::nullopt;
}

FieldValue Field::value() const {
    return std::visit([]<class T>(T* own) { return FieldValue(std::in_place_type<T>, *own); }, target);
}

void Field::assign(const FieldValue& value) const {
    std::visit([&]<class T>(T* own) { *own = std::get<T>(value); }, target);
}

std::optional<std::string> Field::fault() const {
    return std::visit([&](const auto* own) { return FaultFinder{quantity}(*own); }, target);
}

Fields fieldsOf(Shape& shape) {
    Fields fields = joined({{"x", &shape.at.x, Coordinate, required}, {"y", &shape.at.y, Coordinate, required}},
                           sizeFieldsOf(shape));
    fields.push_back({"angle", &shape.angle, Angle});
    return fields;
}

Fields fieldsOf(Surface& surface) {
    return withLenient({{"solid", &surface.solid},
                        {"one_way", &surface.oneWay},
                        {"deadly", &surface.deadly},
                        {"damage", &surface.damage, Damage},
                        {"goal", &surface.goal},
                        {"climbable", &surface.climbable},
                        {"speed_factor", &surface.speedFactor, Factor},
                        {"friction", &surface.friction, Share}},
                       {{"spring", &surface.spring, Velocity},
                        {"conveyor", &surface.conveyor, Velocity},
                        {"checkpoint", &surface.checkpoint},
                        {"pickup", &surface.pickup},
                        {"crumble", &surface.crumble, Ticks},
                        {"stomp", &surface.stomp, Speed}});
}

Fields fieldsOf(TileType& type) {
    Fields fields = joined({{"name", &type.name}, {"polygons", &type.polygons, Coordinate}}, fieldsOf(type.surface));
    fields.push_back({"color", &type.color});
    return fields;
}

Fields fieldsOf(Breakpoint& breakpoint) {
    return {{"when", &breakpoint.when, None, required}, {"enabled", &breakpoint.enabled}};
}

Fields fieldsOf(Take& take) {
    return {{"name", &take.name, None, required},
            {"inputs", &take.inputs},
            {"expect", &take.expect},
            {"never", &take.never}};
}

Fields fieldsOf(Object& object) {
    Fields fields =
        withLenient(fieldsOf(object.surface), {{"needs", &object.needs, Count}, {"leads_to", &object.leadsTo}});
    return joined(std::move(fields), {{"opens", &object.opens},
                                      {"health", &object.health, Health},
                                      {"hurtbox", &object.hurtbox},
                                      {"marker", &object.marker},
                                      {"tags", &object.tags},
                                      {"ignores", &object.ignores},
                                      {"color", &object.color},
                                      {"visible", &object.visible},
                                      {"locked", &object.locked},
                                      {"imported", &object.imported},
                                      {"properties", &object.properties}});
}

Fields fieldsOf(Layer& layer) {
    return {{"id", &layer.id, None, required},     {"cell", &layer.cellSize, Size},
            {"offset", &layer.offset, Coordinate}, {"tags", &layer.tags},
            {"visible", &layer.visible},           {"locked", &layer.locked},
            {"imported", &layer.imported}};
}

Fields fieldsOf(World& world) {
    return {{"bounds", &world.bounds},
            {"seed", &world.seed, Whole},
            {"watch", &world.watch, Distance},
            {"on_death", &world.onDeath}};
}

Fields edgeFieldsOf(World& world) {
    Fields fields;
    for (const Side side : allSides) {
        fields.push_back({keyword(side), &world.edges[static_cast<std::size_t>(side)]});
    }
    return fields;
}

} // namespace graze::core
