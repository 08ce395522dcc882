#include "panels/run/breakpoints_panel.h"

#include "common/action.h"
#include "common/list_views.h"
#include "common/theme.h"
#include "panels/run/breakpoint_form.h"
#include "panels/run/query_edit.h"

#include <QStyledItemDelegate>

namespace graze::ui {
namespace {

enum BreakpointColumn : std::uint8_t { QueryColumn, RemarkColumn, BreakpointColumnCount };

class QueryDelegate final : public QStyledItemDelegate {
public:
    QueryDelegate(const Document& document, QObject* parent) : QStyledItemDelegate(parent), m_document(document) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override {
        return new QueryEdit(m_document, parent);
    }

private:
    const Document& m_document;
};

} // namespace

BreakpointsPanel::BreakpointsPanel(const Document& document, Breakpoints& breakpoints, QAction& runBackward)
    : m_document(document),
      m_breakpoints(breakpoints),
      m_typed(new QueryEdit(document)),
      m_hint(listHint()),
      m_table(sentenceTable(BreakpointColumnCount, RemarkColumn, tr("Breakpoints"))),
      m_form(panelAction(*this, tr("Form…"), "add", [this] { addByForm(); })) {
    m_typed->setObjectName("newBreakpoint");
    m_typed->setAccessibleName(tr("New breakpoint"));
    m_typed->setPlaceholderText(tr("Type a query and press Enter, such as: begin a=hero side=left"));
    m_table->setObjectName("breakpoints");
    m_table->setFocusPolicy(Qt::StrongFocus);
    m_table->horizontalHeader()->setSectionResizeMode(QueryColumn, QHeaderView::Stretch);
    m_table->setItemDelegateForColumn(QueryColumn, new QueryDelegate(document, this));
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    layOutList(*this, {m_typed, m_hint, m_table});

    QAction* remove = panelAction(*this, tr("Remove"), "delete", [this] { removeCurrent(); });
    deleteKeyTriggers(*m_table, remove);
    m_tools = toolRow({m_form, remove}, {&runBackward});
    connect(&breakpoints, &Breakpoints::changed, this, &BreakpointsPanel::fill);
    connect(m_typed, &QLineEdit::returnPressed, this, &BreakpointsPanel::addTyped);
    connect(m_typed, &QLineEdit::textChanged, this, &BreakpointsPanel::fill);
    connect(m_table, &QTableWidget::cellChanged, this, &BreakpointsPanel::takeEdit, Qt::QueuedConnection);
    const auto offerRemoving = [remove](int row) { enableIf({remove}, row >= 0, tr("Pick a breakpoint first.")); };
    connect(m_table, &QTableWidget::currentCellChanged, remove, offerRemoving);
    offerRemoving(-1);
    fill();
}

void BreakpointsPanel::fill() {
    const std::vector<Breakpoint>& list = m_breakpoints.list();
    m_table->setRowCount(static_cast<int>(list.size()));
    const QSignalBlocker blocker(m_table);
    for (int row = 0; row < std::ssize(list); ++row) {
        QTableWidgetItem* item = setCell(*m_table, row, QueryColumn, toQt(list[row].when), {});
        item->setFlags(item->flags() | Qt::ItemIsEditable | Qt::ItemIsUserCheckable);
        item->setCheckState(list[row].enabled ? Qt::Checked : Qt::Unchecked);
        // A game's bodies come and go, so a name that is not there now is no mistake.
        const bool passes = m_document.isTrace() && parseQuery(list[row].when);
        setCell(*m_table, row, RemarkColumn, passes ? QString() : remarkOn(list[row].when, m_document.scene()),
                Theme::current().warning);
    }
    const QString fault = m_typed->shownFault();
    m_hint->setText(
        !fault.isEmpty()
            ? fault
            : tr("A run pauses where a breakpoint matches. A right-click on the canvas offers some, and so does F9."));
    m_hint->setVisible(list.empty() || !fault.isEmpty());
}

void BreakpointsPanel::addTyped() {
    if (const Result<Query> query = parseQuery(m_typed->text().toStdString())) {
        m_breakpoints.add(query->text);
        m_typed->clear();
    } else if (!m_typed->fault().isEmpty()) {
        m_hint->setText(m_typed->fault());
        m_hint->show();
    }
}

void BreakpointsPanel::addByForm() {
    if (BreakpointForm form(m_document, window()); form.exec() == QDialog::Accepted) {
        m_breakpoints.add(form.query());
    }
}

void BreakpointsPanel::takeEdit(int row) {
    const QTableWidgetItem* item = m_table->item(row, QueryColumn);
    if (item == nullptr || row >= std::ssize(m_breakpoints.list())) {
        return;
    }
    const std::string when = item->text().trimmed().toStdString();
    const bool enabled = item->checkState() == Qt::Checked;
    m_breakpoints.edit(tr("Change breakpoint"), [&](std::vector<Breakpoint>& list) {
        list[row].when = when.empty() ? list[row].when : when;
        list[row].enabled = enabled;
    });
    fill();
}

void BreakpointsPanel::removeCurrent() {
    if (const int row = m_table->currentRow(); row >= 0) {
        m_breakpoints.edit(tr("Remove breakpoint"),
                           [row](std::vector<Breakpoint>& list) { list.erase(list.begin() + row); });
    }
}

} // namespace graze::ui
