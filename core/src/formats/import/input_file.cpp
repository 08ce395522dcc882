#include "formats/import/input_file.h"

#include "formats/common/encoding.h"
#include "formats/common/png.h"
#include "formats/import/import_request.h"
#include "geometry/assert.h"

#include <utility>

namespace graze::core {

Result<std::string> contentForReading(std::string bytes, const std::filesystem::path& path) {
    const bool isPicture = bytes.starts_with(pngSignature) || formatNamed(path) == &Formats::picture;
    return isPicture ? Result<std::string>(std::move(bytes)) : toPlainUtf8(std::move(bytes));
}

InputFile::InputFile(std::string text, std::filesystem::path path, const ByteSource& source, const Progress& progress)
    : m_text(std::move(text)),
      m_path(std::move(path)),
      m_source(source),
      m_progress(progress),
      m_named(formatNamed(m_path)) {}

std::string_view InputFile::text() const {
    GRAZE_ASSERT(!m_isTaken);
    return trimmed(m_text);
}

bool InputFile::parses() {
    GRAZE_ASSERT(!m_isTaken);
    if (!m_parsed) {
        parse(m_text);
    }
    return m_parsed->has_value();
}

std::optional<Node> InputFile::jsonObject() {
    const bool mayBeOne = text().starts_with('{') || text().starts_with('/'); // A comment may come first.
    if (!mayBeOne || !parses()) {
        return std::nullopt;
    }
    const Node root = m_parsed->value()->root();
    return root.isJson(JsonType::Object) ? std::optional(root) : std::nullopt;
}

std::string InputFile::takeText() {
    GRAZE_ASSERT(!m_isTaken);
    m_isTaken = true;
    m_parsed.reset();
    return std::move(m_text);
}

std::unique_ptr<SourceFile> InputFile::takeParsed() {
    GRAZE_ASSERT(!m_isTaken);
    m_isTaken = true;
    if (std::string text = std::move(m_text); !m_parsed) {
        parse(std::move(text));
    }
    if (!m_parsed->has_value()) {
        throw ReadError(m_parsed->error());
    }
    reachOrStop(m_progress, parsingShare);
    return std::move(m_parsed->value());
}

void InputFile::parse(std::string text) {
    try {
        m_parsed.emplace(std::make_unique<SourceFile>(std::move(text), m_path.lexically_normal(), m_source,
                                                      std::string(), m_progress.stage(0, parsingShare)));
    } catch (const ReadError& error) {
        m_parsed.emplace(tl::unexpected(error.problem));
    }
}

} // namespace graze::core
