#include "panels/inspector_rows.h"

#include "document/object_edits.h"
#include "geometry/trig.h"
#include "model/keywords.h"
#include "model/validate.h"

#include <QCoreApplication>

namespace graze::ui {
namespace {

using Row = InspectorRow;
using Rows = std::vector<Row>;

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Inspector)
};

/// Finds the fields of one part of a scene.
using FieldSource = std::function<Fields(Scene&)>;

template <HasKeywords Enum>
QStringList choicesOf(const std::function<bool(Enum)>& allowed = nullptr) {
    QStringList choices;
    for (std::size_t i = 0; i < Keywords<Enum>::words.size(); ++i) {
        if (!allowed || allowed(static_cast<Enum>(i))) {
            choices << toQt(Keywords<Enum>::words[i]);
        }
    }
    return choices;
}

Row heading(const QString& text) {
    return {Row::Kind::Heading, text, {text, {}}};
}

void chooseKind(Row& row, const Field& field) {
    std::visit(
        [&]<class T>(T*) {
            if constexpr (HasKeywords<T>) {
                row.kind = Row::Kind::Choice;
                row.choices = choicesOf<T>();
            } else if constexpr (std::is_same_v<T, bool>) {
                row.kind = Row::Kind::Check;
            } else {
                const bool number = !std::ranges::range<T> && !std::is_same_v<T, RawJson>;
                row.kind = number ? Row::Kind::Number : Row::Kind::Text;
            }
        },
        field.target);
    row.kind = field.key == "color" ? Row::Kind::Color : row.kind;
}

/// A row for `count` fields from `first`: one with all its parts, or two numbers side by side.
Row fieldRow(std::string_view group, const FieldSource& source, const Field& field, std::size_t first,
             std::size_t count) {
    Row row;
    chooseKind(row, field);
    row.name = toQt(group) + "." + toQt(field.key);
    row.caption = captionOf(group, field.key);
    row.unit = unitOf(field);
    row.placeholder = placeholderOf(field);
    row.read = [=](const Scene& scene) {
        Scene copy = scene;
        const Fields fields = source(copy);
        return count == 1 ? partsOf(fields[first].value())
                          : partsOf(fields[first].value()) + partsOf(fields[first + 1].value());
    };
    row.write = [=](Scene& scene, int part, const QString& text) {
        const Field target = source(scene)[count == 1 ? first : first + part];
        return withPart(target.value(), part, text).map([&](const FieldValue& value) { target.assign(value); });
    };
    return row;
}

void addFields(Rows& rows, Scene scene, std::string_view group, const FieldSource& source,
               const std::function<bool(std::string_view)>& wanted = nullptr) {
    const Fields fields = source(scene);
    for (std::size_t i = 0, count = 1; i < fields.size(); i += count) {
        const std::string_view key = fields[i].key;
        count = group == "shape" && (key == "x" || key == "w" || key == "base") ? 2 : 1;
        if (!wanted || wanted(key)) {
            rows.push_back(fieldRow(group, source, fields[i], i, count));
        }
    }
}

Row idRow(const std::function<std::string(const Scene&)>& idIn) {
    Row row{Row::Kind::Text, "id", {Text::tr("Id"), Text::tr("What contacts and other objects call it.")}};
    row.read = [=](const Scene& scene) { return QStringList{toQt(idIn(scene))}; };
    row.write = [=](Scene& scene, int, const QString& text) -> Result<void> {
        rename(scene, idIn(scene), text.trimmed().toStdString());
        return {};
    };
    return row;
}

Rows worldRows(const Scene& scene) {
    Rows rows;
    addFields(rows, scene, "world", [](Scene& s) { return Fields{{"name", &s.name}}; });
    rows.back().caption.label = Text::tr("Name");
    addFields(rows, scene, "world", [](Scene& s) { return fieldsOf(s.world); });
    if (scene.world.bounds) {
        rows.push_back(heading(Text::tr("Edges")));
        addFields(rows, scene, "world", [](Scene& s) { return edgeFieldsOf(s.world); });
    }
    return rows;
}

Rows layerRows(const Scene& scene, int layer) {
    Rows rows{idRow([layer](const Scene& s) { return s.layers[layer].id; })};
    addFields(
        rows, scene, "layer", [layer](Scene& s) { return fieldsOf(s.layers[layer]); },
        [&](std::string_view key) { return key != "id" && (key != "imported" || scene.layers[layer].imported); });
    return rows;
}

Row shapeRow(int index) {
    Row row{Row::Kind::Choice, "shape", {Text::tr("Shape"), {}}};
    row.choices = choicesOf<ShapeKind>();
    row.read = [index](const Scene& scene) { return QStringList{toQt(keyword(scene.objects[index].shape.kind))}; };
    row.write = [index](Scene& scene, int, const QString& text) -> Result<void> {
        reshape(scene, index, parseKeyword<ShapeKind>(text.toStdString()).value());
        return {};
    };
    return row;
}

Row motionRow(const Object& object, int index) {
    Row row{Row::Kind::Choice,
            "motion",
            {Text::tr("Motion"), Text::tr("What moves it. Input drives pointer, grid, walk and orbit.")}};
    row.choices = choicesOf<MotionKind>([&](MotionKind kind) {
        return kind == kindOf(object.motion) ||
               (canMove(object.shape.kind, kind) && kind != MotionKind::Platformer && kind != MotionKind::Path);
    });
    row.read = [index](const Scene& scene) { return QStringList{toQt(keyword(kindOf(scene.objects[index].motion)))}; };
    row.write = [index](Scene& scene, int, const QString& text) -> Result<void> {
        const MotionKind kind = parseKeyword<MotionKind>(text.toStdString()).value();
        if (setMotion(scene, index, kind)) {
            return {};
        }
        return failure({}, (kind == MotionKind::Orbit
                                ? Text::tr("there is no other circle to run round. Draw one first.")
                                : Text::tr("there is no runner to wait for. Give a circle the motion orbit first."))
                               .toStdString());
    };
    return row;
}

/// A place on a circle is easier to give by its angle and its distance from the centre than by x and y.
Row polarRow(int index, int planet, bool distance) {
    Row row{Row::Kind::Number, distance ? "distance" : "bearing"};
    row.caption =
        distance ? FieldCaption{Text::tr("From centre"), Text::tr("How far it is from the centre of its circle.")}
                 : FieldCaption{Text::tr("Bearing"), Text::tr("Where it is on its circle, clockwise from the right.")};
    row.unit = distance ? Text::tr("px") : Text::tr("°");
    const auto polar = [=](const Scene& scene) {
        const Vec2 offset = scene.objects[index].shape.at - scene.objects[planet].shape.at;
        const auto tidy = [](double value) { return std::round(value * 1e6) / 1e6; };
        return Vec2{tidy(angleOf(offset)), tidy(length(offset))};
    };
    row.read = [=](const Scene& scene) { return QStringList{partsOf(polar(scene))[distance ? 1 : 0]}; };
    row.write = [=](Scene& scene, int, const QString& text) {
        return withPart(polar(scene), distance ? 1 : 0, text).map([&](const FieldValue& value) {
            const Vec2 centre = scene.objects[planet].shape.at;
            placeRound(scene.objects.edit(index).shape, centre, std::get<Vec2>(value).x, std::get<Vec2>(value).y);
        });
    };
    return row;
}

Rows objectRows(const Scene& scene, int index) {
    const Object& object = scene.objects[index];
    const FieldSource own = [index](Scene& s) { return fieldsOf(s.objects.edit(index)); };
    const auto among = [](std::vector<std::string_view> keys) {
        return [keys = std::move(keys)](std::string_view key) { return std::ranges::count(keys, key) > 0; };
    };
    Rows rows{idRow([index](const Scene& s) { return s.objects[index].id; }), shapeRow(index)};
    addFields(rows, scene, "shape", [index](Scene& s) { return fieldsOf(s.objects.edit(index).shape); });
    if (const std::optional<int> planet = planetOf(scene, index)) {
        rows.push_back(polarRow(index, *planet, false));
        if (object.shape.kind == ShapeKind::Spike) {
            rows.push_back(polarRow(index, *planet, true));
        }
    }
    rows.push_back(motionRow(object, index));
    addFields(rows, scene, "motion", [index](Scene& s) { return fieldsOf(s.objects.edit(index).motion); });
    if (isPlayer(kindOf(object.motion)) || object.hurtbox || object.health != Object{}.health) {
        addFields(rows, scene, "object", own, among({"health", "hurtbox"}));
    }
    rows.push_back(heading(Text::tr("Surface")));
    addFields(rows, scene, "object", own, among({"solid", "one_way", "deadly", "goal", "climbable", "marker"}));
    addFields(rows, scene, "object", own, among({"damage", "speed_factor", "friction", "opens"}));
    rows.push_back(heading(Text::tr("Other")));
    addFields(rows, scene, "object", own, among({"tags", "ignores", "color", "properties"}));
    addFields(rows, scene, "object", own, among({"visible", "locked", object.imported ? "imported" : ""}));
    return rows;
}

} // namespace

std::vector<InspectorRow> inspectorRows(const Scene& scene, const Selection& selection) {
    if (selection.layer >= 0) {
        return layerRows(scene, selection.layer);
    }
    if (selection.objects.empty()) {
        return worldRows(scene);
    }
    return selection.objects.size() == 1 ? objectRows(scene, selection.objects.front()) : Rows{};
}

} // namespace graze::ui
