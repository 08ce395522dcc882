#include "panels/tuning/knobs.h"

#include "common/text.h"
#include "model/input.h"

namespace graze::ui {
namespace {

using enum Quantity;

/// A slider's step and its end.
std::pair<double, double> spanOf(Quantity quantity) {
    switch (quantity) {
    case Acceleration: return {0.01, 1.5};
    case Share: return {0.05, 1};
    case Ticks:
    case Period: return {1, 30};
    case Count: return {1, 5};
    case Distance: return {1, 16};
    case Slope: return {1, 90};
    default: return {0.05, 12};
    }
}

/// Reads and writes one part of each kind of field that has numbers.
struct PartOf {
    int part = 0;

    static int count(const FieldValue& value) {
        if (std::holds_alternative<std::optional<Vec2>>(value) || std::holds_alternative<std::vector<double>>(value)) {
            return 2;
        }
        const bool isOne = std::holds_alternative<double>(value) || std::holds_alternative<std::int64_t>(value) ||
                           std::holds_alternative<std::optional<double>>(value);
        return isOne ? 1 : 0;
    }

    [[nodiscard]] std::optional<double> read(const FieldValue& value) const {
        if (const auto* pair = std::get_if<std::optional<Vec2>>(&value)) {
            return *pair ? std::optional(part == 0 ? (*pair)->x : (*pair)->y) : std::nullopt;
        }
        if (const auto* list = std::get_if<std::vector<double>>(&value)) {
            return part < std::ssize(*list) ? std::optional((*list)[part]) : std::nullopt;
        }
        if (const auto* whole = std::get_if<std::int64_t>(&value)) {
            return static_cast<double>(*whole);
        }
        const auto* plain = std::get_if<double>(&value);
        return plain != nullptr ? *plain : std::get<std::optional<double>>(value);
    }

    void write(FieldValue& value, std::optional<double> number) const {
        if (auto* pair = std::get_if<std::optional<Vec2>>(&value)) {
            Vec2 both = pair->value_or(Vec2{1, 1} * number.value_or(0));
            (part == 0 ? both.x : both.y) = number.value_or(0);
            *pair = number ? std::optional(both) : std::nullopt;
        } else if (auto* list = std::get_if<std::vector<double>>(&value)) {
            list->resize(number ? std::max<std::size_t>(list->size(), part + 1) : part, number.value_or(0));
            if (number) {
                (*list)[part] = *number;
            }
        } else if (std::holds_alternative<std::int64_t>(value)) {
            value = std::int64_t{std::llround(number.value_or(0))};
        } else if (std::holds_alternative<double>(value)) {
            value = number.value_or(0);
        } else {
            value = number;
        }
    }
};

QString captionOf(const Field& field, int part) {
    if (field.key == "jumps") {
        return part == 0 ? Text::tr("Jump") : Text::tr("Second jump");
    }
    if (field.key == "wall_jump") {
        return part == 0 ? Text::tr("Off the wall") : Text::tr("Up the wall");
    }
    const QString caption = field.caption != nullptr ? Text::tr(field.caption) : toQt(field.key);
    return PartOf::count(field.value()) == 1 ? caption : caption + (part == 0 ? " x" : " y");
}

Knob knobOf(const Field& field, int part) {
    const auto [step, most] = spanOf(field.quantity);
    const FieldValue value = field.value();
    Knob knob{toQt(field.key) + (part > 0 ? ".1" : ""),
              captionOf(field, part),
              Text::tr(field.help),
              field.quantity,
              step,
              most,
              PartOf{part}.read(value)};
    if (!std::holds_alternative<double>(value) && !std::holds_alternative<std::int64_t>(value)) {
        knob.whenEmpty = field.whenEmpty != nullptr ? Text::tr(field.whenEmpty) : Text::tr("none");
    }
    knob.set = [key = field.key, part](Motion& motion, std::optional<double> number) {
        const Fields fields = fieldsOf(motion);
        const Field& own = *std::ranges::find(fields, key, &Field::key);
        FieldValue changed = own.value();
        PartOf{part}.write(changed, number ? std::optional(std::max(*number, rangeOf(own.quantity).least)) : number);
        own.assign(changed);
    };
    return knob;
}

} // namespace

QString Knob::valueText() const {
    if (!value) {
        return whenEmpty;
    }
    const QString own = shown(*value);
    switch (quantity) {
    case Speed:
    case Velocity: return Text::tr("%1 · %2 px/s").arg(own, shown(std::round(*value * ticksPerSecond)));
    case Acceleration:
        return Text::tr("%1 · %2 px/s²").arg(own, shown(std::round(*value * ticksPerSecond * ticksPerSecond)));
    case Ticks:
    case Period: return Text::tr("%1 · %2 s").arg(own, shown(*value / ticksPerSecond));
    case Distance: return Text::tr("%1 px").arg(own);
    case Slope: return Text::tr("%1°").arg(own);
    default: return own;
    }
}

std::vector<Knob> knobsOf(Motion motion) {
    std::vector<Knob> knobs;
    for (const Field& field : fieldsOf(motion)) {
        for (int part = 0; part < PartOf::count(field.value()) && field.quantity != Size; ++part) {
            knobs.push_back(knobOf(field, part));
        }
    }
    // What is tuned most comes first, so that it needs no scrolling.
    const QStringList first{"speed", "jumps", "jumps.1", "gravity", "dash", "wall_jump", "wall_jump.1", "wall_slide"};
    std::ranges::stable_sort(knobs, {},
                             [&](const Knob& knob) { return static_cast<std::size_t>(first.indexOf(knob.name)); });
    return knobs;
}

} // namespace graze::ui
