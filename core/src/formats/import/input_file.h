#pragma once

#include "formats/formats.h"
#include "formats/import/node.h"

namespace graze::core {

/// A file's bytes as an `InputFile` takes them: a picture's as they are, and any other's as UTF-8.
[[nodiscard]] Result<std::string> contentForReading(std::string bytes, const std::filesystem::path& path);

/// A file that is being opened, as the formats sniff and read it. It is decoded once, and parsed at most once.
class InputFile {
public:
    /// `text` is from `contentForReading`. `source` has the files that it refers to; it and `progress` outlive this.
    InputFile(std::string text, std::filesystem::path path, const ByteSource& source, const Progress& progress);

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] const ByteSource& source() const { return m_source; }

    /// The format that its name tells. Null if none.
    [[nodiscard]] const Format* named() const { return m_named; }

    /// Without the white space round it.
    [[nodiscard]] std::string_view text() const;

    /// Whether it is well-formed XML or JSON.
    [[nodiscard]] bool parses();

    /// Nothing unless the text is one JSON object.
    [[nodiscard]] std::optional<Node> jsonObject();

    /// The share of the progress that parsing has taken.
    [[nodiscard]] double shareDone() const { return m_parsed ? parsingShare : 0; }

    // A reader takes one of these, which frees the other's memory.
    [[nodiscard]] std::string takeText();
    [[nodiscard]] std::unique_ptr<SourceFile> takeParsed(); ///< Throws a `ReadError`.

private:
    static constexpr double parsingShare = 0.2;

    void parse(std::string text);

    std::string m_text;
    std::filesystem::path m_path;
    const ByteSource& m_source;
    const Progress& m_progress;
    const Format* m_named;
    std::optional<Result<std::unique_ptr<SourceFile>>> m_parsed;
    bool m_isTaken = false;
};

} // namespace graze::core
