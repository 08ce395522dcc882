#include "formats/common/json_tidy.h"

#include "formats/common/encoding.h"
#include "model/text.h"

#include <algorithm>

namespace graze::core {
namespace {

constexpr std::size_t none = std::string::npos;

std::size_t endOfString(std::string_view text, std::size_t quote) {
    std::size_t at = quote + 1;
    while (at < text.size() && text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at + 1;
}

/// Where the comment that begins `at` ends: `at` itself if there is none, and `none` if it is never closed.
std::size_t endOfComment(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "//") {
        return std::min(text.find_first_of("\r\n", at), text.size());
    }
    if (text.substr(at, 2) == "/*") {
        const std::size_t close = text.find("*/", at + 2);
        return close == none ? none : close + 2;
    }
    return at;
}

void blank(std::string& text, std::size_t from, std::size_t to) {
    for (std::size_t at = from; at < to; ++at) {
        text[at] = text[at] == '\n' || text[at] == '\r' ? text[at] : ' ';
    }
}

/// Returns where the literal that begins `at` ends, or the next byte.
std::size_t lowerLiteral(std::string& text, std::size_t at) {
    for (const std::string_view literal : {"true", "false", "null"}) {
        if (equalsIgnoringCase(std::string_view(text).substr(at, literal.size()), literal)) {
            std::ranges::copy(literal, text.begin() + static_cast<std::ptrdiff_t>(at));
            return at + literal.size();
        }
    }
    return at + 1;
}

} // namespace

Result<bool> tidyJson(std::string& text) {
    bool hadComments = false;
    std::size_t comma = none; // The last token, if that is a comma after a value.
    char last = '[';
    for (std::size_t at = 0; at < text.size();) {
        const char byte = text[at];
        if (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t') {
            ++at;
            continue;
        }
        if (const std::size_t end = byte == '/' ? endOfComment(text, at) : at; end != at) {
            if (end == none) {
                return failure(lineAt(text, at), "this comment never ends. Close it with */.");
            }
            blank(text, at, end);
            hadComments = true;
            at = end;
            continue;
        }
        if ((byte == ']' || byte == '}') && comma != none) {
            text[comma] = ' ';
        }
        comma = byte == ',' && last != '[' && last != '{' && last != ',' ? at : none;
        last = byte;
        if (byte == '"') {
            at = endOfString(text, at);
        } else {
            at = byte >= 'A' ? lowerLiteral(text, at) : at + 1;
        }
    }
    return hadComments;
}

} // namespace graze::core
