#include "formats/godot/scanner.h"

#include "model/limits.h"
#include "model/text.h"

#include <fmt/format.h>

namespace graze::core::godot {
namespace {

constexpr std::string_view saveAgain = "Save it again from Godot, or restore a copy.";

bool isInWord(char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           letter == '_' || letter == '-' || letter == '+' || letter == '.' || letter == '#';
}

bool isInKey(char letter) {
    return letter != '=' && letter != '\n' && letter != '\r' && letter != '[' && letter != ']';
}

char closerOf(char opener) {
    switch (opener) {
    case '(': return ')';
    case '[': return ']';
    case '{': return '}';
    default: return 0;
    }
}

} // namespace

char Scanner::peek() {
    while (!m_rest.empty()) {
        if (m_rest.front() == ';') {
            m_rest.remove_prefix(std::min(m_rest.find_first_of("\r\n"), m_rest.size()));
        } else if (m_rest.front() != 0 && static_cast<unsigned char>(m_rest.front()) <= ' ') {
            m_rest.remove_prefix(1);
        } else {
            return m_rest.front();
        }
    }
    return 0;
}

bool Scanner::take(char letter) {
    const bool isNext = peek() == letter;
    m_rest.remove_prefix(isNext ? 1 : 0);
    return isNext;
}

std::string_view Scanner::takeWhile(bool (&fits)(char)) {
    const std::string_view part(m_rest.begin(), std::ranges::find_if_not(m_rest, fits));
    m_rest.remove_prefix(part.size());
    return part;
}

std::string_view Scanner::takeTag() {
    static_cast<void>(peek());
    const std::string_view tag = takeWhile(isInWord);
    if (tag.empty()) {
        fail("a header has no name.");
    }
    return tag;
}

std::string_view Scanner::takeKey() {
    const bool isQuoted = peek() == '"';
    const std::string_view line = m_rest;
    if (line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>") || line.starts_with("=======")) {
        m_file.fail(line, "this is the mark of a conflict from a merge. Resolve that first.");
    }
    const std::string_view key = isQuoted ? takeValue() : trimmed(takeWhile(isInKey));
    if (key.empty() || !take('=')) {
        m_rest = line;
        fail(fmt::format("{} is no KEY = VALUE; the file may be cut short.",
                         inQuotes(line.substr(0, line.find_first_of("\r\n")))));
    }
    return isQuoted ? key.substr(1, key.size() - 2) : key;
}

std::string_view Scanner::takeValue() {
    const char first = peek();
    const std::string_view start = m_rest;
    m_rest.remove_prefix(first == '&' || first == '^' || first == '@' ? 1 : 0);
    if (m_rest.starts_with('"')) {
        skipString();
    } else {
        const std::string_view word = takeWhile(isInWord);
        if (m_rest.starts_with('[') && (word == "Array" || word == "Dictionary")) {
            skipBrackets();
        }
        const std::size_t next = word.empty() ? 0 : std::min(m_rest.find_first_not_of(' '), m_rest.size());
        if (next < m_rest.size() && (word.empty() ? closerOf(m_rest.front()) != 0 : m_rest[next] == '(')) {
            m_rest.remove_prefix(next);
            skipBrackets();
        } else if (word.empty()) {
            fail(m_rest.empty() ? "the file ends where a value should stand." : "a value is missing.");
        }
    }
    return start.substr(0, start.size() - m_rest.size());
}

void Scanner::skipString() {
    for (std::size_t at = 1; at < m_rest.size(); ++at) {
        if (m_rest[at] == '"') {
            m_rest.remove_prefix(at + 1);
            return;
        }
        at += m_rest[at] == '\\' ? 1 : 0;
    }
    fail("a text in quotes never ends; the file may be cut short.");
}

void Scanner::skipBrackets() {
    const std::string_view start = m_rest;
    std::string closers;
    do {
        const char letter = peek();
        if (m_rest.empty()) {
            m_rest = start;
            fail(fmt::format("this {} is never closed; the file may be cut short.", start.front()));
        }
        if (letter == '"') {
            skipString();
            continue;
        }
        if (closerOf(letter) != 0) {
            if (closers.size() >= limits::nesting) {
                m_file.fail(m_rest, "values are nested past the limit of 64. Flatten them.");
            }
            closers += closerOf(letter);
        } else if (letter == ')' || letter == ']' || letter == '}') {
            if (letter != closers.back()) {
                fail(fmt::format("{} stands where {} should.", letter, closers.back()));
            }
            closers.pop_back();
        }
        m_rest.remove_prefix(1);
    } while (!closers.empty());
}

void Scanner::fail(std::string_view cause) const {
    m_file.fail(m_rest, fmt::format("{} {}", cause, saveAgain));
}

} // namespace graze::core::godot
