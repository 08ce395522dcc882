#include "panels/inspector/field_text.h"

#include "common/arithmetic.h"
#include "common/text.h"
#include "formats/common/json_fields.h"
#include "formats/common/json_writer.h"

#include <QRegularExpression>

namespace graze::ui {
namespace {

[[noreturn]] void refuse(const QString& cause) {
    throw ReadError({{}, cause.toStdString()});
}

QString numberPart(double value) {
    const double rounded = std::round(value * 1e4) / 1e4;
    return toQt(numberText(std::abs(value) < 1e-3 && std::abs(value) > 1e-9 ? value : rounded));
}

double numberIn(const QString& text) {
    const Result<double> value = evaluate(text);
    if (!value) {
        throw ReadError(value.error());
    }
    if (const std::optional<std::string> fault = rangeFault(*value, Quantity::None)) {
        refuse(toQt(*fault));
    }
    return *value + 0.0;
}

std::vector<double> numbersIn(const QString& text) {
    static const QRegularExpression separators(R"([\s,;()\[\]]+)");
    std::vector<double> values;
    for (const QString& word : text.split(separators, Qt::SkipEmptyParts)) {
        values.push_back(numberIn(word));
    }
    return values;
}

JsonDocument jsonIn(const QString& text) {
    constexpr std::size_t depthOfAnObject = 3;
    Result<JsonDocument> document = parseJson(text.toStdString(), {}, depthOfAnObject);
    if (!document) {
        throw ReadError(document.error());
    }
    return std::move(*document);
}

struct Parts {
    QStringList operator()(double value) const { return {numberPart(value)}; }
    QStringList operator()(std::int64_t value) const { return {QString::number(value)}; }
    QStringList operator()(Vec2 value) const { return {numberPart(value.x), numberPart(value.y)}; }
    QStringList operator()(const Rect& value) const { return (*this)(value.at) + (*this)(value.size); }
    QStringList operator()(const std::string& value) const { return {toQt(value)}; }
    QStringList operator()(const RawJson& value) const { return {toQt(value.text)}; }
    QStringList operator()(const Counts& counts) const {
        QStringList words;
        for (const auto& [name, count] : counts) {
            if (name != trimmed(name) || name.find_first_of(",{") != std::string::npos) {
                std::string json;
                appendJson(json, counts);
                return {toQt(json)};
            }
            words << QString("%1 %2").arg(QString::number(count), toQt(name));
        }
        return {words.join(", ")};
    }
    QStringList operator()(bool value) const { return {value ? "true" : "false"}; }

    template <HasKeywords Enum>
    QStringList operator()(Enum value) const {
        return {toQt(keyword(value))};
    }

    template <class T>
    QStringList operator()(const std::optional<T>& value) const {
        return value ? (*this)(*value) : QStringList((*this)(T{}).size(), QString());
    }

    QStringList operator()(const std::vector<double>& values) const {
        QStringList words;
        for (const double value : values) {
            words << numberPart(value);
        }
        return {words.join(", ")};
    }

    /// An outline is typed over whole, and must not shift for that, so its numbers show every digit.
    QStringList operator()(const std::vector<Vec2>& points) const {
        QStringList pairs;
        for (const Vec2 point : points) {
            pairs << toQt(numberText(point.x) + ", " + numberText(point.y));
        }
        return {pairs.join("; ")};
    }

    QStringList operator()(const std::vector<Polygon>& polygons) const {
        QStringList rings;
        for (const Polygon& polygon : polygons) {
            rings << (*this)(polygon);
        }
        return {rings.join(" | ")};
    }

    /// As a JSON list if plain words between commas would not read back the same.
    QStringList operator()(const std::vector<std::string>& values) const {
        QStringList words;
        for (const std::string& value : values) {
            if (value.empty() || value != trimmed(value) || value.find_first_of(",[") != std::string::npos) {
                std::string json;
                appendJson(json, values);
                return {toQt(json)};
            }
            words << toQt(value);
        }
        return {words.join(", ")};
    }
};

struct Typer {
    int part;
    QString text;
    bool startsAtZero = false;

    void operator()(double& value) const { value = numberIn(text); }
    void operator()(Vec2& value) const { (part % 2 == 0 ? value.x : value.y) = numberIn(text); }
    void operator()(Rect& value) const { (*this)(part < 2 ? value.at : value.size); }
    void operator()(std::string& value) const { value = text.toStdString(); }
    void operator()(bool& value) const { value = text == "true"; }
    void operator()(std::vector<double>& values) const { values = numbersIn(text); }
    void operator()(RawJson& value) const { value.text = text.isEmpty() ? "" : Json(jsonIn(text)).written(); }

    /// Such as "key, 3 coin", or JSON.
    void operator()(Counts& counts) const {
        counts.clear();
        if (text.startsWith('{')) {
            const JsonDocument document = jsonIn(text);
            const Entry all{Json(document)};
            all.json.forMembers([&](std::string_view name, Json count) {
                counts[std::string(name)] = Entry{count, &all, name}.whole();
            });
            return;
        }
        static const QRegularExpression counted(R"(^(\d{1,10})\s+(.+)$)");
        for (const QString& word : text.split(',', Qt::SkipEmptyParts)) {
            const QRegularExpressionMatch match = counted.match(word.trimmed());
            counts[(match.hasMatch() ? match.captured(2) : word.trimmed()).toStdString()] +=
                match.hasMatch() ? match.captured(1).toLongLong() : 1;
        }
    }

    void operator()(std::int64_t& value) const {
        bool whole = false;
        value = text.toLongLong(&whole);
        if (whole) {
            return;
        }
        constexpr double mostExact = 9e15;
        const Result<double> sum = evaluate(text);
        if (!sum || *sum != std::round(*sum) || std::abs(*sum) > mostExact) {
            refuse(Text::tr("\"%1\" is no whole number. Write one such as 8, or a sum such as 60*2.").arg(text));
        }
        value = static_cast<std::int64_t>(*sum);
    }

    template <HasKeywords Enum>
    void operator()(Enum& value) const {
        value = parseKeyword<Enum>(text.toStdString()).value_or(value);
    }

    /// Typing one part of an empty value gives the others something that is allowed.
    template <class T>
    void operator()(std::optional<T>& value) const {
        if (text.isEmpty()) {
            value.reset();
            return;
        }
        if constexpr (std::is_same_v<T, Rect>) {
            value = value.value_or(Rect{{0, 0}, {16, 16}});
        } else if constexpr (std::is_same_v<T, Vec2>) {
            value = value.value_or(startsAtZero ? Vec2{} : Vec2{numberIn(text), numberIn(text)});
        }
        (*this)(value ? *value : value.emplace());
    }

    void operator()(std::vector<Vec2>& points) const {
        const std::vector<double> numbers = numbersIn(text);
        if (numbers.size() % 2 != 0) {
            refuse(Text::tr("one point lacks its y. Write pairs such as 0, 0; 16, 0."));
        }
        points.clear();
        for (std::size_t i = 0; i < numbers.size(); i += 2) {
            points.push_back({numbers[i], numbers[i + 1]});
        }
    }

    void operator()(std::vector<Polygon>& polygons) const {
        polygons.clear();
        for (const QString& ring : text.split('|', Qt::SkipEmptyParts)) {
            Typer{0, ring}(polygons.emplace_back());
        }
    }

    void operator()(std::vector<std::string>& values) const {
        values.clear();
        if (text.startsWith('[')) {
            const JsonDocument list = jsonIn(text);
            Entry{Json(list)}.forItems([&](const Entry& item) { values.emplace_back(item.text()); });
            return;
        }
        const std::string words = text.toStdString();
        for (const std::string_view word : split(words, ",")) {
            values.emplace_back(word);
        }
    }
};

} // namespace

QStringList partsOf(const FieldValue& value) {
    return std::visit(Parts{}, value);
}

Result<FieldValue> withPart(FieldValue value, int part, const QString& text, bool startsAtZero) {
    try {
        std::visit(Typer{part, text.trimmed(), startsAtZero}, value);
    } catch (const ReadError& error) {
        return tl::unexpected(error.problem);
    }
    return value;
}

} // namespace graze::ui
