#include "common/number_box.h"

#include "common/arithmetic.h"
#include "common/field_problem.h"
#include "common/text.h"

#include <QKeyEvent>

namespace graze::ui {

WholeNumberBox::WholeNumberBox(const char* name, std::int64_t least, std::int64_t most, std::int64_t value) {
    setObjectName(name);
    setDecimals(0);
    setRange(static_cast<double>(least), static_cast<double>(most));
    setValue(static_cast<double>(value));
}

Result<double> WholeNumberBox::read(QString text) const {
    const Result<double> number = evaluate(text.remove(suffix()));
    if (number && (*number != std::round(*number) || *number < minimum() || *number > maximum())) {
        const QString form = Text::tr("%1 is no whole number from %2 to %3.");
        return failure({}, form.arg(shown(*number), shown(minimum()), shown(maximum())).toStdString());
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

/// Enter would put the old number back, and accept the dialog with that.
void WholeNumberBox::keyPressEvent(QKeyEvent* event) {
    if ((event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) || !showsProblem()) {
        QDoubleSpinBox::keyPressEvent(event);
    }
}

void WholeNumberBox::focusOutEvent(QFocusEvent* event) {
    showsProblem();
    QDoubleSpinBox::focusOutEvent(event);
}

} // namespace graze::ui
