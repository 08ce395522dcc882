#include "formats/godot/words.h"

#include "formats/common/encoding.h"
#include "formats/graze/object_patch.h"
#include "model/text.h"
#include "model/validate.h"

namespace graze::core::godot {

Property propertyOf(std::string name, const Value& value) {
    const std::string_view written = value.written();
    if (const std::optional<double> number = value.ifNumber()) {
        return {std::move(name), numberText(*number), false, *number == 1};
    }
    const bool isFlag = written == "true" || written == "false";
    return {std::move(name), value.text(), !isFlag, written == "true", written == "false"};
}

Traits traitsOf(const SceneNode& node, Project& project) {
    Traits traits{.groups = node.groups()};
    const auto addClass = [&](const std::filesystem::path& path) {
        if (std::string name = stemOf(path); !name.empty() && std::ranges::count(traits.classes, name) == 0) {
            traits.classes.push_back(std::move(name));
        }
    };
    std::for_each(node.scenes.rbegin(), node.scenes.rend(), [&](const TextFile* scene) { addClass(scene->path()); });
    if (const std::optional<Value> script = node.find("script")) {
        addClass(project.pathOf(*script));
    }
    return traits;
}

std::vector<Property> propertiesOf(const SceneNode& node) {
    constexpr auto placing = std::to_array<std::string_view>({"rotation", "skew", "visible", "z_index", "z_as_relative",
                                                              "unique_name_in_owner", "y_sort_enabled", "light_mask"});
    std::vector<Property> properties;
    for (const Section* section : node.sections) {
        for (const Pair& pair : section->startingWith({})) {
            const Value value(*section->file, pair.value);
            const bool isPlain =
                value.ifNumber() || pair.value.starts_with('"') || pair.value == "true" || pair.value == "false";
            if (isPlain && std::ranges::count(placing, pair.key) == 0 &&
                pair.key.find("/_") == std::string_view::npos && pair.key != "metadata/graze") {
                properties.push_back(propertyOf(mendedUtf8(pair.key), value));
            }
        }
    }
    return properties;
}

std::optional<Object> exportedObjectOf(const SceneNode& node) {
    const std::optional<Value> old = node.find("__meta__");
    const std::optional<Value> fields =
        old && old->written().starts_with('{') ? old->member("graze") : node.find("metadata/graze");
    if (!fields) {
        return std::nullopt;
    }
    try {
        const Result<JsonDocument> document = parseJson(fields->text(), {}, 2);
        if (!document) {
            throw ReadError(document.error());
        }
        const Entry entry{Json(*document)};
        Members members(entry);
        Object object{.id = "node", .shape = {.size = {1, 1}}};
        patchObject(members, object);
        if (const std::optional<Problem> fault = findObjectFault(object)) {
            throw ReadError(*fault);
        }
        return object;
    } catch (const ReadError& error) {
        fields->fail("the metadata \"graze\": " + error.problem.message());
    }
}

std::vector<Label> labelsOf(const SceneNode& node, Project& project) {
    if (node.parent == nullptr) {
        return {};
    }
    std::vector<Label> labels = labelsOf(*node.parent, project);
    labels.push_back({node.name, traitsOf(node, project)});
    project.map().copiedBytes += sizeof(Label);
    project.map().countCopy(node.name, labels.back().traits);
    return labels;
}

} // namespace graze::core::godot
