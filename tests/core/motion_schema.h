#pragma once

#include "formats/common/json_writer.h"
#include "model/limits.h"
#include "model/motion_type.h"
#include "model/validate.h"

#include <fmt/format.h>

// Writes the definitions of the scene's JSON Schema that follow from the table of motions.

namespace graze::testing::motion_schema {

using namespace graze::core;

template <class T>
std::string jsonOf(const T& value) {
    std::string text;
    appendJson(text, value);
    return text;
}

inline std::string_view unitOf(Quantity quantity) {
    using enum Quantity;
    switch (quantity) {
    case Coordinate:
    case Size:
    case Distance: return ", in px";
    case Velocity:
    case Speed: return ", in px a tick";
    case Acceleration: return ", in px a tick²";
    case Angle:
    case Spread:
    case Slope: return ", in degrees";
    case TurnRate: return ", in degrees a tick";
    case Ticks:
    case Period: return ", in ticks";
    default: return "";
    }
}

/// A rule's JSON type, and its other members. The pointer only names the C++ type.
struct Rule {
    Quantity quantity;
    using Parts = std::pair<std::string, std::string>;

    [[nodiscard]] std::string range() const {
        const ValueRange own = rangeOf(quantity);
        return own.most == infinity ? ""
                                    : fmt::format(R"(, "{}": {:.0f}, "maximum": {:.0f})",
                                                  own.aboveLeast ? "exclusiveMinimum" : "minimum", own.least, own.most);
    }
    template <class T>
    [[nodiscard]] std::string items() const {
        const Parts item = (*this)(static_cast<const T*>(nullptr));
        return fmt::format(R"(, "items": {{"type": {}{}}})", item.first, item.second);
    }

    Parts operator()(const bool* /*type*/) const { return {R"("boolean")", ""}; }
    Parts operator()(const std::string* /*type*/) const { return {R"("string")", ""}; }
    Parts operator()(const double* /*type*/) const { return {R"("number")", range()}; }
    Parts operator()(const std::int64_t* /*type*/) const { return {R"("integer")", range()}; }
    Parts operator()(const Vec2* /*type*/) const {
        return {R"("array")", items<double>() + R"(, "minItems": 2, "maxItems": 2)"};
    }
    template <class T>
    Parts operator()(const std::vector<T>* /*type*/) const {
        const std::string most = std::is_same_v<T, Vec2> ? fmt::format(R"(, "maxItems": {})", limits::points) : "";
        return {R"("array")", items<T>() + most};
    }
    template <class T>
    Parts operator()(const std::optional<T>* /*type*/) const {
        const Parts given = (*this)(static_cast<const T*>(nullptr));
        return {fmt::format(R"([{}, "null"])", given.first), given.second};
    }
    template <class T>
    Parts operator()(const T* /*type*/) const {
        if constexpr (HasKeywords<T>) {
            return {R"("string")", fmt::format(R"(, "enum": ["{}"])", fmt::join(Keywords<T>::words, R"(", ")"))};
        } else {
            return {R"("object")", ""}; // No motion has such a field, and the test of agreement would say so.
        }
    }
};

inline std::string propertyOf(const Field& field) {
    const auto [type, rest] = std::visit([&](const auto* value) { return Rule{field.quantity}(value); }, field.target);
    const std::string usual = std::visit([](const auto* value) { return jsonOf(*value); }, field.target);
    const std::string sentences = fmt::format("{}{}. {}", field.caption != nullptr ? field.caption : field.key,
                                              unitOf(field.quantity), field.help);
    return fmt::format(",\n        \"{}\": {{\n          \"description\": {},\n          \"type\": {}{}{}\n        }}",
                       field.key, jsonOf(std::string(trimmed(sentences))), type, rest,
                       field.required ? "" : R"(, "default": )" + usual);
}

inline std::string definitionOf(MotionKind kind) {
    Motion motion = motionOf(kind);
    std::string needed;
    std::string properties;
    for (const Field& field : fieldsOf(motion)) {
        needed += field.required ? fmt::format(R"(, "{}")", field.key) : "";
        properties += propertyOf(field);
    }
    return fmt::format("    \"motion_{0}\": {{\n"
                       "      \"description\": {1},\n"
                       "      \"type\": \"object\",\n"
                       "      \"required\": [\"type\"{2}],\n"
                       "      \"additionalProperties\": false,\n"
                       "      \"properties\": {{\n"
                       "        \"type\": {{\"description\": {1}, \"const\": \"{0}\"}}{3}\n"
                       "      }}\n"
                       "    }},\n",
                       keyword(kind), jsonOf(std::string(typeOf(kind).summary)), needed, properties);
}

inline std::string clauseOf(const std::string& condition, const std::string& rule) {
    return fmt::format("        {{\n          \"if\": {},\n          \"then\": {}\n        }}", condition, rule);
}

/// From the definition `movable` to that of the last motion.
inline std::string definitions() {
    std::vector<std::string> shapeClauses;
    std::vector<std::string> fieldClauses;
    std::string each;
    for (const std::string_view word : Keywords<MotionKind>::words) {
        const MotionKind kind = parseKeyword<MotionKind>(word).value();
        const std::string isIt = fmt::format(
            R"({{"type": "object", "required": ["type"], "properties": {{"type": {{"const": "{}"}}}}}})", word);
        std::vector<std::string_view> shapes(Keywords<ShapeKind>::words.begin(), Keywords<ShapeKind>::words.end());
        if (std::erase_if(
                shapes, [&](std::string_view shape) { return !canMove(*parseKeyword<ShapeKind>(shape), kind); }) > 0) {
            shapeClauses.push_back(clauseOf(
                fmt::format(R"({{"required": ["motion"], "properties": {{"motion": {}}}}})", isIt),
                fmt::format(R"({{"properties": {{"shape": {{"enum": ["{}"]}}}}}})", fmt::join(shapes, R"(", ")"))));
        }
        fieldClauses.push_back(clauseOf(isIt, fmt::format(R"({{"$ref": "#/definitions/motion_{}"}})", word)));
        each += definitionOf(kind);
    }
    return fmt::format("    \"movable\": {{\n"
                       "      \"description\": \"The shapes that can have each motion.\",\n"
                       "      \"allOf\": [\n{}\n      ]\n"
                       "    }},\n"
                       "    \"motion\": {{\n"
                       "      \"description\": \"How an object moves. Without one it stands still.\",\n"
                       "      \"type\": [\"object\", \"null\"],\n"
                       "      \"required\": [\"type\"],\n"
                       "      \"properties\": {{\n"
                       "        \"type\": {{\n"
                       "          \"description\": \"Which motion it is.\",\n"
                       "          \"enum\": [\"{}\"]\n"
                       "        }}\n"
                       "      }},\n"
                       "      \"allOf\": [\n{}\n      ]\n"
                       "    }},\n{}",
                       fmt::join(shapeClauses, ",\n"), fmt::join(Keywords<MotionKind>::words, R"(", ")"),
                       fmt::join(fieldClauses, ",\n"), each);
}

} // namespace graze::testing::motion_schema
