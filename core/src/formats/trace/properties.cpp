#include "formats/trace/properties.h"

namespace graze::core {
namespace {

void flatten(Json object, const std::string& prefix, std::vector<Variable>& list) {
    object.forMembers([&](std::string_view key, Json value) {
        std::string name = prefix + std::string(key);
        switch (value.type()) {
        case JsonType::Object: flatten(value, name + '.', list); break;
        case JsonType::Array: list.push_back({std::move(name), value.written(), std::nullopt}); break;
        case JsonType::Boolean:
            list.push_back({std::move(name), value.written(), equalsIgnoringCase(value.text(), "true") ? 1 : 0});
            break;
        default: list.push_back({std::move(name), std::string(value.text()), value.number()});
        }
    });
}

} // namespace

std::shared_ptr<const Variables> propertiesOf(Json json) {
    Variables properties{json.written(), {}};
    if (json.type() == JsonType::Object) {
        flatten(json, {}, properties.list);
    }
    std::ranges::sort(properties.list, {}, &Variable::name);
    return std::make_shared<const Variables>(std::move(properties));
}

std::shared_ptr<const Variables> propertiesOf(const std::string& json) {
    if (json.empty()) {
        return nullptr;
    }
    const Result<JsonDocument> document = parseJson(json);
    return document ? propertiesOf(Json(*document)) : nullptr;
}

} // namespace graze::core
