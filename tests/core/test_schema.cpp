#include "formats/common/json_writer.h"
#include "motion_schema.h"
#include "support/files.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>
#include <QTest>

#include <fstream>

// The JSON Schema of scenes says what the table of fields says. tests/install/schema_validation.py tries it on files.

namespace schema_suite {

using namespace graze::core;
using graze::Vec2;

namespace {

/// Each side of every bound that a quantity has.
constexpr std::array probes{-2e15, -1e7 - 1, -1e7, -1e4 - 1, -1e4, -1.0,    0.0, 1.0,     2.0,  90.0, 91.0,
                            180.0, 181.0,    1e4,  1e4 + 1,  1e7,  1e7 + 1, 1e9, 1e9 + 1, 1e15, 2e15};

QString textOf(std::string_view word) {
    return QString::fromUtf8(word.data(), std::ssize(word));
}

template <class T>
QJsonValue jsonOf(const T& value) {
    std::string text;
    appendJson(text, value);
    return text.empty() ? QJsonValue::Undefined : QJsonDocument::fromJson("[" + textOf(text).toUtf8() + "]")[0];
}

template <HasKeywords Enum>
QJsonValue wordsOf() {
    QJsonArray words;
    for (const std::string_view word : Keywords<Enum>::words) {
        words.append(textOf(word));
    }
    return words;
}

bool hasRange(const QJsonValue& rule, Quantity quantity) {
    return std::ranges::all_of(probes, [&](double value) {
        const bool allowed = value >= rule["minimum"].toDouble(-infinity) &&
                             value > rule["exclusiveMinimum"].toDouble(-infinity) &&
                             value <= rule["maximum"].toDouble(infinity);
        return allowed == !rangeFault(value, quantity);
    });
}

/// Whether `rule` allows just the values of a type and a quantity. The pointer only names the type.
struct Agrees {
    QJsonValue rule;
    Quantity quantity;

    [[nodiscard]] bool is(const char* type) const { return rule["type"] == type; }
    [[nodiscard]] bool hasLength(int count) const { return rule["minItems"] == count && rule["maxItems"] == count; }

    bool operator()(const bool* /*type*/) const { return is("boolean"); }
    bool operator()(const std::string* /*type*/) const { return is("string"); }
    bool operator()(const RawJson* /*type*/) const { return rule["type"].isUndefined(); }
    bool operator()(const double* /*type*/) const { return is("number") && hasRange(rule, quantity); }
    bool operator()(const std::int64_t* /*type*/) const { return is("integer") && hasRange(rule, quantity); }
    bool operator()(const Vec2* /*type*/) const {
        return is("array") && hasLength(2) && hasRange(rule["items"], quantity);
    }
    bool operator()(const Rect* /*type*/) const {
        const QJsonValue parts = rule["items"];
        return is("array") && hasLength(4) && hasRange(parts[0], Quantity::Coordinate) && parts[1] == parts[0] &&
               hasRange(parts[2], Quantity::Size) && parts[3] == parts[2];
    }
    bool operator()(const Counts* /*type*/) const {
        return is("object") &&
               Agrees{rule["additionalProperties"], quantity}(static_cast<const std::int64_t*>(nullptr));
    }
    template <HasKeywords Enum>
    bool operator()(const Enum* /*type*/) const {
        return rule["enum"] == wordsOf<Enum>();
    }
    template <class T>
    bool operator()(const std::vector<T>* /*type*/) const {
        return is("array") && Agrees{rule["items"], quantity}(static_cast<const T*>(nullptr));
    }
    template <class T>
    bool operator()(const std::optional<T>* /*type*/) const {
        QJsonObject given = rule.toObject();
        given["type"] = rule["type"][0];
        return rule["type"][1] == "null" && Agrees{given, quantity}(static_cast<const T*>(nullptr));
    }
};

QSet<QString> keysOf(const Fields& fields) {
    QSet<QString> keys;
    for (const Field& field : fields) {
        keys << textOf(field.key);
    }
    return keys;
}

QSet<QString> keysOf(const QJsonValue& part) {
    const QStringList keys = part["properties"].toObject().keys();
    return {keys.begin(), keys.end()};
}

/// `fields` hold their defaults.
void checkFields(const QJsonValue& part, const Fields& fields, const QJsonArray& required) {
    for (const Field& field : fields) {
        const QString key = textOf(field.key);
        const QJsonValue rule = part["properties"][key];
        QVERIFY2(!rule["description"].toString().isEmpty(), qPrintable(key));
        QVERIFY2(std::visit(Agrees{rule, field.quantity}, field.target), qPrintable(key));
        QVERIFY2(required.contains(key) == field.required, qPrintable(key));
        const QJsonValue usual = std::visit([](const auto* value) { return jsonOf(*value); }, field.target);
        QVERIFY2(field.required || rule["default"] == usual, qPrintable(key));
    }
}

/// `others` are the keys that the reader takes without the table.
void checkPart(const QJsonValue& part, const Fields& fields, const QSet<QString>& others = {}) {
    QCOMPARE(keysOf(part), keysOf(fields) + others);
    QCOMPARE(part["additionalProperties"], QJsonValue(false));
    checkFields(part, fields, part["required"].toArray());
}

} // namespace

class TestSchema : public QObject {
    Q_OBJECT

    const QJsonValue m_parts = QJsonDocument::fromJson(QByteArray::fromStdString(
        graze::testing::contentOf(GRAZE_RESOURCES "/schema/scene.schema.json")))["definitions"];

private slots:
    void thePlainPartsAgree() {
        World world;
        checkPart(m_parts["world"], fieldsOf(world), {"edges"});
        checkPart(m_parts["edges"], edgeFieldsOf(world));
        TileType type;
        checkPart(m_parts["tile_type"], fieldsOf(type));
        Layer layer;
        checkPart(m_parts["layer"], fieldsOf(layer), {"patches"});
        Breakpoint breakpoint;
        checkPart(m_parts["breakpoint"], fieldsOf(breakpoint));
        Take take;
        checkPart(m_parts["take"], fieldsOf(take));
    }

    /// With GRAZE_RENEW_SCHEMA set, this writes them anew.
    void theMotionsAreThoseOfTheTable() {
        const char* path = GRAZE_RESOURCES "/schema/scene.schema.json";
        const std::string text = graze::testing::contentOf(path);
        const std::string wanted = text.substr(0, text.find("    \"movable\": {")) +
                                   graze::testing::motion_schema::definitions() +
                                   text.substr(text.find("    \"breakpoint\": {"));
        if (qEnvironmentVariableIsSet("GRAZE_RENEW_SCHEMA")) {
            std::ofstream(path, std::ios::binary) << wanted;
        }
        QVERIFY2(graze::testing::contentOf(path) == wanted, "Run GRAZE_RENEW_SCHEMA=1 test_core schema");
    }

    void everyMotionAgrees() {
        QCOMPARE(m_parts["motion"]["properties"]["type"]["enum"], wordsOf<MotionKind>());
        for (const std::string_view word : Keywords<MotionKind>::words) {
            Motion motion = motionOf(parseKeyword<MotionKind>(word).value());
            checkPart(m_parts["motion_" + textOf(word)], fieldsOf(motion), {"type"});
        }
    }

    void objectsOfEveryShapeAgree() {
        const QJsonValue part = m_parts["object"];
        QCOMPARE(part["properties"]["shape"]["enum"], wordsOf<ShapeKind>());
        QSet<QString> keys{"id", "shape", "motion"};
        for (int index = 0; index < std::ssize(Keywords<ShapeKind>::words); ++index) {
            Shape shape = Shape::of(static_cast<ShapeKind>(index));
            shape.angle = 0; // A schema has one default for a key, so a spike's is in the description.
            const QJsonValue clause = part["allOf"][index];
            QCOMPARE(clause["if"]["properties"]["shape"]["const"], jsonOf(shape.kind));
            QJsonArray required = clause["then"]["required"].toArray();
            checkFields(part, fieldsOf(shape),
                        required << "x"
                                 << "y");
            keys += keysOf(fieldsOf(shape));
        }
        Object object = Object::of(ShapeKind::Rect);
        checkPart(part, fieldsOf(object), keys);
        QCOMPARE(keysOf(m_parts["override"]), keysOf(part) << "gone");
    }
};

GRAZE_SUITE(schema, TestSchema)

} // namespace schema_suite

#include "test_schema.moc"
