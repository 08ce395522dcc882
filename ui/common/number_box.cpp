#include "common/number_box.h"

#include "common/arithmetic.h"
#include "common/field_problem.h"
#include "common/text.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace graze::ui {

WholeNumberBox::WholeNumberBox(const char* name, std::int64_t least, std::int64_t most, std::int64_t value) {
    setObjectName(name);
    setDecimals(0);
    setRange(static_cast<double>(least), static_cast<double>(most));
    setValue(static_cast<double>(value));
}

Result<double> WholeNumberBox::read(QString text) const {
    const Result<double> number = evaluate(text.remove(suffix()));
    if (!number || *number != std::round(*number) || *number < minimum() || *number > maximum()) {
        const QString form = Text::tr("%1 is no whole number from %2 to %3.");
        const QString what = number ? shown(*number) : '"' + text.trimmed() + '"';
        return failure({}, form.arg(what, shown(minimum()), shown(maximum())).toStdString());
    }
    return number;
}

QValidator::State WholeNumberBox::validate(QString& text, int& /*position*/) const {
    return read(text) ? QValidator::Acceptable : QValidator::Intermediate;
}

double WholeNumberBox::valueFromText(const QString& text) const {
    return read(text).value_or(value());
}

bool WholeNumberBox::showsProblem() {
    const Result<double> number = read(text());
    if (!number) {
        showProblemAt(*this, toQt(number.error().cause));
    }
    return !number;
}

bool WholeNumberBox::objects() {
    if (!isEnabled() || read(text())) {
        return false;
    }
    setFocus();
    return showsProblem();
}

void WholeNumberBox::stepBy(int steps) {
    if (!objects()) {
        QDoubleSpinBox::stepBy(steps);
    }
}

/// Enter would put the old number back, and accept the dialog with that.
void WholeNumberBox::keyPressEvent(QKeyEvent* event) {
    if ((event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) || !showsProblem()) {
        QDoubleSpinBox::keyPressEvent(event);
    }
}

void WholeNumberBox::focusOutEvent(QFocusEvent* event) {
    const QString typed = text();
    const bool isWrong = showsProblem();
    QDoubleSpinBox::focusOutEvent(event);
    if (isWrong) {
        lineEdit()->setText(typed);
    }
}

} // namespace graze::ui
