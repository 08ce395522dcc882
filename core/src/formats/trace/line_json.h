#pragma once

#include "formats/common/json.h"

#include <memory>
#include <optional>

namespace graze::core {

/// Parses the lines of a trace, and keeps its buffers from one to the next.
class LineJsonParser {
public:
    LineJsonParser();
    LineJsonParser(LineJsonParser&& other) noexcept;
    LineJsonParser& operator=(LineJsonParser&& other) noexcept;
    ~LineJsonParser();

    /// Like `parseJson`, but `NaN` and `Infinity` are let through as strings, and damaged letters as U+FFFD.
    [[nodiscard]] Result<JsonDocument> parse(const std::string& line);

    /// What `parseJson` gives for an object or array in strict JSON, several times as fast. Nothing for any other text.
    [[nodiscard]] std::optional<JsonDocument> parseStrict(std::string_view line);

private:
    struct Buffers;

    std::unique_ptr<Buffers> m_buffers;
};

} // namespace graze::core
