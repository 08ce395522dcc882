#pragma once

#include "formats/godot/text_file.h"

namespace graze::core::godot {

/// Walks over a part of a file's text, a value at a time.
class Scanner {
public:
    Scanner(const TextFile& file, std::string_view text) : m_file(file), m_rest(text) {}

    /// Past white space and comments; 0 at the end.
    [[nodiscard]] char peek();
    [[nodiscard]] bool atEnd() { return peek() == 0 && m_rest.empty(); }

    /// Passes over that letter if it is next.
    bool take(char letter);

    /// A tag, or a key up to its `=`.
    [[nodiscard]] std::string_view takeTag();
    [[nodiscard]] std::string_view takeKey();
    [[nodiscard]] std::string_view takeValue();

    [[noreturn]] void fail(std::string_view cause) const;

private:
    std::string_view takeWhile(bool (&fits)(char));
    void skipString();
    void skipBrackets();

    const TextFile& m_file;
    std::string_view m_rest;
};

} // namespace graze::core::godot
