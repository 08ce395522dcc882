#pragma once

#include "common/glue.h"
#include "model/input.h"

#include <QCoreApplication>
#include <QDialog>

class QFormLayout;

namespace graze::ui {

class Debugger;
class WholeNumberBox;

/// Asks for a stretch of the recording. It offers the ticks round the one on show.
class TickRangeDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(TickRangeDialog)

public:
    TickRangeDialog(const QString& title, const QString& remark, const Debugger& debugger, QWidget* window);

    /// For further rows.
    [[nodiscard]] QFormLayout& form() const { return *m_form; }

    /// The first tick and the last, or nothing if the user gives up. `accept` is the button's word.
    [[nodiscard]] std::optional<std::pair<Tick, Tick>> ask(const QString& accept);

    void accept() override;

private:
    QFormLayout* m_form;
    WholeNumberBox* m_from;
    WholeNumberBox* m_to;
};

} // namespace graze::ui
