#pragma once

#include "document/document.h"
#include "panels/inspector/field_text.h"

// What the inspector shows of the selection, apart from how it is shown.

namespace graze::ui {

struct InspectorRow {
    enum class Kind : std::uint8_t { Heading, Text, Number, Check, Choice, Color, Measure, Entry };

    /// What a box reads when the selected things differ in it.
    static QString mixed() { return QChar(1); }

    Kind kind = Kind::Heading;
    QString name; ///< Such as "motion.speed": it names the row's widgets, and tells whether a form still fits.
    FieldCaption caption;
    QStringList units; ///< One for each box, or one for all.
    QString placeholder;
    QStringList choices;

    /// The text of each of its boxes.
    std::function<QStringList(const Scene&)> read;

    /// Puts one box's text into the scene, or says why that is no such value.
    std::function<Result<void>(Scene&, int part, const QString& text)> write;
};

[[nodiscard]] std::vector<InspectorRow> inspectorRows(const Document& document);

} // namespace graze::ui
