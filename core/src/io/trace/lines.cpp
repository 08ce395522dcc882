#include "io/trace/lines.h"

#include "model/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace graze::core {
namespace {

constexpr char32_t replacement = 0xFFFD;
constexpr char32_t byteOrderMark = 0xFEFF;
constexpr std::size_t widestUnit = 4; // bytes

char32_t unitAt(std::string_view bytes, std::size_t at, const LinePosition& form) {
    char32_t value = 0;
    for (std::size_t i = 0; i < form.unit; ++i) {
        value = value << 8U | static_cast<unsigned char>(bytes[at + (form.bigEndian ? i : form.unit - 1 - i)]);
    }
    return value;
}

/// A wide encoding shows by its mark, or by the zero bytes of a first letter that is ASCII.
void findEncoding(std::string_view start, LinePosition& form) {
    for (const std::size_t unit : {widestUnit, std::size_t{2}}) {
        for (const bool bigEndian : {false, true}) {
            form.unit = unit;
            form.bigEndian = bigEndian;
            const char32_t first = start.size() >= unit ? unitAt(start, 0, form) : 0;
            if (first == byteOrderMark || (first > 0 && first < 0x80)) {
                return;
            }
        }
    }
    form.unit = 1;
}

bool isScalar(char32_t code) {
    return code <= 0x10FFFF && code >> 11U != 0x1B;
}

/// Unlike a level, a trace is worth reading past a damaged letter.
std::string narrowed(std::string_view bytes, const LinePosition& form) {
    std::string text;
    for (std::size_t at = 0; at + form.unit <= bytes.size(); at += form.unit) {
        char32_t code = unitAt(bytes, at, form);
        if (form.unit == 2 && code >> 10U == 0x36 && at + 4 <= bytes.size() &&
            unitAt(bytes, at + 2, form) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unitAt(bytes, at, form) & 0x3FFU);
        }
        appendUtf8(text, isScalar(code) ? code : replacement);
    }
    return text;
}

} // namespace

Result<std::optional<TextLine>> LineReader::next(bool growing) {
    if (m_position.unit == 0) {
        if (unread().size() < widestUnit && (!fill() || unread().size() < widestUnit) &&
            (growing || unread().empty())) {
            return std::nullopt;
        }
        findEncoding(unread(), m_position);
    }
    const std::size_t unit = m_position.unit;
    for (std::size_t searched = 0;;) {
        if (m_position.afterReturn && unread().size() >= unit) {
            m_position.afterReturn = false;
            pass(unitAt(unread(), 0, m_position) == '\n' ? unit : 0);
        }
        searched = findEnd(searched);
        if (searched > longestTraceLine) {
            return failure(fmt::format("line {}", m_position.lines + 1),
                           "the line is longer than the limit of 64 MiB. Write one frame a line, and name a large "
                           "level by its path.");
        }
        if (searched + unit <= unread().size()) {
            return take(searched, false);
        }
        if (!fill()) {
            return growing || searched == 0 ? std::nullopt : std::optional(take(searched, true));
        }
    }
}

/// The first line end from there, or else the end of the last whole unit.
std::size_t LineReader::findEnd(std::size_t from) const {
    const std::string_view bytes = unread();
    if (m_position.unit == 1) {
        const std::string_view line = bytes.substr(0, bytes.find('\n', from));
        return std::min(line.size(), line.find('\r', from));
    }
    for (; from + m_position.unit <= bytes.size(); from += m_position.unit) {
        if (const char32_t code = unitAt(bytes, from, m_position); code == '\n' || code == '\r') {
            break;
        }
    }
    return from;
}

bool LineReader::fill() {
    constexpr std::size_t blockSize = std::size_t{32} << 10; // bytes
    m_buffer.erase(0, m_start);
    m_start = 0;
    const std::size_t held = m_buffer.size();
    m_buffer.resize(held + blockSize);
    m_stream.clear(m_stream.rdstate() & std::ios::badbit);
    m_stream.read(m_buffer.data() + held, blockSize);
    m_buffer.resize(held + static_cast<std::size_t>(m_stream.gcount()));
    return m_buffer.size() > held;
}

void LineReader::pass(std::size_t bytes) {
    m_start += bytes;
    m_position.offset += bytes;
}

TextLine LineReader::take(std::size_t size, bool unfinished) {
    const std::string_view bytes = unread().substr(0, size);
    TextLine line{m_position.unit == 1 ? std::string(bytes) : narrowed(bytes, m_position), ++m_position.lines,
                  unfinished};
    m_position.afterReturn = !unfinished && unitAt(unread(), size, m_position) == '\r';
    pass(unfinished ? size : size + m_position.unit);

    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::size_t first = 0;
    while (std::string_view(line.text).substr(first).starts_with(mark)) {
        first += mark.size();
    }
    line.text.erase(0, first);
    line.text.erase(line.text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1); // Padding, and DOS's end of file.
    return line;
}

std::string mendedUtf8(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        std::string_view rest = bytes;
        const char32_t code = takeCodePoint(rest);
        const bool sound = code != 0 && isScalar(code) && toUtf8(code) == bytes.substr(0, bytes.size() - rest.size());
        appendUtf8(text, sound ? code : replacement);
        bytes = sound ? rest : bytes.substr(1);
    }
    return text;
}

} // namespace graze::core
