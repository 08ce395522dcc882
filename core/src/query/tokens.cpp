#include "query/tokens.h"

namespace graze::core {
namespace {

using Kind = QueryToken::Kind;

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view operators = "=!<>";
constexpr std::string_view brackets = "()[]{}";
constexpr std::string_view quotes = "\"'";

bool isIn(std::string_view letters, char letter) {
    return letters.find(letter) != std::string_view::npos;
}

bool endsWord(char letter) {
    return isIn(blanks, letter) || isIn(operators, letter) || isIn(brackets, letter);
}

/// Reads a value from `at` to the first letter that `ends` it, and returns that letter's place.
template <class Ends>
std::size_t readValue(std::string_view text, std::size_t at, Pattern& value, Ends ends) {
    value.parts.emplace_back();
    for (; at < text.size() && !ends(text[at]); ++at) {
        if (text[at] == '*') {
            value.parts.emplace_back();
            continue;
        }
        const bool escapes = text[at] == '\\' && at + 1 < text.size() && isIn("\\*\"'", text[at + 1]);
        at += escapes ? 1 : 0;
        value.parts.back() += text[at];
    }
    return at;
}

QueryToken tokenAt(std::string_view text, std::size_t at) {
    QueryToken token{.offset = at};
    const char first = text[at];
    std::size_t end = at + 1;
    if (isIn(operators, first)) {
        token.kind = Kind::Operator;
        end = std::min(text.find_first_not_of(operators, at), text.size());
    } else if (isIn(brackets, first)) {
        token.kind = Kind::Bracket;
    } else if (isIn(quotes, first)) {
        end = readValue(text, at + 1, token.value, [first](char letter) { return letter == first; });
        token.kind = end < text.size() ? Kind::Quoted : Kind::OpenQuote;
        end = std::min(end + 1, text.size());
    } else {
        end = readValue(text, at, token.value, endsWord);
    }
    token.source = text.substr(at, end - at);
    return token;
}

} // namespace

std::vector<QueryToken> tokensOf(std::string_view text) {
    std::vector<QueryToken> tokens;
    for (std::size_t at = text.find_first_not_of(blanks); at != std::string_view::npos;) {
        tokens.push_back(tokenAt(text, at));
        at = text.find_first_not_of(blanks, at + tokens.back().source.size());
    }
    return tokens;
}

bool isReservedWord(std::string_view word) {
    return equalsIgnoringCase(word, "and") || equalsIgnoringCase(word, "or") || equalsIgnoringCase(word, "not");
}

const SubjectWord* findSubject(const QueryToken& token) {
    const auto words = subjectWords();
    const auto found = std::ranges::find_if(words, [&](const SubjectWord& own) { return token.is(own.word); });
    return found != words.end() ? &*found : nullptr;
}

const QueryField* findField(Subject subject, const QueryToken& token) {
    const auto fields = fieldsOf(subject);
    const auto found = std::ranges::find_if(fields, [&](const QueryField& own) {
        const std::string& name = token.value.parts.empty() ? std::string() : token.value.parts.front();
        return own.type == QueryField::Type::Any
                   ? name.size() > own.name.size() && equalsIgnoringCase(name.substr(0, own.name.size()), own.name)
                   : token.is(own.name);
    });
    return found != fields.end() ? &*found : nullptr;
}

std::string queryValue(std::string_view name) {
    std::string value;
    for (const char letter : name) {
        value.append(isIn("\\*\"", letter) ? "\\" : "") += letter;
    }
    const bool plain =
        !name.empty() && !isIn(quotes, name.front()) && !isReservedWord(name) && std::ranges::none_of(name, endsWord);
    return plain ? value : '"' + value + '"';
}

} // namespace graze::core
