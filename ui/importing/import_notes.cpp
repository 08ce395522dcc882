#include "importing/import_notes.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QPlainTextEdit>

namespace graze::ui {

ImportNotes::ImportNotes()
    : m_problem(plainLabel({}, "problem")),
      m_doubts(plainLabel()),
      m_summary(plainLabel()),
      m_leftOut(named<QPlainTextEdit>("leftOut",
                                      tr("Warnings, what was left out, and where the player's numbers are from"))) {
    m_problem->setObjectName("problem");
    m_problem->hide();
    m_doubts->setObjectName("doubts");
    m_doubts->setStyleSheet("color: " + Theme::current().warning.name());
    m_doubts->hide();
    m_summary->setObjectName("summary");
    m_leftOut->setReadOnly(true);
    m_leftOut->setPlaceholderText(tr("Nothing was left out."));
    fitLeftOut();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (QLabel* label : {m_problem, m_doubts, m_summary}) {
        label->setWordWrap(true);
        column->addWidget(label);
    }
    column->addWidget(m_leftOut);
}

void ImportNotes::showProblem(const QString& text) {
    m_problem->setText(text);
    m_problem->setVisible(!text.isEmpty());
}

void ImportNotes::showSummary(const QString& text) {
    m_summary->setText(text);
}

void ImportNotes::showWarnings(const LoadedScene& loaded, const Document& preview) {
    const ImportReport& report = *loaded.report;
    QStringList doubts;
    QStringList lines;
    for (const Problem& warning : loaded.warnings) {
        const bool isDoubt = std::ranges::count(report.doubts, warning.cause, &Problem::cause) > 0;
        (isDoubt ? doubts : lines) << (warning.place.empty() ? capitalised(toQt(warning.cause))
                                                             : toQt(warning.message()));
    }
    m_doubts->setText(doubts.join('\n'));
    m_doubts->setVisible(!doubts.empty());
    m_leftOut->clear();
    QTextCursor end(m_leftOut->document());
    const auto add = [&](const QString& line, const QColor& colour) {
        QTextCharFormat format;
        format.setForeground(colour);
        end.insertText((end.atStart() ? "" : "\n") + preview.readable(line), format);
    };
    std::ranges::for_each(lines, [&](const QString& own) { add(own, Theme::current().warning); });
    std::ranges::for_each(report.reasons, [&](const std::string& own) { add(toQt(own), palette().text().color()); });
    m_leftOut->moveCursor(QTextCursor::Start);
    fitLeftOut();
}

void ImportNotes::fitLeftOut() {
    const int lines = std::clamp(m_leftOut->blockCount() + 1, 4, 9);
    m_leftOut->setFixedHeight(lines * fontMetrics().lineSpacing() + 12);
}

} // namespace graze::ui
