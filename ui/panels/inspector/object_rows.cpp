#include "analysis/jumps.h"
#include "common/text.h"
#include "document/markers.h"
#include "document/object_edits.h"
#include "geometry/trig.h"
#include "model/motion_type.h"
#include "model/validate.h"
#include "motions/platformer/platformer.h"
#include "motions/platformer/presets.h"
#include "panels/inspector/field_rows.h"
#include "panels/inspector/property_rows.h"

#include <set>

namespace graze::ui {
namespace {

using Row = InspectorRow;
using Rows = std::vector<Row>;
using Objects = std::shared_ptr<const Subjects<Object>>;

tl::unexpected<Problem> refusal(const QString& cause) {
    return failure({}, cause.toStdString());
}

/// A choice whose change needs the whole scene.
template <class Enum>
Row kindRow(Row row, const Objects& objects, Enum (*kindIn)(const Object&), Result<void> (*set)(Scene&, int, Enum)) {
    row = forAll(
        std::move(row), objects, [kindIn](const Object& object) { return QStringList{toQt(keyword(kindIn(object)))}; },
        [](Object&, int, const QString&) { return Result<void>(); });
    row.write = [=](Scene& scene, int, const QString& text) {
        Result<void> done;
        for (std::size_t i = 0; i < objects->indices.size() && done; ++i) {
            done = set(scene, objects->indices[i], parseKeyword<Enum>(text.toStdString()).value());
        }
        return done;
    };
    return row;
}

Row shapeRow(const Objects& objects) {
    Row row{Row::Kind::Choice, "shape", {Text::tr("Shape"), {}}};
    row.choices = choicesOf<ShapeKind>();
    return kindRow<ShapeKind>(
        row, objects, [](const Object& object) { return object.shape.kind; },
        [](Scene& scene, int index, ShapeKind kind) {
            reshape(scene, index, kind);
            return Result<void>();
        });
}

QString motionHelp() {
    QStringList players;
    for (const std::string_view word : Keywords<MotionKind>::words) {
        if (isPlayer(parseKeyword<MotionKind>(word).value())) {
            players << toQt(word);
        }
    }
    const QString last = players.takeLast();
    return Text::tr("What moves it. Input drives %1 and %2.").arg(players.join(", "), last);
}

Row motionRow(const Scene& scene, const Objects& objects) {
    Row row{Row::Kind::Choice, "motion", {Text::tr("Motion"), motionHelp()}};
    row.choices = choicesOf<MotionKind>([&](MotionKind kind) {
        return std::ranges::all_of(objects->indices,
                                   [&](int index) { return canMove(scene.objects[index].shape.kind, kind); });
    });
    if (const MotionKind own = kindOf(scene.objects[objects->indices.front()].motion); isTraced(own)) {
        row.choices = {toQt(keyword(own))};
        row.caption.tip = toQt(typeOf(own).summary);
    }
    return kindRow<MotionKind>(
        row, objects, [](const Object& object) { return kindOf(object.motion); },
        [](Scene& changed, int index, MotionKind kind) -> Result<void> {
            if (const Object before = changed.objects[index]; setMotion(changed, index, kind)) {
                wakeMarker(before, changed.objects.edit(index), {}); // A point can have no motion that wakes it.
                return {};
            }
            return refusal(Text::tr(typeOf(kind).link->lack));
        });
}

/// A place on a circle is easier to give by its angle and its distance from the centre than by x and y.
Row polarRow(const Objects& objects, Vec2 centre, bool distance) {
    Row row{Row::Kind::Number, distance ? "distance" : "bearing"};
    row.caption =
        distance ? FieldCaption{Text::tr("From centre"), Text::tr("How far it is from the centre of its circle.")}
                 : FieldCaption{Text::tr("Bearing"), Text::tr("Where it is on its circle, clockwise from the right.")};
    row.units = QStringList{distance ? Text::tr("px") : Text::tr("°")};
    const auto polar = [centre](const Object& object) {
        const auto tidy = [](double value) { return std::round(value * 1e6) / 1e6; };
        return Vec2{tidy(angleOf(object.shape.at - centre)), tidy(length(object.shape.at - centre))};
    };
    return forAll(
        row, objects, [=](const Object& object) { return QStringList{partsOf(polar(object))[distance ? 1 : 0]}; },
        [=](Object& object, int, const QString& text) {
            return withPart(polar(object), distance ? 1 : 0, text).map([&](const FieldValue& value) {
                placeRound(object.shape, centre, std::get<Vec2>(value).x, std::get<Vec2>(value).y);
            });
        });
}

void addPolarRows(Rows& rows, const Scene& scene, const Objects& objects) {
    constexpr std::size_t mostOnAPlanet = 100; // Finding each one's circle looks through the whole scene.
    const std::vector<int>& indices = objects->indices;
    const std::optional<int> planet = indices.size() <= mostOnAPlanet ? planetOf(scene, indices.front()) : std::nullopt;
    if (planet && std::ranges::all_of(indices, [&](int index) { return planetOf(scene, index) == planet; })) {
        rows.push_back(polarRow(objects, scene.objects[*planet].shape.at, false));
        if (scene.objects[indices.front()].shape.kind == ShapeKind::Spike) {
            rows.push_back(polarRow(objects, scene.objects[*planet].shape.at, true));
        }
    }
}

/// One measure of the jump in two units, the second of which is `perUnit` of the first.
Row measureRow(const Objects& objects, Row row, double perUnit, double (*measureIn)(const JumpMeasures&),
               Platformer (*retune)(const Platformer&, JumpMeasures, double) = nullptr) {
    const auto read = [=](const Object& object) {
        const std::optional<JumpMeasures> jump = measureJump(object.motion.as<Platformer>());
        return jump ? QStringList{shown(measureIn(*jump)), shown(measureIn(*jump) / perUnit)} : QStringList{"", ""};
    };
    const auto write = [=](Object& object, int box, const QString& text) {
        return withPart(0.0, 0, text).and_then([&](const FieldValue& typed) -> Result<void> {
            constexpr double longestRise = 1500; // ticks
            const double value = std::get<double>(typed) * (box == 1 ? perUnit : 1);
            if (value <= 0 || (row.name == "apex" && (value < 0.5 || value > longestRise))) {
                return refusal(
                    Text::tr("%1 is out of range. Use a height above 0, and from 1 to 1,500 ticks.").arg(text));
            }
            auto& settings = object.motion.as<Platformer>();
            settings = retune(settings, measureJump(settings).value_or(*measureJump({})), value);
            return {};
        });
    };
    row.kind = retune != nullptr ? Row::Kind::Number : Row::Kind::Measure;
    row.placeholder = Text::tr("none");
    return forAll(row, objects, read, write);
}

Row presetRow(const Objects& objects) {
    Row row{Row::Kind::Choice, "preset", {Text::tr("Preset"), Text::tr("Sets all that follows but the method.")}};
    const QString own = Text::tr("your own");
    row.choices << own;
    for (const PlatformerPreset& preset : platformerPresets()) {
        row.choices << toQt(preset.name);
    }
    return forAll(
        row, objects,
        [own](const Object& object) {
            const std::string_view name = presetOf(object.motion.as<Platformer>());
            return QStringList{name.empty() ? own : toQt(name)};
        },
        [](Object& object, int, const QString& text) {
            applyPreset(object.motion.as<Platformer>(), text.toStdString());
            return Result<void>();
        });
}

void addJumpRows(Rows& rows, const Objects& objects, Vec2 cell) {
    const QStringList lengths{Text::tr("px"), Text::tr("cells")};
    const QStringList times{Text::tr("ticks"), Text::tr("s")};
    const QString sets = Text::tr("Of a held jump. Typing it sets the gravity and the first jump.");
    rows.push_back(measureRow(
        objects, {{}, "height", {Text::tr("Jump height"), sets}, lengths}, cell.y,
        [](const JumpMeasures& j) { return j.height; },
        [](const Platformer& old, JumpMeasures j, double px) {
            return withJumpOf(old, px, std::max<Tick>(1, j.ticksToApex));
        }));
    rows.push_back(measureRow(
        objects, {{}, "apex", {Text::tr("Time to apex"), sets}, times}, ticksPerSecond,
        [](const JumpMeasures& j) { return static_cast<double>(j.ticksToApex); },
        [](const Platformer& old, JumpMeasures j, double ticks) {
            return withJumpOf(old, j.height, std::llround(ticks));
        }));
    rows.push_back(measureRow(objects,
                              {{}, "air", {Text::tr("Air time"), Text::tr("Of a held jump on a flat floor.")}, times},
                              ticksPerSecond, [](const JumpMeasures& j) { return static_cast<double>(j.airTicks); }));
    rows.push_back(measureRow(objects,
                              {{},
                               "reach",
                               {Text::tr("Reach"), Text::tr("How far a held jump at full speed goes on a flat floor.")},
                               lengths},
                              cell.x, [](const JumpMeasures& j) { return j.reach; }));
}

std::vector<int> standInsFor(const Scene& scene, const std::vector<int>& indices) {
    constexpr std::size_t mostRead = 2000;
    if (indices.size() <= mostRead) {
        return {};
    }
    std::vector<int> standIns;
    std::set<std::pair<ShapeKind, MotionKind>> kinds;
    std::ranges::copy_if(indices, std::back_inserter(standIns), [&](int index) {
        return kinds.emplace(scene.objects[index].shape.kind, kindOf(scene.objects[index].motion)).second;
    });
    return standIns;
}

} // namespace

std::vector<InspectorRow> objectRows(const Scene& scene, const std::vector<int>& indices, Vec2 cell) {
    const auto objects = std::make_shared<const Subjects<Object>>(
        Subjects<Object>{indices, [](const Scene& s, int i) { return s.objects[i]; },
                         [cell](Scene& s, int i, Object changed) {
                             wakeMarker(s.objects[i], changed, cell);
                             s.objects.edit(i) = std::move(changed);
                         },
                         standInsFor(scene, indices)});
    const auto all = [&](auto holds) {
        return std::ranges::all_of(indices, [&](int index) { return holds(scene.objects[index]); });
    };
    const auto addOwn = [&](Rows& rows, const KeyFilter& keys) {
        addFieldRows<Object>(rows, scene, objects, "object", fieldsOf, keys);
    };
    Rows rows;
    if (indices.size() == 1) {
        rows.push_back(idRow([index = indices.front()](const Scene& s) { return s.objects[index].id; }));
    }
    rows.push_back(shapeRow(objects));
    addFieldRows<Object>(rows, scene, objects, "shape", [](Object& object) { return fieldsOf(object.shape); });
    addPolarRows(rows, scene, objects);
    rows.push_back(motionRow(scene, objects));
    if (indices.size() < 20 &&
        all([](const Object& object) { return kindOf(object.motion) == MotionKind::Platformer; })) {
        rows.push_back(presetRow(objects));
        addJumpRows(rows, objects, cell);
    }
    addFieldRows<Object>(rows, scene, objects, "motion", [](Object& object) { return fieldsOf(object.motion); });
    if (!all(
            [](const Object& o) { return !isPlayer(kindOf(o.motion)) && !o.hurtbox && o.health == Object{}.health; })) {
        addOwn(rows, among({"health", "hurtbox"}));
    }
    rows.push_back(heading(Text::tr("Surface")));
    addOwn(rows, among({"solid", "one_way", "deadly", "goal", "climbable", "marker"}));
    addOwn(rows, among({"damage", "speed_factor", "friction", "opens"}));
    rows.push_back(heading(Text::tr("Mechanics")));
    addOwn(rows, among({"spring", "conveyor", "checkpoint", "pickup", "needs", "leads_to", "crumble", "stomp"}));
    rows.push_back(heading(Text::tr("Other")));
    const Rows properties = indices.size() == 1 ? propertyRows(scene, indices.front()) : Rows();
    addOwn(rows, among({"tags", "ignores", "color", properties.empty() ? "properties" : ""}));
    addOwn(rows,
           among({"visible", "locked", all([](const Object& object) { return !object.imported; }) ? "" : "imported"}));
    if (!properties.empty()) {
        rows.push_back(heading(Text::tr("Properties")));
        rows.insert(rows.end(), properties.begin(), properties.end());
    }
    return rows;
}

} // namespace graze::ui
