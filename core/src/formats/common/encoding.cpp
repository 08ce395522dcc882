#include "formats/common/encoding.h"

#include "geometry/assert.h"
#include "model/text.h"

#include <utf8.h>

#include <array>
#include <iterator>

namespace graze::core {
namespace {

/// Appends `units` as UTF-8 up to the first that is damaged, and returns how many came before that one.
std::size_t appendSoundUnits(std::string& text, std::u32string_view units, Encoding encoding) {
    const std::size_t start = text.size();
    try {
        if (encoding.unit == 2) {
            utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
        } else {
            utf8::utf32to8(units.begin(), units.end(), std::back_inserter(text));
        }
        return units.size();
    } catch (const utf8::exception&) { // It does not say where, but what it wrote does.
        const std::string_view sound = std::string_view(text).substr(start);
        return encoding.unit == 2 ? utf8::utf8to16(sound).size() : codePointCount(sound);
    }
}

/// Takes the next code units off `bytes`, in blocks so that a large file is not held a third time.
std::u32string takeUnits(std::string_view& bytes, Encoding encoding) {
    constexpr std::size_t blockSize = 1 << 14; // units
    const auto endsInLeadSurrogate = [](const std::u32string& units) { return units.back() >> 10U == 0x36; };
    std::u32string units;
    while (bytes.size() >= encoding.unit && (units.size() < blockSize || endsInLeadSurrogate(units))) {
        units += encoding.unitAt(bytes, 0);
        bytes.remove_prefix(encoding.unit);
    }
    return units;
}

enum class OnDamage : bool { Refuse, Replace };

Result<std::string> wideToUtf8(std::string_view bytes, Encoding encoding, OnDamage onDamage) {
    GRAZE_ASSERT(encoding.unit == 2 || encoding.unit == 4);
    std::string text;
    text.reserve(bytes.size() / encoding.unit);
    while (bytes.size() >= encoding.unit) {
        const std::u32string block = takeUnits(bytes, encoding);
        std::u32string_view units = block;
        for (std::size_t sound = 0; (sound = appendSoundUnits(text, units, encoding)) < units.size();) {
            if (onDamage == OnDamage::Refuse) {
                return failure(lineAt(text, text.size()), "the text is damaged here. Save the file again as UTF-8.");
            }
            appendUtf8(text, replacementCharacter);
            units.remove_prefix(sound + 1);
        }
    }
    return text;
}

std::string withoutMarksAndPadding(std::string text) {
    auto first = text.begin();
    while (utf8::starts_with_bom(first, text.end())) {
        first += std::size(utf8::bom);
    }
    text.erase(text.begin(), first);
    text.erase(text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1); // 0x1A is DOS's end of file.
    return text;
}

} // namespace

char32_t Encoding::unitAt(std::string_view bytes, std::size_t at) const {
    GRAZE_ASSERT(at + unit <= bytes.size());
    char32_t value = 0;
    for (std::size_t i = 0; i < unit; ++i) {
        value = value << 8U | static_cast<unsigned char>(bytes[at + (bigEndian ? i : unit - 1 - i)]);
    }
    return value;
}

Encoding encodingOf(std::string_view start) {
    constexpr char32_t byteOrderMark = 0xFEFF;
    for (const Encoding encoding : std::array<Encoding, 4>{{{4, false}, {4, true}, {2, false}, {2, true}}}) {
        const char32_t first = start.size() >= encoding.unit ? encoding.unitAt(start, 0) : 0;
        if (first == byteOrderMark || (first > 0 && first < 0x80)) {
            return encoding;
        }
    }
    return {};
}

Result<std::string> toPlainUtf8(std::string bytes) {
    const Encoding encoding = encodingOf(bytes);
    if (encoding.unit == 1) {
        return withoutMarksAndPadding(std::move(bytes));
    }
    return wideToUtf8(bytes, encoding, OnDamage::Refuse).map(withoutMarksAndPadding);
}

std::string toPlainUtf8Leniently(std::string_view bytes, Encoding encoding) {
    return withoutMarksAndPadding(encoding.unit == 1 ? std::string(bytes)
                                                     : wideToUtf8(bytes, encoding, OnDamage::Replace).value());
}

std::string validUtf8(std::string_view text) {
    std::string valid;
    for (std::size_t fault = 0; (fault = utf8::find_invalid(text)) != std::string_view::npos;) {
        valid += text.substr(0, fault);
        appendUtf8(valid, static_cast<unsigned char>(text[fault]));
        text.remove_prefix(fault + 1);
    }
    return valid.append(text);
}

std::string mendedUtf8(std::string_view text) {
    std::string mended;
    while (!text.empty()) {
        const char32_t code = takeCodePoint(text);
        appendUtf8(mended, code != 0 ? code : replacementCharacter);
    }
    return mended;
}

std::string lineAt(std::string_view text, std::size_t position) {
    std::size_t line = 1;
    for (std::size_t i = 0; i < std::min(position, text.size()); ++i) {
        line += text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n") ? 1 : 0;
    }
    return "line " + std::to_string(line);
}

} // namespace graze::core
