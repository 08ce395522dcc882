#pragma once

#include <QString>

// Users' text, made safe for a report.

namespace graze::ui {

/// It reads as it is in a line or a table's cell: no markup, link or mention.
[[nodiscard]] QString asMarkdownText(const QString& text);

/// With a fence that nothing in `code` can close.
[[nodiscard]] QString asCodeBlock(const QString& language, const QString& code);

/// One argument of a POSIX shell's command.
[[nodiscard]] QString asShellWord(QString text);

} // namespace graze::ui
