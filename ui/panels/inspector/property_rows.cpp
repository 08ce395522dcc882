#include "panels/inspector/property_rows.h"

#include "common/text.h"
#include "formats/common/json_writer.h"
#include "formats/graze/object_patch.h"

namespace graze::ui {
namespace {

/// What is no JSON is a text.
std::string jsonOfTyped(const QString& text) {
    constexpr std::size_t depthOfAValue = 4; // In a scene: the root, its objects, the object and its properties.
    if (const Result<JsonDocument> document = parseJson(text.toStdString(), {}, depthOfAValue);
        document && !text.contains("//") && !text.contains("/*")) {
        return Json(*document).written();
    }
    std::string json;
    appendQuoted(json, text.toStdString());
    return json;
}

/// A text goes without its quotes, unless it would then be read as something else.
QString typedForm(const RawJson& value) {
    const Result<JsonDocument> document = parseJson(value.text);
    if (!document || Json(*document).type() != JsonType::String) {
        return toQt(value.text);
    }
    const std::string_view plain = Json(*document).text();
    return toQt(printable(plain) == plain && jsonOfTyped(toQt(plain)) == value.text ? plain : value.text);
}

Result<void> setProperty(Extras& members, std::size_t index, bool isName, const QString& text) {
    const std::string name = text.trimmed().toStdString();
    const bool isNew = index >= members.size();
    if (!isName && isNew) {
        return failure({}, Text::tr("Type the property's name first.").toStdString());
    }
    if (!isName) {
        members[index].value.text = jsonOfTyped(text);
    } else if (name.empty()) {
        members.erase(members.begin() + static_cast<std::ptrdiff_t>(std::min(index, members.size())),
                      members.begin() + static_cast<std::ptrdiff_t>(std::min(index + 1, members.size())));
    } else if (std::ranges::count(members, name, &Extra::key) > 0 && (isNew || members[index].key != name)) {
        return failure({}, Text::tr("Another property has that name.").toStdString());
    } else {
        (isNew ? members.emplace_back(Extra{{}, {R"("")"}}) : members[index]).key = name;
    }
    return {};
}

InspectorRow propertyRow(int object, std::size_t index) {
    InspectorRow row{InspectorRow::Kind::Entry,
                     QString("property.%1").arg(index),
                     {Text::tr("Property"),
                      Text::tr("A name and a value of your own: a text, or any JSON. Clear the name to remove it.")}};
    row.read = [=](const Scene& scene) {
        const Extras members = membersIn(scene.objects[object].properties).value_or(Extras());
        return index < members.size() ? QStringList{toQt(members[index].key), typedForm(members[index].value)}
                                      : QStringList{QString(), QString()};
    };
    row.write = [=](Scene& scene, int part, const QString& text) {
        Extras members = membersIn(scene.objects[object].properties).value_or(Extras());
        return setProperty(members, index, part == 0, text).map([&] {
            std::string json;
            if (!members.empty()) {
                JsonScope(json, "{}").addExtras(members);
            }
            scene.objects.edit(object).properties.text = std::move(json);
        });
    };
    return row;
}

} // namespace

std::vector<InspectorRow> propertyRows(const Scene& scene, int object) {
    constexpr std::size_t most = 100;
    const std::optional<Extras> members = membersIn(scene.objects[object].properties);
    std::vector<InspectorRow> rows;
    for (std::size_t index = 0; members && members->size() <= most && index <= members->size(); ++index) {
        rows.push_back(propertyRow(object, index));
    }
    return rows;
}

} // namespace graze::ui
