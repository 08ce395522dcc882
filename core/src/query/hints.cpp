#include "query/hints.h"

#include "query/tokens.h"

#include <fmt/ranges.h>

namespace graze::core {
namespace {

using Type = QueryField::Type;

constexpr std::size_t mostOffered = 200;

std::vector<std::string> namesOf(const QueryField& field, const Scene& scene) {
    std::vector<std::string> names;
    const auto add = [&](const auto& words) { names.insert(names.end(), words.begin(), words.end()); };
    switch (field.type) {
    case Type::Number:
    case Type::Text:
    case Type::Any: break;
    case Type::Flag: names = {"true", "false"}; break;
    case Type::Keyword: add(field.keywords); break;
    case Type::Word: add(Keywords<EventType>::words); break;
    case Type::Id: add(idsOf(scene)); break;
    case Type::Tile:
        for (const TileType& type : allTileTypes(*scene.tileTypes)) {
            if (std::ranges::count(names, type.shownName()) == 0) {
                names.push_back(type.shownName());
            }
        }
    }
    return names;
}

bool beginsWith(std::string_view word, std::string_view start) {
    word.remove_prefix(word.starts_with('"') && !start.starts_with('"') ? 1 : 0);
    return equalsIgnoringCase(word.substr(0, start.size()), start);
}

/// All that can follow these whole tokens.
std::vector<std::string> choicesAfter(std::span<const QueryToken> tokens, const Scene& scene) {
    const bool negated = !tokens.empty() && tokens.front().is("no");
    tokens = tokens.subspan(negated ? 1 : 0);
    std::vector<std::string> choices;
    if (tokens.empty()) {
        for (const SubjectWord& word : subjectWords()) {
            choices.emplace_back(word.word);
        }
        if (!negated) {
            choices.insert(choices.end(), {"no", "tick>="});
        }
        return choices;
    }
    const SubjectWord* subject = findSubject(tokens.front());
    if (subject != nullptr && tokens.size() % 3 == 1) {
        for (const QueryField& field : fieldsOf(subject->subject)) {
            choices.push_back(std::string(field.name) +
                              (field.type == Type::Number || field.type == Type::Any ? "" : "="));
        }
        choices.emplace_back("tick");
    } else if (subject != nullptr && tokens.size() % 3 == 0) {
        const QueryField* field = findField(subject->subject, tokens[tokens.size() - 2]);
        return field != nullptr ? valuesOf(*field, scene) : choices;
    }
    return choices;
}

std::string withIdReplaced(const std::string& query, std::string_view from, std::string_view to) {
    const std::vector<QueryToken> tokens = tokensOf(query);
    std::string result = query;
    for (std::size_t i = tokens.size(); i-- > 2;) { // From the end, so that the offsets hold.
        const QueryToken& name = tokens[i - 2];
        const bool isId = tokens[i - 1].kind == QueryToken::Kind::Operator &&
                          (name.is("a") || name.is("b") || name.is("with") || name.is("id"));
        if (isId && tokens[i].value.isPlain() && tokens[i].value.matches(from)) {
            result.replace(tokens[i].offset, tokens[i].source.size(), queryValue(to));
        }
    }
    return result;
}

} // namespace

std::vector<std::string_view> idsOf(const Scene& scene) {
    std::vector<std::string_view> ids;
    std::vector<std::string_view> still;
    scene.objects.forEach([&](int, const Object& object) { (object.isBody() ? ids : still).emplace_back(object.id); });
    for (const Layer& layer : scene.layers) {
        ids.emplace_back(layer.id);
    }
    ids.insert(ids.end(), still.begin(), still.end());
    ids.push_back(boundsId);
    return ids;
}

std::vector<std::string> warningsOf(const Query& query, const Scene& scene) {
    std::vector<std::string> warnings;
    for (const Condition& condition : query.conditions) {
        const Type type = condition.field->type;
        if (type != Type::Id && type != Type::Tile && type != Type::Word) {
            continue;
        }
        const std::vector<std::string> names = namesOf(*condition.field, scene);
        if (std::ranges::none_of(names, [&](const std::string& name) { return condition.pattern.matches(name); })) {
            const std::string written = fmt::format("{}", fmt::join(condition.pattern.parts, "*"));
            const std::vector<std::string_view> known(names.begin(), names.end());
            warnings.push_back(fmt::format(
                "no {} is called {}; the nearest is {}.",
                type == Type::Id ? "object or layer" : (type == Type::Tile ? "tile type" : "event of Graze's own"),
                inQuotes(written), inQuotes(nearestWord(written, known))));
        }
    }
    return warnings;
}

void renameInQueries(Scene& scene, std::string_view from, std::string_view to) {
    const auto rename = [&](std::string& query) { query = withIdReplaced(query, from, to); };
    for (Breakpoint& breakpoint : scene.breakpoints.edit()) {
        rename(breakpoint.when);
    }
    for (Take& take : scene.takes.edit()) {
        std::ranges::for_each(take.expect, rename);
        std::ranges::for_each(take.never, rename);
    }
}

std::vector<std::string> valuesOf(const QueryField& field, const Scene& scene) {
    std::vector<std::string> values = namesOf(field, scene);
    std::ranges::transform(values, values.begin(), queryValue);
    return values;
}

Completions completionsOf(std::string_view text, const Scene& scene) {
    std::vector<QueryToken> tokens = tokensOf(text);
    Completions found{text.size(), {}};
    if (!tokens.empty() && tokens.back().kind != QueryToken::Kind::Operator &&
        tokens.back().offset + tokens.back().source.size() == text.size()) {
        found.start = tokens.back().offset;
        tokens.pop_back();
    }
    for (std::string& choice : choicesAfter(tokens, scene)) {
        if (found.words.size() < mostOffered && beginsWith(choice, text.substr(found.start))) {
            found.words.push_back(std::move(choice));
        }
    }
    return found;
}

} // namespace graze::core
