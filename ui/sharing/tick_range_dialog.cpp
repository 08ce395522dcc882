#include "sharing/tick_range_dialog.h"

#include "common/number_box.h"
#include "common/widgets.h"
#include "debugger/debugger.h"

namespace graze::ui {
namespace {

constexpr Tick ticksAround = 60; // on each side of the one on show

} // namespace

TickRangeDialog::TickRangeDialog(const QString& title, const QString& remark, const Debugger& debugger, QWidget* window)
    : QDialog(window),
      m_form(new QFormLayout(this)),
      m_from(new WholeNumberBox("clipFrom", debugger.firstTick(), debugger.lastTick(), debugger.tick() - ticksAround)),
      m_to(new WholeNumberBox("clipTo", debugger.firstTick(), debugger.lastTick(), debugger.tick() + ticksAround)) {
    setWindowTitle(title);
    setProperty("manualPage", "debugger.md#sharing-a-moment");
    QLabel* label = plainLabel(remark, "muted");
    label->setWordWrap(true);
    label->setMinimumWidth(340);
    m_form->addRow(label);
    m_form->addRow(tr("&From tick"), m_from);
    m_form->addRow(tr("&To tick"), m_to);
    m_from->setFocus();
    m_from->selectAll();
}

std::optional<std::pair<Tick, Tick>> TickRangeDialog::ask(const QString& accept) {
    addDialogButtons(*this, *m_form, accept);
    if (exec() != Accepted) {
        return std::nullopt;
    }
    return std::minmax({m_from->number(), m_to->number()});
}

void TickRangeDialog::accept() {
    if (!m_from->objects() && !m_to->objects()) {
        QDialog::accept();
    }
}

} // namespace graze::ui
