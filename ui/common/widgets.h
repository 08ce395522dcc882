#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace graze::ui {

/// A label that never takes its text for HTML. `role` picks its look in the style sheet: muted, heading or problem.
inline QLabel* plainLabel(const QString& text = {}, const char* role = "") {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    label->setText(text);
    return label;
}

/// `spoken` is its name for a screen reader.
template <class Widget>
Widget* named(const char* name, const QString& spoken) {
    auto* widget = new Widget;
    widget->setObjectName(name);
    widget->setAccessibleName(spoken);
    return widget;
}

/// A form's field with another widget at its right. The key of the row's label leads to the field.
inline QWidget* fieldWith(QWidget* field, QWidget* beside) {
    auto* row = new QWidget;
    auto* line = new QHBoxLayout(row);
    line->setContentsMargins({});
    line->addWidget(field, 1);
    line->addWidget(beside);
    row->setFocusPolicy(Qt::ClickFocus); // Else that key passes it by.
    row->setFocusProxy(field);
    return row;
}

/// Ends a dialog's form with Cancel and a button that says what accepting does, which it returns.
inline QPushButton* addDialogButtons(QDialog& dialog, QFormLayout& form, const QString& accept) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setIcon({});
    QPushButton* button = buttons->addButton(accept, QDialogButtonBox::AcceptRole);
    button->setObjectName("accept");
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form.addRow(buttons);
    button->setDefault(true); // Once it is in the dialog, or it stops being that when it has had the focus.
    return button;
}

} // namespace graze::ui
