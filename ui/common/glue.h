#pragma once

#include "model/text.h"

#include <QPointF>
#include <QString>

#include <algorithm>
#include <filesystem>

// Between the core's types and Qt's.

namespace graze::ui {

using namespace core; // The editor speaks the core's language throughout.

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QPointF toQt(Vec2 point) {
    return {point.x, point.y};
}
inline Vec2 toVec(QPointF point) {
    return {point.x(), point.y()};
}
inline std::filesystem::path toPath(const QString& path) {
    return path.toStdU16String();
}

/// A number or a pair as people read it.
template <class T>
QString shown(T value) {
    return toQt(roundedText(value));
}

inline QString joined(const std::vector<std::string>& words, const QString& between) {
    QString text;
    for (const std::string& word : words) {
        text += (&word == words.data() ? QString() : between) + toQt(word);
    }
    return text;
}

/// A problem's cause, which is written to follow a place, as a sentence of its own. A file's name or an id is left
/// alone.
inline QString capitalised(const QString& text) {
    const QString word = text.section(' ', 0, 0);
    const bool isWord =
        std::all_of(word.begin(), word.end(), [](QChar letter) { return letter.isLetter() || letter == ','; });
    return isWord ? text.left(1).toUpper() + text.mid(1) : text;
}

/// Tool tips guess whether they are HTML. This keeps a user's text from being taken for it.
inline QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace graze::ui
