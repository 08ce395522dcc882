#include "formats/graze/object_patch.h"

#include "formats/common/json_writer.h"
#include "model/validate.h"

namespace graze::core {
namespace {

Fields noneRequired(Fields fields) {
    for (Field& field : fields) {
        field.required = false;
    }
    return fields;
}

/// `before` has the same keys, or none if all are new.
void addChanged(Extras& patch, const Fields& before, const Fields& after) {
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (before.empty() || before[i].value() != after[i].value()) {
            std::string text;
            std::visit([&](const auto* value) { appendJson(text, *value); }, after[i].target);
            patch.push_back({std::string(after[i].key), {text.empty() ? "null" : text}});
        }
    }
}

} // namespace

void patchBehaviour(Members& members, Object& object) {
    if (const std::optional<Entry> motion = members.take("motion"); motion && motion->json.type() == JsonType::Null) {
        object.motion = {};
    } else if (motion) {
        Members settings(*motion);
        if (const std::optional<Entry> type = settings.take("type")) {
            object.motion = motionOf(type->keyword<MotionKind>());
        }
        settings.read(noneRequired(fieldsOf(object.motion)));
    }
    members.read(fieldsOf(object));
    if (object.properties.text == "null") {
        object.properties = {};
    }
}

void patchObject(Members& members, Object& object) {
    members.read({{"id", &object.id}});
    if (const std::optional<Entry> kind = members.take("shape");
        kind && kind->keyword<ShapeKind>() != object.shape.kind) {
        const Vec2 at = object.shape.at;
        object.shape = Shape::of(kind->keyword<ShapeKind>());
        object.shape.at = at;
    }
    members.read(noneRequired(fieldsOf(object.shape)));
    patchBehaviour(members, object);
}

Extras membersOf(Json object) {
    Extras members;
    object.forMembers([&](std::string_view key, Json value) {
        members.push_back({std::string(key), {value.written()}});
    });
    return members;
}

std::optional<Extras> membersIn(const RawJson& json) {
    const Result<JsonDocument> document = parseJson(json.text.empty() ? "{}" : json.text);
    if (!document || Json(*document).type() != JsonType::Object) {
        return std::nullopt;
    }
    return membersOf(Json(*document));
}

Result<Object> patched(Object object, const Extras& patch) {
    std::string text;
    JsonScope(text, "{}").addExtras(patch);
    return parseJson(std::move(text)).and_then([&](const JsonDocument& document) -> Result<Object> {
        try {
            const Entry entry{Json(document)};
            Members members(entry);
            patchObject(members, object);
        } catch (const ReadError& error) {
            return tl::unexpected(error.problem);
        }
        const std::optional<Problem> fault = findObjectFault(object);
        return fault ? Result<Object>(tl::unexpected(*fault)) : std::move(object);
    });
}

Extras patchBetween(Object before, Object after) {
    Extras patch;
    addChanged(patch, {{"id", &before.id}}, {{"id", &after.id}});
    const bool sameKind = before.shape.kind == after.shape.kind;
    if (!sameKind) {
        appendJson(patch.emplace_back(Extra{"shape"}).value.text, after.shape.kind);
    }
    addChanged(patch, sameKind ? fieldsOf(before.shape) : Fields{}, fieldsOf(after.shape));
    if (before.motion != after.motion) {
        Motion defaults = motionOf(kindOf(after.motion));
        JsonScope motion(patch.emplace_back(Extra{"motion"}).value.text, "{}");
        motion.add("type", kindOf(after.motion));
        motion.addFields(fieldsOf(after.motion), fieldsOf(defaults));
    }
    addChanged(patch, fieldsOf(before), fieldsOf(after));
    return patch;
}

Extras leastPatchBetween(Object before, Object after) {
    Extras settings;
    if (kindOf(before.motion) == kindOf(after.motion)) {
        addChanged(settings, fieldsOf(before.motion), fieldsOf(after.motion));
        before.motion = after.motion;
    }
    Extras patch = patchBetween(std::move(before), std::move(after));
    if (!settings.empty()) {
        JsonScope(patch.emplace_back(Extra{"motion"}).value.text, "{}").addExtras(settings);
    }
    return patch;
}

} // namespace graze::core
