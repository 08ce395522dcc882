#include "common/arithmetic.h"

#include "common/text.h"

#include <QRegularExpression>
#include <muParser.h>

namespace graze::ui {

Result<double> evaluate(const QString& text) {
    if (const std::optional<double> number = parseNumber(text.trimmed().toStdString())) {
        return *number;
    }
    const auto refusal = [&](const QString& form) { return failure({}, form.arg(text).toStdString()); };
    const QString noNumber = Text::tr("\"%1\" is no number. Write one such as 12.5, or a sum such as 320*3.");
    static const QRegularExpression arithmetic(R"(\A[-+*/().\deE ]+\z)"); // The library would take far more.
    const QString plain = text.simplified().replace(u'×', '*').replace(u'÷', '/').replace(u'−', '-');
    if (!arithmetic.match(plain).hasMatch()) {
        return refusal(noNumber);
    }
    try {
        mu::Parser parser;
        parser.SetExpr(plain.toStdString());
        const double value = parser.Eval();
        return std::isfinite(value) ? Result<double>(value)
                                    : refusal(Text::tr("\"%1\" divides by 0, or is too large."));
    } catch (const mu::Parser::exception_type&) {
        return refusal(noNumber);
    }
}

} // namespace graze::ui
