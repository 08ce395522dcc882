#pragma once

#include "common/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMessageBox>

namespace graze::ui {

/// A message box that holds users' text, and so never takes it for HTML.
class Message final : public QMessageBox {
public:
    Message(QWidget* window, const QString& text, StandardButtons buttons = Ok)
        : QMessageBox(NoIcon, QApplication::applicationDisplayName(), {}, buttons, window) {
        setIconPixmap(ui::icon("graze").pixmap(QSize(40, 40), 2));
        setTextFormat(Qt::PlainText);
        setText(text);
        for (QAbstractButton* own : this->buttons()) {
            own->setIcon({});
        }
    }

    /// Gives a standard button words that say what it does here.
    Message& naming(StandardButton which, const QString& text) {
        button(which)->setText(text);
        return *this;
    }
};

} // namespace graze::ui
