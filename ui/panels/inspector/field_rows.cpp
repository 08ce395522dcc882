#include "panels/inspector/field_rows.h"

#include "common/arithmetic.h"
#include "document/object_edits.h"
#include "model/input.h"

#include <QRegularExpression>

namespace graze::ui {
namespace {

using Kind = InspectorRow::Kind;

/// Turns each "120 px/s" or "120/s" in a text into px a tick, and each "900 px/s²" into px a tick².
QString inTicks(QString text, Quantity quantity) {
    static const QRegularExpression perSecond(R"(([-+]?[\d.]+)\s*(?:px|°)?\s*/\s*s(?:²|\^?2)?)");
    const double divisor = quantity == Quantity::Acceleration ? ticksPerSecond * ticksPerSecond : ticksPerSecond;
    const bool isRate = quantity == Quantity::Speed || quantity == Quantity::Velocity ||
                        quantity == Quantity::TurnRate || quantity == Quantity::Acceleration;
    for (auto match = perSecond.match(text); isRate && match.hasMatch();
         match = perSecond.match(text, match.capturedEnd())) {
        if (const std::optional<double> value = parseNumber(match.captured(1).toStdString())) {
            return inTicks(
                text.replace(match.capturedStart(), match.capturedLength(), toQt(numberText(*value / divisor))),
                quantity);
        }
    }
    return text;
}

} // namespace

InspectorRow blankRow(std::string_view group, const Field& field, bool perSecond) {
    InspectorRow row;
    std::visit(
        [&]<class T>(T*) {
            if constexpr (HasKeywords<T>) {
                row.kind = Kind::Choice;
                row.choices = choicesOf<T>();
            } else if constexpr (std::is_same_v<T, bool>) {
                row.kind = Kind::Check;
            } else {
                row.kind = !std::ranges::range<T> && !std::is_same_v<T, RawJson> ? Kind::Number : Kind::Text;
            }
        },
        field.target);
    row.kind = field.key == "color" ? Kind::Color : row.kind;
    row.name = toQt(group) + "." + toQt(field.key);
    row.caption = captionOf(group, field);
    row.units = perSecond ? QStringList{QObject::tr("/tick"), QObject::tr("px/s")} : QStringList{unitOf(field)};
    row.placeholder = placeholderOf(field);
    return row;
}

QStringList boxesOf(const Fields& fields, std::string_view key, std::size_t count, bool perSecond) {
    const auto field = std::ranges::find(fields, key, &Field::key);
    if (perSecond) {
        return partsOf(field->value()) + partsOf(std::get<double>(field->value()) * ticksPerSecond);
    }
    return count == 1 ? partsOf(field->value()) : partsOf(field->value()) + partsOf(field[1].value());
}

Result<void> typeInto(const Fields& fields, std::string_view key, std::size_t count, int part, const QString& text,
                      bool perSecond) {
    const Field& field = std::ranges::find(fields, key, &Field::key)[count == 1 ? 0 : part];
    const Result<double> bare = evaluate(text);
    const QString typed =
        perSecond && part == 1 && bare ? toQt(numberText(*bare / ticksPerSecond)) : inTicks(text, field.quantity);
    return withPart(field.value(), part, typed, field.isLenient && field.quantity != Quantity::Speed)
        .map([&](const FieldValue& value) { field.assign(value); });
}

InspectorRow idRow(const std::function<std::string(const Scene&)>& idIn) {
    InspectorRow row{Kind::Text, "id", {QObject::tr("Id"), QObject::tr("What contacts and other objects call it.")}};
    row.read = [=](const Scene& scene) { return QStringList{toQt(idIn(scene))}; };
    row.write = [=](Scene& scene, int, const QString& text) -> Result<void> {
        rename(scene, idIn(scene), text.trimmed().toStdString());
        return {};
    };
    return row;
}

} // namespace graze::ui
