#include "formats/shapes/lua_table.h"

#include <fmt/format.h>

#include <utility>

namespace graze::core {
namespace {

/// A function may have only 65,536 constants in LuaJIT, so a long list is put together from several.
constexpr std::size_t mostValuesInAFunction = 20'000;

constexpr std::string_view joining = R"(local function join(parts)
  local all = {}
  for _, part in ipairs(parts) do
    for _, item in ipairs(part()) do all[#all + 1] = item end
  end
  return all
end

)";

std::size_t valuesIn(Json value) {
    std::size_t count = 1;
    if (value.type() == JsonType::Array) {
        value.forItems([&](std::size_t, Json item) { count += valuesIn(item); });
    } else if (value.type() == JsonType::Object) {
        value.forMembers([&](std::string_view, Json member) { count += 1 + valuesIn(member); });
    }
    return count;
}

class LuaWriter {
public:
    std::string text;
    bool joins = false;

    void add(Json value, int depth) {
        switch (value.type()) {
        case JsonType::Array: addList(value, depth); break;
        case JsonType::Object: addTable(value, depth); break;
        case JsonType::String: addString(value.text()); break;
        case JsonType::Null: text += "false"; break;
        default: text += value.written();
        }
    }

private:
    void addString(std::string_view string) {
        text += '"';
        for (const char letter : string) {
            const auto code = static_cast<unsigned char>(letter);
            code < ' ' || code == 0x7F || letter == '"' || letter == '\\' ? text += fmt::format("\\{:03}", code)
                                                                          : text += letter;
        }
        text += '"';
    }

    void startItem(bool isFirst, int depth) {
        text += isFirst ? "" : ",";
        text += depth < 2 ? (depth == 0 ? "\n  " : "\n    ") : (isFirst ? "" : " ");
    }

    void addTable(Json table, int depth) {
        text += '{';
        bool isFirst = true;
        table.forMembers([&](std::string_view key, Json member) {
            if (member.type() != JsonType::Null) {
                startItem(std::exchange(isFirst, false), depth);
                text += '[';
                addString(key);
                text += "] = ";
                add(member, depth + 1);
            }
        });
        text += '}';
    }

    void addList(Json list, int depth) {
        const bool isLong = valuesIn(list) > mostValuesInAFunction;
        joins = joins || isLong;
        text += isLong ? "join{function() return {" : "{";
        std::size_t values = 0;
        list.forItems([&](std::size_t, Json item) {
            if (values > mostValuesInAFunction) {
                text += "} end, function() return {";
                values = 0;
            }
            startItem(values == 0, depth);
            add(item, depth + 1);
            values += isLong ? valuesIn(item) : 1;
        });
        text += isLong ? "} end}" : "}";
    }
};

} // namespace

std::string asLua(Json value) {
    LuaWriter writer;
    writer.add(value, 0);
    return fmt::format("{}return {}\n", writer.joins ? joining : "", writer.text);
}

} // namespace graze::core
