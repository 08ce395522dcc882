#include "panels/run/breakpoint_form.h"

#include "common/widgets.h"
#include "panels/run/query_edit.h"
#include "query/hints.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace graze::ui {
namespace {

constexpr int rowCount = 4;
constexpr int mostValues = 500;

QComboBox* comboBox(const QString& name, const QString& spoken) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(spoken);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return box;
}

/// With a few words, for a name that does not say what it is.
QString captionOf(std::string_view field) {
    const std::map<std::string_view, QString> meanings{
        {"a", BreakpointForm::tr("the moving body")},       {"b", BreakpointForm::tr("what it meets")},
        {"with", BreakpointForm::tr("either of the two")},  {"side", BreakpointForm::tr("of the body")},
        {"depth", BreakpointForm::tr("px of penetration")}, {"time", BreakpointForm::tr("in the tick, 0 to 1")},
        {"nx", BreakpointForm::tr("of the normal")},        {"ny", BreakpointForm::tr("of the normal")}};
    const auto meaning = meanings.find(field);
    return meaning != meanings.end() ? BreakpointForm::tr("%1: %2").arg(toQt(field), meaning->second) : toQt(field);
}

QString fieldIn(const QComboBox* box) {
    return box->currentData().toString();
}

} // namespace

BreakpointForm::BreakpointForm(const Document& document, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_negated(new QCheckBox(tr("Break when there is &no such thing"))),
      m_subject(comboBox("subject", tr("Subject"))),
      m_grid(new QGridLayout),
      m_text(plainLabel({}, "title")),
      m_remark(plainLabel({}, "muted")) {
    setProperty("manualPage", "debugger.md#breakpoints");
    setWindowTitle(tr("New breakpoint"));
    setMinimumWidth(540);
    const std::initializer_list<std::pair<const char*, QString>> subjects{
        {"begin", tr("a contact begins")},        {"end", tr("a contact ends")},  {"contact", tr("there is a contact")},
        {"body", tr("a body is in a state")},     {"death", tr("a body dies")},   {"damage", tr("a player is hurt")},
        {"goal", tr("a goal is reached")},        {"jump", tr("a player jumps")}, {"event", tr("there is any event")},
        {"finding", tr("the audit finds a bug")}, {"", tr("a tick is reached")}};
    for (const auto& [word, text] : subjects) {
        m_subject->addItem(text, QString(word));
    }
    m_negated->setObjectName("negated");
    m_text->setObjectName("query");
    m_text->setWordWrap(true);
    m_remark->setWordWrap(true);
    m_remark->setMinimumHeight(2 * fontMetrics().height());
    m_remark->setAlignment(Qt::AlignTop);
    auto* form = new QFormLayout(this);
    form->addRow(tr("Break &when"), m_subject);
    form->addRow(tr("and"), m_grid);
    form->addRow(QString(), m_negated);
    form->addRow(tr("Query"), m_text);
    form->addRow(QString(), m_remark);
    m_accept = addDialogButtons(*this, *form, tr("Add"));
    for (int row = 0; row < rowCount; ++row) {
        addRow();
    }
    connect(m_negated, &QCheckBox::toggled, this, &BreakpointForm::showQuery);
    connect(m_subject, &QComboBox::currentIndexChanged, this, [this] {
        std::ranges::for_each(m_rows, [this](const Row& row) { fillFields(row); });
        if (subject() == Subject::Tick) {
            m_rows.front().field->setCurrentText("tick");
        }
    });
    showQuery();
}

Subject BreakpointForm::subject() const {
    const auto found =
        std::ranges::find(subjectWords(), m_subject->currentData().toString().toStdString(), &SubjectWord::word);
    return found != subjectWords().end() ? found->subject : Subject::Tick;
}

void BreakpointForm::addRow() {
    const int index = static_cast<int>(m_rows.size());
    const QString number = QString::number(index);
    const Row row = m_rows.emplace_back(Row{comboBox("field" + number, tr("Field")),
                                            comboBox("comparison" + number, tr("Operator")),
                                            comboBox("value" + number, tr("Value"))});
    row.field->setMinimumContentsLength(15);
    row.comparison->setMinimumContentsLength(2);
    row.value->setEditable(true);
    row.value->setInsertPolicy(QComboBox::NoInsert);
    m_grid->addWidget(row.field, index, 0);
    m_grid->addWidget(row.comparison, index, 1);
    m_grid->addWidget(row.value, index, 2);
    m_grid->setColumnStretch(2, 1);
    connect(row.field, &QComboBox::currentIndexChanged, this, [this, row] { fillValues(row); });
    connect(row.comparison, &QComboBox::currentIndexChanged, this, &BreakpointForm::showQuery);
    connect(row.value, &QComboBox::editTextChanged, this, &BreakpointForm::showQuery);
    fillFields(row);
}

/// A condition that the new subject can have too is kept.
void BreakpointForm::fillFields(const Row& row) {
    const QString before = fieldIn(row.field);
    const QSignalBlocker blocker(row.field);
    row.field->clear();
    row.field->addItem(tr("(no condition)"));
    for (const QueryField& field : fieldsOf(subject())) {
        row.field->addItem(captionOf(field.name), toQt(field.name));
    }
    row.field->addItem("tick", "tick");
    row.field->setCurrentIndex(std::max(0, row.field->findData(before)));
    before.isEmpty() || before == "kind" || fieldIn(row.field) != before ? fillValues(row) : showQuery();
}

void BreakpointForm::fillValues(const Row& row) {
    const std::span<const QueryField> fields = fieldsOf(subject());
    const auto field = std::ranges::find(fields, fieldIn(row.field).toStdString(), &QueryField::name);
    const bool isNumber = field == fields.end() || field->type == QueryField::Type::Number;
    row.comparison->clear();
    row.comparison->addItems(isNumber ? QStringList{">=", ">", "=", "!=", "<", "<="} : QStringList{"=", "!="});
    row.value->clear();
    for (const std::string& value : isNumber ? std::vector<std::string>{"0"} : valuesOf(*field, m_document.scene())) {
        if (row.value->count() < mostValues) {
            row.value->addItem(toQt(value));
        }
    }
    const bool used = !fieldIn(row.field).isEmpty();
    if (!used) {
        row.comparison->clear();
        row.value->clear();
    }
    row.comparison->setEnabled(used);
    row.value->setEnabled(used);
    showQuery();
}

std::string BreakpointForm::query() const {
    QStringList words{m_negated->isChecked() ? "no" : "", m_subject->currentData().toString()};
    for (const Row& row : m_rows) {
        words << fieldIn(row.field) + row.comparison->currentText() + row.value->currentText().trimmed();
    }
    words.removeAll(QString());
    return words.join(' ').toStdString();
}

void BreakpointForm::showQuery() {
    m_text->setText(toQt(query()));
    m_remark->setText(remarkOn(query(), m_document.scene()));
    m_accept->setEnabled(parseQuery(query()).has_value());
}

} // namespace graze::ui
