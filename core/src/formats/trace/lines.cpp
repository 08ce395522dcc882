#include "formats/trace/lines.h"

#include "geometry/assert.h"

#include <fmt/format.h>

#include <algorithm>

namespace graze::core {

Result<std::optional<TextLine>> LineReader::next(bool growing) {
    if (!m_position.encoding) {
        if (unread().size() < Encoding::widestUnit && (!fill() || unread().size() < Encoding::widestUnit) &&
            (growing || unread().empty())) {
            return std::nullopt;
        }
        m_position.encoding = encodingOf(unread());
    }
    const std::size_t unit = encoding().unit;
    for (std::size_t searched = 0;;) {
        if (m_position.afterReturn && unread().size() >= unit) {
            m_position.afterReturn = false;
            pass(encoding().unitAt(unread(), 0) == '\n' ? unit : 0);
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
    if (encoding().unit == 1) {
        const std::string_view line = bytes.substr(0, bytes.find('\n', from));
        return std::min(line.size(), line.find('\r', from));
    }
    for (; from + encoding().unit <= bytes.size(); from += encoding().unit) {
        if (const char32_t code = encoding().unitAt(bytes, from); code == '\n' || code == '\r') {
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
    GRAZE_ASSERT(bytes <= unread().size());
    m_start += bytes;
    m_position.offset += bytes;
}

TextLine LineReader::take(std::size_t size, bool unfinished) {
    TextLine line{toPlainUtf8Leniently(unread().substr(0, size), encoding()), ++m_position.lines, unfinished};
    m_position.afterReturn = !unfinished && encoding().unitAt(unread(), size) == '\r';
    pass(unfinished ? size : size + encoding().unit);
    return line;
}

} // namespace graze::core
