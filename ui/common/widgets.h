#pragma once

#include <QLabel>

namespace graze::ui {

/// A label that never takes its text for HTML. `role` picks its look in the style sheet: muted, heading or problem.
inline QLabel* plainLabel(const QString& text = {}, const char* role = "") {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    label->setText(text);
    return label;
}

} // namespace graze::ui
