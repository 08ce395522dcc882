#pragma once

#include "model/text.h"

#include <QPointF>
#include <QString>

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

/// Tool tips guess whether they are HTML. This keeps a user's text from being taken for it.
inline QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace graze::ui
