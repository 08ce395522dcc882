#include "panels/run/why_box.h"

#include "common/list_views.h"
#include "common/theme.h"
#include "query/hints.h"

#include <QCompleter>
#include <QStringListModel>

namespace graze::ui {

WhyBox::WhyBox(const Document& document, Explainer& explainer)
    : m_document(document),
      m_explainer(explainer),
      m_a(makeName("whyA", tr("One thing"))),
      m_b(makeName("whyB", tr("The other"))),
      m_answer(new QLabel) {
    m_answer->setObjectName("answer");
    m_answer->setTextFormat(Qt::RichText);
    m_answer->setWordWrap(true);
    m_answer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* names = new QHBoxLayout;
    names->setSpacing(4);
    names->addWidget(m_a);
    names->addWidget(plainLabel(tr("and"), "muted"));
    names->addWidget(m_b);
    names->addWidget(
        toolRow({}, {panelAction(*this, tr("Close the question"), "close", [this] { m_explainer.dropQuestion(); })}));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 0, 6);
    layout->setSpacing(4);
    layout->addLayout(names);
    layout->addWidget(m_answer);
    hide();
}

QLineEdit* WhyBox::makeName(const char* name, const QString& spoken) {
    auto* line = new QLineEdit;
    line->setObjectName(name);
    line->setAccessibleName(spoken);
    line->setPlaceholderText(spoken);
    line->setAcceptDrops(false);
    line->setToolTip(tr("An object, a layer, a cell such as ground[2, 0], or bounds"));
    auto* names = new QStringListModel(line);
    line->setCompleter(new QCompleter(names, line));
    const auto ask = [this] { m_explainer.ask(m_a->text().trimmed(), m_b->text().trimmed()); };
    connect(line->completer(), qOverload<const QString&>(&QCompleter::activated), this, ask, Qt::QueuedConnection);
    connect(line, &QLineEdit::textEdited, this, [this, names, ask](const QString& typed) {
        constexpr int most = 100;
        QStringList found;
        for (const std::string_view id : idsOf(m_document.scene())) {
            if (found.size() < most && id.starts_with(typed.toStdString())) {
                found << toQt(id);
            }
        }
        names->setStringList(found);
        ask();
    });
    return line;
}

void WhyBox::refresh() {
    const auto& question = m_explainer.question();
    setVisible(question.has_value());
    if (!question) {
        return;
    }
    for (const auto& [line, name] : {std::pair(m_a, question->first), std::pair(m_b, question->second)}) {
        if (line->text().trimmed() != name) {
            line->setText(name);
        }
    }
    const Theme& theme = Theme::current();
    const Result<Why>* answer = m_explainer.answer();
    const QString form = "<span style='color:%1'>%2</span> %3";
    if (answer == nullptr) {
        m_answer->setText(
            form.arg(theme.muted.name(), tr("Name two things, or right-click one on the canvas."), QString()));
    } else if (!*answer) {
        m_answer->setText(
            form.arg(theme.warning.name(), capitalised(toQt(answer->error().cause)).toHtmlEscaped(), QString()));
    } else {
        m_answer->setText(form.arg(theme.emphasis.name(),
                                   "<b>" + capitalised(toQt(keyword((*answer)->reason))) + ".</b>",
                                   m_document.readable(toQt((*answer)->text)).toHtmlEscaped()));
    }
}

} // namespace graze::ui
