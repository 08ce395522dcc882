#include "query/tokens.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

using Kind = QueryToken::Kind;
using Type = QueryField::Type;

std::string lowered(std::string text) {
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

class Parser {
public:
    /// `expected` is the subject to advise where it is missing, if only one will do.
    explicit Parser(std::string_view text, std::optional<Subject> expected = {})
        : m_text(text), m_tokens(tokensOf(text)), m_expected(expected) {
        m_query.text = trimmed(text);
    }

    Result<Query> parse() {
        Result<void> fine = checkTokens().and_then([this] { return readSubject(); });
        while (fine && m_next < m_tokens.size()) {
            fine = readCondition();
        }
        return fine.map([this] { return std::move(m_query); });
    }

private:
    [[nodiscard]] tl::unexpected<Problem> fault(const QueryToken& token, std::string cause) const {
        const std::size_t column = codePointCount(m_text.substr(0, token.offset)) + 1;
        return failure(fmt::format("column {}", column), std::move(cause));
    }

    [[nodiscard]] Result<void> checkTokens() const {
        for (const QueryToken& token : m_tokens) {
            if (token.kind == Kind::OpenQuote) {
                return fault(token, "this quote is never closed. Add one where the value ends.");
            }
            if (token.kind == Kind::Bracket) {
                return fault(token, "brackets are reserved. Put a value that has one in quotes, and name a cell as "
                                    "column=2 row=0.");
            }
            if (token.kind == Kind::Word && isReservedWord(token.source)) {
                return fault(token,
                             fmt::format(R"({} is reserved. All conditions must hold as it is; to deny, use "!=" )"
                                         R"(or begin with "no"; for either of two, write two queries.)",
                                         inQuotes(token.source)));
            }
        }
        return {};
    }

    Result<void> readSubject() {
        if (m_tokens.empty()) {
            return failure({}, R"(the query is empty. Write one such as "contact a=hero side=left".)");
        }
        m_query.negated = m_tokens.front().is("no");
        m_next = m_query.negated ? 1 : 0;
        if (m_query.negated && (m_tokens.size() == 1 || m_tokens[1].is("tick") || m_tokens[1].is("no"))) {
            return fault(m_tokens.front(), R"("no" needs a subject after it, as in "no contact".)");
        }
        const QueryToken& token = m_tokens[m_next];
        if (token.is("tick")) {
            return {};
        }
        const SubjectWord* word = findSubject(token);
        if (word == nullptr) {
            return unknownSubject(token);
        }
        ++m_next;
        m_query.subject = word->subject;
        if (word->type) {
            const Pattern type{{std::string(keyword(*word->type))}};
            m_query.conditions.push_back({.field = fieldsOf(Subject::Event).data(), .pattern = type});
        }
        return {};
    }

    [[nodiscard]] Result<void> unknownSubject(const QueryToken& token) const {
        if (m_next + 1 < m_tokens.size() && m_tokens[m_next + 1].kind == Kind::Operator) {
            for (const SubjectWord& word : subjectWords()) {
                if (word.subject == m_expected.value_or(word.subject) && findField(word.subject, token) != nullptr) {
                    return fault(token, fmt::format(R"({} is a field. Put a subject before it, such as "{}".)",
                                                    inQuotes(token.source), word.word));
                }
            }
        }
        std::vector<std::string_view> known;
        std::ranges::transform(subjectWords(), std::back_inserter(known), &SubjectWord::word);
        known.insert(known.end(), {"tick", "no"});
        return fault(token, fmt::format(R"({} is no subject; the nearest known one is "{}".)", inQuotes(token.source),
                                        nearestWord(token.source, known)));
    }

    [[nodiscard]] Result<void> unknownField(const QueryToken& token) const {
        if (m_query.subject == Subject::Tick || findSubject(token) != nullptr) {
            return fault(token, fmt::format(R"({} cannot stand here. A query has one subject, and that comes first, )"
                                            R"(as in "contact tick>5".)",
                                            inQuotes(token.source)));
        }
        std::vector<std::string_view> known;
        std::ranges::transform(fieldsOf(m_query.subject), std::back_inserter(known), &QueryField::name);
        known.emplace_back("tick");
        const std::string own = m_query.subject == Subject::Body
                                    ? fmt::format(" A game's own variable is properties.{}.", printable(token.source))
                                    : "";
        return fault(token, fmt::format(R"({} is no field here; the nearest known one is "{}".{})",
                                        inQuotes(token.source), nearestWord(token.source, known), own));
    }

    Result<void> readCondition() {
        const std::span<const QueryToken> rest = std::span(m_tokens).subspan(m_next);
        const QueryToken& name = rest[0];
        Condition condition{.field = findField(m_query.subject, name)};
        if (condition.field == nullptr && !name.is("tick")) {
            return unknownField(name);
        }
        if (rest.size() < 3 || rest[1].kind != Kind::Operator || rest[2].kind == Kind::Operator) {
            return fault(name, fmt::format(R"({} needs an operator and a value after it, as in side=left or depth>2.)",
                                           inQuotes(name.source)));
        }
        const std::optional<Comparison> comparison = parseKeyword<Comparison>(rest[1].source);
        if (!comparison) {
            return fault(rest[1], inQuotes(rest[1].source) + " is no operator. Use =, !=, <, <=, > or >=.");
        }
        condition.comparison = *comparison;
        Type type = condition.field != nullptr ? condition.field->type : Type::Number;
        if (type == Type::Any) { // It is of whatever type it is compared with.
            condition.property = name.value.parts.front().substr(condition.field->name.size());
            const bool orders = *comparison != Comparison::Equal && *comparison != Comparison::Unequal;
            type = orders || parseNumber(rest[2].source) ? Type::Number : Type::Text;
        }
        if (type != Type::Number && *comparison != Comparison::Equal && *comparison != Comparison::Unequal) {
            return fault(rest[1], inQuotes(name.source) + " is no number. Compare it with = or !=.");
        }
        m_next += 3;
        return readValue(rest[2], type, condition).map([&] {
            (condition.field != nullptr ? m_query.conditions : m_query.tickConditions).push_back(std::move(condition));
        });
    }

    Result<void> readValue(const QueryToken& token, Type type, Condition& condition) const {
        const std::string plain = token.value.isPlain() ? lowered(token.value.parts.front()) : "";
        if (type == Type::Number) {
            condition.number = parseNumber(plain).value_or(infinity);
            if (!std::isfinite(condition.number)) {
                return fault(token, inQuotes(token.source) + " is no number. Write one such as 2 or -0.5.");
            }
        } else if (type == Type::Flag) {
            if (plain != "true" && plain != "false") {
                return fault(token, inQuotes(token.source) + R"( is neither "true" nor "false".)");
            }
            condition.number = plain == "true" ? 1 : 0;
        } else {
            const bool isFlag =
                !condition.property.empty() && (plain == "true" || plain == "false") && !token.source.starts_with('"');
            condition.pattern = isFlag ? Pattern{{plain}} : token.value; // Python writes True.
        }
        return type == Type::Keyword ? checkKeyword(token, condition) : Result<void>();
    }

    Result<void> checkKeyword(const QueryToken& token, Condition& condition) const {
        std::ranges::transform(condition.pattern.parts, condition.pattern.parts.begin(), lowered);
        const std::span<const std::string_view> known = condition.field->keywords;
        if (std::ranges::none_of(known, [&](std::string_view word) { return condition.pattern.matches(word); })) {
            return fault(token, fmt::format(R"({} is no {}; the nearest known one is "{}".)", inQuotes(token.source),
                                            condition.field->name, nearestWord(token.source, known)));
        }
        return {};
    }

    std::string_view m_text;
    std::vector<QueryToken> m_tokens;
    std::optional<Subject> m_expected;
    std::size_t m_next = 0;
    Query m_query;
};

} // namespace

Result<Query> parseQuery(std::string_view text) {
    return Parser(text).parse();
}

Result<Query> parseFindingQuery(std::string_view text) {
    return Parser(text, Subject::Finding).parse().and_then([&](Query query) -> Result<Query> {
        if (!query.needsFindings() || query.negated) {
            return failure({}, inQuotes(text) + R"( picks out no findings. Write one such as "finding kind=jitter".)");
        }
        return query;
    });
}

} // namespace graze::core
