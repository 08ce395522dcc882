#pragma once

#include "common/glue.h"
#include "model/error.h"

#include <QDoubleSpinBox>

namespace graze::ui {

/// A spin box for a whole number, which may be too large for an int. It takes arithmetic. What it refuses stays as it
/// was typed, so a dialog must ask whether it `objects` before it accepts.
class WholeNumberBox final : public QDoubleSpinBox {
public:
    WholeNumberBox(const char* name, std::int64_t least, std::int64_t most, std::int64_t value);

    [[nodiscard]] std::int64_t number() const { return static_cast<std::int64_t>(value()); }

    QValidator::State validate(QString& text, int& position) const override;
    [[nodiscard]] double valueFromText(const QString& text) const override;

    /// If what was typed is wrong, says why and takes the focus. `number` is then one from before.
    bool objects();

    void stepBy(int steps) override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    [[nodiscard]] Result<double> read(QString text) const;
    bool showsProblem();
};

} // namespace graze::ui
