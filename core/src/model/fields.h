#pragma once

#include "model/scene.h"

#include <variant>

// One table of each part's fields: their keys, order, units and ranges. The reader, the writer and the inspector all
// work from it, so that they cannot disagree.

namespace graze::core {

/// What a number measures, which sets its unit and its range.
enum class Quantity : std::uint8_t {
    None,
    Coordinate,
    Size,     ///< Above 0.
    Distance, ///< 0 or more.
    Velocity, ///< Either sign.
    Speed,    ///< 0 or more.
    Acceleration,
    Angle,
    Spread, ///< 0 to 180 degrees.
    Slope,  ///< 0 to 90 degrees.
    TurnRate,
    Share, ///< 0 to 1.
    Factor,
    Ticks,
    Period, ///< 1 tick or more.
    Count,  ///< 0 or more.
    Damage,
    Health,
    Whole,
};

template <class... Types>
struct FieldTypes {
    using Value = std::variant<Types...>;
    using Pointer = std::variant<Types*...>;
};

using AllFieldTypes = FieldTypes<bool, double, std::int64_t, std::optional<double>, Vec2, std::optional<Vec2>,
                                 std::optional<Rect>, std::vector<double>, std::vector<Vec2>, std::vector<Polygon>,
                                 std::string, std::vector<std::string>, Counts, RawJson, Method, EdgeKind, OnDeath>;
using FieldValue = AllFieldTypes::Value;

/// A field of one particular value, which it points into.
struct Field {
    std::string_view key;
    AllFieldTypes::Pointer target;
    Quantity quantity = Quantity::None;
    bool required = false; ///< A file must give it. The writer leaves the others out when they have their default.

    /// What the inspector and the schema say of a motion's field. The window has its own words for the others.
    const char* caption = nullptr;
    const char* help = "";
    const char* whenEmpty = nullptr; ///< Stands in an empty field.

    /// It is younger than the format's version, so a file may use its key for something else. A value of the wrong form
    /// is then only warned of, and kept as an unknown key's is.
    bool isLenient = false;

    [[nodiscard]] Field captioned(const char* name, const char* sentence = "", const char* empty = nullptr) const {
        return {key, target, quantity, required, name, sentence, empty, isLenient};
    }

    [[nodiscard]] FieldValue value() const;

    /// `value` holds the field's own type.
    void assign(const FieldValue& value) const;

    /// Why its value is out of range, with the cure.
    [[nodiscard]] std::optional<std::string> fault() const;
};
using Fields = std::vector<Field>;

/// For `Field::required`.
inline constexpr bool required = true;

/// `fields`, and then `later` as lenient ones.
[[nodiscard]] Fields withLenient(Fields fields, Fields later);

struct ValueRange {
    double least = -infinity;
    double most = infinity;
    const char* limit = nullptr; ///< Names the bound, if it is one of Graze's limits and not in the number's nature.
    bool aboveLeast = false;     ///< `least` itself is out of range.
};
[[nodiscard]] ValueRange rangeOf(Quantity quantity);

/// Why `value` is no such quantity, with the cure.
[[nodiscard]] std::optional<std::string> rangeFault(double value, Quantity quantity);

[[nodiscard]] Fields fieldsOf(Shape& shape);
[[nodiscard]] Fields fieldsOf(Motion& motion);
[[nodiscard]] Fields fieldsOf(Surface& surface);
[[nodiscard]] Fields fieldsOf(TileType& type);
[[nodiscard]] Fields fieldsOf(Breakpoint& breakpoint);
[[nodiscard]] Fields fieldsOf(Take& take);

/// All but its id, shape and motion.
[[nodiscard]] Fields fieldsOf(Object& object);

/// All but its cells.
[[nodiscard]] Fields fieldsOf(Layer& layer);

/// All but its edges.
[[nodiscard]] Fields fieldsOf(World& world);
[[nodiscard]] Fields edgeFieldsOf(World& world);

} // namespace graze::core
