#pragma once

#include "query/query.h"

namespace graze::core {

/// A piece of a query's text. Any text has tokens, so that one being typed can be completed.
struct QueryToken {
    enum class Kind : std::uint8_t { Word, Quoted, OpenQuote, Operator, Bracket };

    Kind kind = Kind::Word;
    std::size_t offset = 0;  ///< In bytes.
    std::string_view source; ///< As it was written.
    Pattern value;           ///< Without quotes and backslashes.

    [[nodiscard]] bool is(std::string_view word) const {
        return kind == Kind::Word && equalsIgnoringCase(source, word);
    }
};

[[nodiscard]] std::vector<QueryToken> tokensOf(std::string_view text);

/// Whether it is "and", "or" or "not", which the language keeps for later.
[[nodiscard]] bool isReservedWord(std::string_view word);

/// Null if it is none.
[[nodiscard]] const SubjectWord* findSubject(const QueryToken& token);
[[nodiscard]] const QueryField* findField(Subject subject, const QueryToken& token);

} // namespace graze::core
