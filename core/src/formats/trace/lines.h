#pragma once

#include "formats/common/encoding.h"

#include <cstdint>
#include <istream>
#include <optional>

namespace graze::core {

inline constexpr std::size_t longestTraceLine = std::size_t{64} << 20; // bytes

/// A place between two lines of a file, with all that is needed to read on from it.
struct LinePosition {
    std::uint64_t offset = 0;         ///< bytes
    std::uint64_t lines = 0;          ///< How many lie before it.
    std::optional<Encoding> encoding; ///< Absent until the first bytes have come.
    bool afterReturn = false;         ///< A line feed here belongs to the line before.
};

struct TextLine {
    std::string text; ///< Without its end. UTF-8, if the file is sound.
    std::uint64_t number = 0;
    bool unfinished = false; ///< The file ended before the line did.
};

/// Cuts a stream into lines, in any Unicode encoding and with any line ends. The stream may grow between calls.
/// Unlike a level, a trace is worth reading past a damaged letter.
class LineReader {
public:
    /// `stream` stands at `position`, and outlives the reader.
    explicit LineReader(std::istream& stream, const LinePosition& position = {})
        : m_stream(stream), m_position(position) {}

    /// Nothing at the end of the stream. If that is `growing`, a last line with no end is left for a later call.
    [[nodiscard]] Result<std::optional<TextLine>> next(bool growing);

    [[nodiscard]] const LinePosition& position() const { return m_position; }

private:
    [[nodiscard]] std::string_view unread() const { return std::string_view(m_buffer).substr(m_start); }
    [[nodiscard]] Encoding encoding() const { return m_position.encoding.value_or(Encoding{}); }
    [[nodiscard]] std::size_t findEnd(std::size_t from) const;
    bool fill();
    void pass(std::size_t bytes);
    [[nodiscard]] TextLine take(std::size_t size, bool unfinished);

    std::istream& m_stream;
    LinePosition m_position;
    std::string m_buffer;
    std::size_t m_start = 0; ///< Where `m_position` is in the buffer.
};

} // namespace graze::core
