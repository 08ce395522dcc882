#include "common/option_edit.h"

#include "common/arithmetic.h"
#include "common/field_problem.h"
#include "common/text.h"
#include "model/fields.h"
#include "model/text.h"

#include <QRegularExpression>

namespace graze::ui {

OptionEdit::OptionEdit(const char* name, const QString& spoken, Reader* reader, const std::string& first)
    : QLineEdit(toQt(first)), m_reader(reader) {
    constexpr int pause = 700; // ms; "16x" is wrong only on its way to "16x8".
    setObjectName(name);
    setAccessibleName(spoken);
    m_pause.setSingleShot(true);
    m_pause.setInterval(pause);
    connect(&m_pause, &QTimer::timeout, this, &OptionEdit::showsProblem);
    connect(this, &QLineEdit::textChanged, this, [this] {
        m_refusal.clear();
        m_pause.start();
    });
    m_pause.start();
}

Result<std::string> OptionEdit::option() const {
    Result<std::string> read = text().trimmed().isEmpty() ? std::string() : m_reader(text().trimmed());
    return read || isEnabled() ? read : std::string();
}

bool OptionEdit::takeOutcome(const std::optional<Problem>& problem) {
    const bool isOwn = problem && isEnabled() && toQt(problem->place).startsWith(objectName() + ' ');
    const QString cause = isOwn ? toQt(problem->cause) : QString();
    if (std::exchange(m_refusal, cause) != cause && !m_pause.isActive()) {
        showsProblem();
    }
    return isOwn;
}

bool OptionEdit::showsProblem() {
    m_pause.stop();
    const Result<std::string> read = option();
    const QString cause = read ? m_refusal : toQt(read.error().cause);
    if (!cause.isEmpty()) {
        showProblemAt(*this, capitalised(cause));
    }
    return !cause.isEmpty();
}

bool OptionEdit::objects() {
    if (!option() || !m_refusal.isEmpty()) {
        setFocus(); // First, since the field that loses it may have a problem of its own to show.
    }
    return showsProblem();
}

Result<std::string> readSizeOption(const QString& text) {
    static const QRegularExpression cross("[xX×]");
    const QStringList parts = text.split(cross);
    std::string size;
    for (const QString& part : parts) {
        const Result<double> side = evaluate(part);
        if (!side || parts.size() > 2) {
            const QString form =
                Text::tr("\"%1\" is no size. Write one such as 16x16, or with sums such as 8*3 x 64/2.");
            return failure({}, form.arg(text).toStdString());
        }
        if (const std::optional<std::string> fault = rangeFault(*side, Quantity::Size)) {
            return failure({}, *fault);
        }
        size += (size.empty() ? "" : "x") + numberText(*side);
    }
    return size;
}

Result<std::string> readWholeOption(const QString& text) {
    const double number = evaluate(text).value_or(0.5);
    if (number != std::floor(number) || std::abs(number) >= 0x1p53) {
        return failure({}, Text::tr("\"%1\" is no whole number. Write one such as 0 or -1.").arg(text).toStdString());
    }
    return std::to_string(static_cast<std::int64_t>(number));
}

Result<std::string> readTextOption(const QString& text) {
    return text.toStdString();
}

} // namespace graze::ui
