#include "panels/run/take_dialog.h"

#include "analysis/takes.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "panels/run/query_edit.h"

#include <QCheckBox>
#include <QFormLayout>

namespace graze::ui {
namespace {

std::vector<std::string> queriesIn(const std::vector<QueryEdit*>& lines) {
    std::vector<std::string> queries;
    for (const QueryEdit* line : lines) {
        if (const QString text = line->text().trimmed(); !text.isEmpty()) {
            queries.push_back(text.toStdString());
        }
    }
    return queries;
}

} // namespace

TakeDialog::TakeDialog(const Document& document, Jobs& jobs, Take take, int index, std::vector<std::string> otherInputs,
                       QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_take(std::move(take)),
      m_index(index),
      m_otherInputs(std::move(otherInputs)),
      m_name(new QLineEdit(toQt(m_take.name))),
      m_expect{"expect", tr("A query, such as: goal")},
      m_never{"never", tr("A query, such as: death")},
      m_useOther(new QCheckBox(tr("&Replace its inputs with those of the run on show"))),
      m_verdict(plainLabel()),
      m_job(jobs) {
    setProperty("manualPage", "debugger.md#takes");
    setWindowTitle(index < 0 ? tr("Save the run as a take") : tr("Edit take"));
    setMinimumWidth(520);
    m_name->setObjectName("takeName");
    m_name->selectAll();
    m_verdict->setObjectName("verdict");
    m_verdict->setWordWrap(true);
    m_verdict->setAlignment(Qt::AlignTop);
    m_verdict->setMinimumHeight(3 * fontMetrics().height());
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("Must happen"), makeList(m_expect, m_take.expect));
    form->addRow(tr("Must never happen"), makeList(m_never, m_take.never));
    form->addRow(QString(), m_useOther);
    form->setRowVisible(m_useOther, !m_otherInputs.empty() && m_otherInputs != m_take.inputs);
    form->addRow(m_verdict);
    m_accept = addDialogButtons(*this, *form, tr("Save"));
    connect(m_name, &QLineEdit::textChanged, this, &TakeDialog::check);
    connect(m_useOther, &QCheckBox::toggled, this, &TakeDialog::check);
    check();
}

QLayout* TakeDialog::makeList(QueryList& list, const std::vector<std::string>& queries) {
    list.layout = new QVBoxLayout;
    list.layout->setSpacing(4);
    for (const std::string& query : queries) {
        addLine(list, toQt(query));
    }
    addLine(list, {});
    return list.layout;
}

void TakeDialog::addLine(QueryList& list, const QString& text) {
    auto* line = new QueryEdit(m_document, this);
    line->setObjectName(list.name + QString::number(list.lines.size()));
    line->setPlaceholderText(list.example);
    line->setText(text);
    list.layout->addWidget(line);
    if (!list.lines.empty()) {
        setTabOrder(list.lines.back(), line);
    }
    list.lines.push_back(line);
    connect(line, &QLineEdit::textChanged, this, [this, &list] {
        if (!list.lines.back()->text().isEmpty()) {
            addLine(list, {});
        }
        check();
    });
}

Take TakeDialog::take() const {
    return {m_name->text().trimmed().toStdString(), m_useOther->isChecked() ? m_otherInputs : m_take.inputs,
            queriesIn(m_expect.lines), queriesIn(m_never.lines), m_take.extras};
}

QString TakeDialog::fault() const {
    const std::vector<Take>& takes = *m_document.scene().takes;
    const auto twin = std::ranges::find(takes, take().name, &Take::name);
    if (take().name.empty() || (twin != takes.end() && twin - takes.begin() != m_index)) {
        return take().name.empty() ? tr("Give it a name.") : tr("Another take has this name.");
    }
    for (const QueryList* list : {&m_expect, &m_never}) {
        for (const QueryEdit* line : list->lines) {
            if (!line->fault().isEmpty()) {
                return line->fault();
            }
        }
    }
    return {};
}

void TakeDialog::check() {
    const auto say = [this](const QString& text, const QColor& color) {
        m_verdict->setText(text);
        m_verdict->setStyleSheet("color: " + color.name());
    };
    m_job.drop();
    m_accept->setEnabled(fault().isEmpty());
    if (!fault().isEmpty()) {
        say(fault(), Theme::current().warning);
        return;
    }
    say(tr("Playing it…"), Theme::current().muted);
    const auto done = [this, say](const TakeResult& result) {
        const bool asksNothing = take().expect.empty() && take().never.empty();
        if (!result.warnings.empty()) {
            say(capitalised(toQt(result.warnings.front().cause)), Theme::current().warning);
        } else if (!result.passed()) {
            say(tr("It fails now: %1").arg(toQt(result.problem.message())), legible(failRed));
        } else {
            say(asksNothing ? tr("%1 ticks. With no query it can be replayed, but checks nothing.").arg(result.ticks)
                            : tr("It passes, in %1 ticks. Every edit of the scene checks it again.").arg(result.ticks),
                asksNothing ? Theme::current().muted : legible(passGreen));
        }
    };
    m_job.start(
        tr("Playing the take"),
        [level = m_document.level(), own = take()](const Progress& progress) {
            return checkTake(level, own, progress);
        },
        done, 20);
}

} // namespace graze::ui
