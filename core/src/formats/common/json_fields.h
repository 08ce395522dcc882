#pragma once

#include "formats/common/json.h"
#include "model/fields.h"
#include "model/keywords.h"

#include <exception>

// Reading typed values out of a document. A fault is thrown as a `ReadError`, which each reader catches at its top and
// returns as a value.

namespace graze::core {

struct ReadError : std::exception {
    explicit ReadError(Problem found) : problem(std::move(found)) {}
    [[nodiscard]] const char* what() const noexcept override { return problem.cause.c_str(); }

    Problem problem;
};

/// A value with the way to it. The path is spelt out only if something is wrong.
struct Entry {
    Json json;
    const Entry* parent = nullptr;
    std::string_view key = {}; ///< Empty for an array's item.
    std::size_t index = 0;

    [[nodiscard]] std::string path() const;
    [[noreturn]] void fail(std::string cause) const;

    /// Fails unless it is of that type. `wanted` says what should stand here, such as "a list of rows".
    void expect(JsonType type, std::string_view wanted) const;

    /// Calls `visit(item)` for each item of what must be an array.
    template <class Visit>
    void forItems(Visit&& visit) const {
        expect(JsonType::Array, "a list in [ ]");
        json.forItems([&](std::size_t i, Json item) { visit(Entry{item, this, {}, i}); });
    }

    [[nodiscard]] double number() const;
    [[nodiscard]] std::int64_t whole() const;
    [[nodiscard]] int cellIndex() const; ///< A column or a row.
    [[nodiscard]] std::string_view text() const;

    /// Its index in `words`, in any letter case.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> words) const;

    template <HasKeywords Enum>
    [[nodiscard]] Enum keyword() const {
        return static_cast<Enum>(choice(Keywords<Enum>::words));
    }
};

/// Collects warnings. Past a number that anyone would read, it only counts them.
class Warnings {
public:
    [[nodiscard]] bool isFull() const { return m_list.size() >= most; }
    void add(Problem warning);
    [[nodiscard]] std::vector<Problem> list() const;

private:
    static constexpr std::size_t most = 100;

    std::vector<Problem> m_list;
    std::size_t m_more = 0;
};

/// The members of an object, to be taken by key in any letter case.
class Members {
public:
    explicit Members(const Entry& object);

    [[nodiscard]] std::optional<Entry> take(std::string_view key);
    [[nodiscard]] Entry require(std::string_view key);

    /// Fills each field whose key is there.
    void read(const Fields& fields);

    /// All that was not taken, with a warning for each.
    [[nodiscard]] Extras rest(Warnings& warnings) const;

private:
    struct Member {
        std::string_view key;
        Json value;
        bool taken = false;
        std::string refusal = {}; ///< Why a lenient field did not take it.
    };

    void readLeniently(const Field& field, const Entry& entry);

    const Entry& m_object;
    std::vector<Member> m_members;
    std::vector<std::string_view> m_known;
};

} // namespace graze::core
