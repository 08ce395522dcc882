#include "io/encoding.h"

#include "model/text.h"

#include <array>

namespace graze::core {
namespace {

struct Encoding {
    std::size_t unit = 1; // bytes
    bool bigEndian = false;
};

char32_t unitAt(std::string_view bytes, std::size_t at, Encoding encoding) {
    char32_t value = 0;
    for (std::size_t i = 0; i < encoding.unit; ++i) {
        value = value << 8U | static_cast<unsigned char>(bytes[at + (encoding.bigEndian ? i : encoding.unit - 1 - i)]);
    }
    return value;
}

/// Every format read begins with a mark or with ASCII, so the first unit tells.
Encoding encodingOf(std::string_view bytes) {
    for (const Encoding encoding : std::array<Encoding, 4>{{{4, false}, {4, true}, {2, false}, {2, true}}}) {
        const char32_t first = bytes.size() >= encoding.unit ? unitAt(bytes, 0, encoding) : 0;
        if (first == 0xFEFF || (first > 0 && first < 0x80)) {
            return encoding;
        }
    }
    return {};
}

Result<std::string> widened(std::string_view bytes, Encoding encoding) {
    std::string text;
    text.reserve(bytes.size() / encoding.unit);
    for (std::size_t at = 0; at + encoding.unit <= bytes.size(); at += encoding.unit) {
        char32_t code = unitAt(bytes, at, encoding);
        if (encoding.unit == 2 && code >> 10U == 0x36 && at + 4 <= bytes.size()) {
            if (const char32_t low = unitAt(bytes, at + 2, encoding); low >> 10U == 0x37) {
                code = 0x10000 + ((code & 0x3FFU) << 10U) + (low & 0x3FFU);
                at += 2;
            }
        }
        if (code > 0x10FFFF || code >> 11U == 0x1B) {
            return failure(lineAt(text, text.size()), "the text is damaged here. Save the file again as UTF-8.");
        }
        appendUtf8(text, code);
    }
    return text;
}

} // namespace

Result<std::string> toPlainUtf8(std::string bytes) {
    const Encoding encoding = encodingOf(bytes);
    Result<std::string> text = encoding.unit == 1 ? Result<std::string>(std::move(bytes)) : widened(bytes, encoding);
    if (text) {
        constexpr std::string_view mark = "\xEF\xBB\xBF";
        std::size_t first = 0;
        while (std::string_view(*text).substr(first).starts_with(mark)) {
            first += mark.size();
        }
        text->erase(0, first);
        text->erase(text->find_last_not_of(std::string_view("\0\x1A", 2)) + 1); // Padding, and DOS's end of file.
    }
    return text;
}

std::string validUtf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        std::string_view rest = text;
        char32_t code = takeCodePoint(rest);
        if (code > 0x10FFFF || code >> 11U == 0x1B || !text.starts_with(toUtf8(code))) {
            code = static_cast<unsigned char>(text.front());
            rest = text.substr(1);
        }
        appendUtf8(valid, code);
        text = rest;
    }
    return valid;
}

std::string lineAt(std::string_view text, std::size_t position) {
    std::size_t line = 1;
    for (std::size_t i = 0; i < std::min(position, text.size()); ++i) {
        line += text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n") ? 1 : 0;
    }
    return "line " + std::to_string(line);
}

} // namespace graze::core
