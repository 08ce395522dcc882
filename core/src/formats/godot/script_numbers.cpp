#include "formats/godot/script_numbers.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/common/json_fields.h"
#include "formats/godot/arithmetic.h"
#include "formats/import/words.h"
#include "model/text.h"

namespace graze::core::godot {
namespace {

constexpr int rankOfScript = 0;
constexpr int rankOfData = 1;
constexpr int rankOfNode = 2;

std::string plainName(std::string_view name) {
    std::string plain;
    for (const char letter : name) {
        if (letter != '_') {
            plain += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return plain;
}

/// Calls `visit(line)` with each line, less its comment.
template <class Visit>
void forLines(const Script& script, Visit visit) {
    for (std::string_view rest = script.text; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        visit(line.substr(0, line.find('#')));
    }
}

std::string lineOf(const Script& script, std::string_view line) {
    return lineAt(script.text, static_cast<std::size_t>(line.data() - script.text.data()));
}

bool isIndented(std::string_view line) {
    return line.starts_with(' ') || line.starts_with('\t');
}

/// Where `name` stands in `line` as a whole word.
std::size_t findName(std::string_view line, std::string_view name) {
    std::size_t at = line.find(name);
    while (at != std::string_view::npos && ((at > 0 && isInName(line[at - 1])) ||
                                            (at + name.size() < line.size() && isInName(line[at + name.size()])))) {
        at = line.find(name, at + 1);
    }
    return at;
}

std::string_view leadingName(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, isInName)};
}

/// The name and the expression of a `var` or a `const`.
std::optional<std::pair<std::string_view, std::string_view>> declarationIn(std::string_view line) {
    const std::size_t keyword = std::min(findName(line, "var"), findName(line, "const"));
    const std::size_t equals = keyword == std::string_view::npos ? keyword : line.find('=', keyword);
    if (isIndented(line) || equals == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view name = leadingName(trimmed(line.substr(keyword + leadingName(line.substr(keyword)).size())));
    const std::string_view rest = line.substr(equals + 1);
    return std::pair(name, trimmed(rest.substr(0, std::min(rest.find_first_of(":;"), findName(rest, "setget")))));
}

} // namespace

ScriptNumbers::ScriptNumbers(const SceneNode& node, Project& project) : m_project(project) {
    for (const Section* section : node.sections) {
        addSection(*section, rankOfNode);
    }
    addData(node);
    if (const Script* script = project.script(node.find("script"))) {
        addScript(*script, 0);
    }
}

void ScriptNumbers::add(Source source) {
    const auto [known, isNew] = m_numbers.try_emplace(plainName(source.name), source);
    if (!isNew && source.rank >= known->second.rank) {
        known->second = std::move(source);
    }
}

void ScriptNumbers::addSection(const Section& section, int rank) {
    for (const Pair& pair : section.startingWith({})) {
        const Value value(*section.file, pair.value);
        const auto addPart = [&](std::string_view part, const Value& own) {
            if (const std::optional<double> number = own.ifNumber()) {
                add({mendedUtf8(pair.key).append(part), *number, nullptr, section.file, pair.value, rank});
            }
        };
        addPart({}, value);
        if (const std::vector<Value> parts = value.type() == "Vector2" ? value.items() : std::vector<Value>();
            parts.size() == 2) {
            addPart(".x", parts[0]);
            addPart(".y", parts[1]);
        }
    }
}

/// A resource with a script of its own holds a game's numbers. One that cannot be read is only not used.
void ScriptNumbers::addData(const SceneNode& node) {
    for (const Section* section : node.sections) {
        for (const Pair& pair : section->startingWith({})) {
            const std::optional<Value> value = node.find(pair.key);
            try {
                const bool mayBeData =
                    value && (value->type() == "SubResource" || hasExtension(m_project.pathOf(*value), ".tres"));
                const Section* data = mayBeData ? m_project.resource(value) : nullptr;
                if (const Script* script =
                        data != nullptr && data->find("script") ? m_project.script(data->find("script")) : nullptr) {
                    addScript(*script, 0);
                }
                if (data != nullptr && (data->find("script") || typeOf(*data) == "Resource")) {
                    addSection(*data, rankOfData);
                }
            } catch (const ReadError&) {
                section->file->countWork(1 << 20); // Finding its line took a while.
            }
        }
    }
}

const Script* ScriptNumbers::baseOf(const Script& script) const {
    const Script* base = nullptr;
    bool isFound = false;
    forLines(script, [&](std::string_view line) {
        constexpr std::string_view keyword = "extends";
        if (const std::size_t at = findName(line, keyword);
            !isFound && at != std::string_view::npos && !isIndented(line)) {
            isFound = true;
            const std::string_view rest = trimmed(line.substr(at + keyword.size()));
            if (rest.starts_with('"') || rest.starts_with('\'')) {
                base =
                    m_project.scriptAt(m_project.resolve(rest.substr(1, rest.find(rest.front(), 1) - 1), script.path));
            } else if (const std::string_view name = leadingName(rest);
                       !name.ends_with("Body2D") && name != "Resource" && name != "Node2D" && name != "PathFollow2D") {
                base = m_project.scriptOfClass(std::string(name));
            }
        }
    });
    return base;
}

void ScriptNumbers::addScript(const Script& script, std::size_t depth) {
    constexpr std::size_t mostBases = 16;
    if (depth > mostBases || std::ranges::count(m_scripts, &script) > 0) {
        return;
    }
    m_project.level().countWork(script.text.size());
    m_scripts.push_back(&script);
    if (const Script* base = baseOf(script)) {
        addScript(*base, depth + 1);
    }
    forLines(script, [&](std::string_view line) { addLine(script, line); });
}

void ScriptNumbers::addLine(const Script& script, std::string_view line) {
    if (line.starts_with("<<<<<<<")) {
        m_project.map().notes.add(script.label + ", " + lineOf(script, line),
                                  "a merge conflict was left in the script, so its numbers may be the wrong side's.");
    }
    const auto declaration = declarationIn(line);
    if (!declaration) {
        return;
    }
    const auto [name, expression] = *declaration;
    const auto addPart = [&, own = name](std::string_view part, std::string_view text) {
        const std::optional<double> value = evaluate(text, [this](std::string_view other) {
            const auto known = m_numbers.find(plainName(other));
            return known != m_numbers.end() ? std::optional(known->second.value) : std::nullopt;
        });
        if (value) {
            add({std::string(own).append(part), *value, &script, nullptr, line, rankOfScript});
        }
    };
    constexpr std::string_view vector = "Vector2(";
    if (const std::size_t comma = expression.find(',');
        expression.starts_with(vector) && expression.ends_with(')') && comma != std::string_view::npos) {
        addPart(".x", expression.substr(vector.size(), comma - vector.size()));
        addPart(".y", expression.substr(comma + 1, expression.size() - comma - 2));
    } else {
        addPart({}, expression);
    }
}

std::optional<NamedNumber> ScriptNumbers::find(std::initializer_list<std::string_view> names) const {
    const Source* best = nullptr;
    for (const std::string_view name : names) {
        if (const auto known = m_numbers.find(plainName(name));
            best == nullptr && known != m_numbers.end() && known->second.value != 0) {
            best = &known->second;
        }
    }
    if (best == nullptr) {
        return std::nullopt;
    }
    const std::string place = best->script != nullptr
                                  ? best->script->label + ", " + lineOf(*best->script, best->line)
                                  : m_project.labelOf(best->file->path()) + ", " + best->file->lineOf(best->line);
    return NamedNumber{best->name, best->value, place};
}

std::optional<NamedNumber> ScriptNumbers::findOnly(std::string_view word,
                                                   std::initializer_list<std::string_view> others) const {
    std::vector<std::string_view> names;
    for (const auto& [plain, source] : m_numbers) {
        if (source.value != 0 && hasWord(source.name, {word}) && !hasWord(source.name, others)) {
            names.push_back(plain);
        }
    }
    return names.size() == 1 ? find({names.front()}) : std::nullopt;
}

std::vector<std::filesystem::path> ScriptNumbers::files() const {
    std::vector<std::filesystem::path> paths(m_scripts.size());
    std::ranges::transform(m_scripts, paths.begin(), &Script::path);
    return paths;
}

bool ScriptNumbers::mentions(std::initializer_list<std::string_view> texts) const {
    bool found = false;
    for (const Script* script : m_scripts) {
        forLines(*script, [&](std::string_view line) {
            found = found ||
                    std::ranges::any_of(texts, [&](std::string_view text) { return containsIgnoringCase(line, text); });
        });
    }
    return found;
}

bool ScriptNumbers::setsVelocityTo(std::string_view name, const std::function<bool(std::string_view)>& test) const {
    bool found = false;
    for (const Script* script : m_scripts) {
        forLines(*script, [&](std::string_view line) {
            const std::size_t equals = line.find('=');
            if (isIndented(line) && equals != std::string_view::npos &&
                findName(line.substr(equals), name) != std::string_view::npos) {
                const std::string_view target = line.substr(0, equals);
                found = found || ((containsIgnoringCase(target, "vel") || containsIgnoringCase(target, "motion")) &&
                                  test(line.substr(equals - 1)));
            }
        });
    }
    return found;
}

bool ScriptNumbers::isTimedTwice(std::string_view name) const {
    return mentions({"move_and_slide"}) && setsVelocityTo(name, [](std::string_view value) {
               return !value.starts_with('+') && !value.starts_with('-') && value.find(',') == std::string_view::npos &&
                      containsIgnoringCase(value, "delta");
           });
}

bool ScriptNumbers::isUsedAsSpeed(std::string_view name) const {
    return setsVelocityTo(name, [](std::string_view value) { return value.find("sqrt") == std::string_view::npos; });
}

bool ScriptNumbers::isAddedInEachStep(std::string_view name) const {
    bool isAdded = false;
    bool isTimed = false;
    for (const Script* script : m_scripts) {
        forLines(*script, [&](std::string_view line) {
            if (isIndented(line) && findName(line, name) != std::string_view::npos) {
                isTimed =
                    isTimed || containsIgnoringCase(line, "delta") || findName(line, "dt") != std::string_view::npos;
                isAdded = isAdded || line.find('+') != std::string_view::npos ||
                          line.find("move_toward") != std::string_view::npos;
            }
        });
    }
    return isAdded && !isTimed;
}

} // namespace graze::core::godot
