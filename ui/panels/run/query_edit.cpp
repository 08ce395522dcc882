#include "panels/run/query_edit.h"

#include "query/hints.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStyle>

namespace graze::ui {

QString remarkOn(const std::string& query, const Scene& scene) {
    const Result<Query> parsed = parseQuery(query);
    return capitalised(parsed ? joined(warningsOf(*parsed, scene), " ") : toQt(parsed.error().message()));
}

QueryEdit::QueryEdit(const Document& document, QWidget* parent)
    : QLineEdit(parent), m_document(document), m_completer(new QCompleter(&m_words, this)) {
    setAcceptDrops(false); // Dropped files are for the window.
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(12);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &QueryEdit::complete);
    setProperty("manualPage", "queries.md");
    connect(this, &QLineEdit::textEdited, this,
            [this](const QString& now) { now.isEmpty() ? m_completer->popup()->hide() : offer(); });
    connect(this, &QLineEdit::textChanged, this, &QueryEdit::showFault);
}

QString QueryEdit::fault() const {
    static const QRegularExpression anOperator("[=<>]");
    const Result<Query> query = parseQuery(text().toStdString());
    const bool passes = query || text().trimmed().isEmpty() || (m_plainWords && !text().contains(anOperator));
    return passes ? QString() : capitalised(toQt(query.error().message()));
}

QString QueryEdit::shownFault() const {
    const bool mayGoOn = hasFocus() && !completionsOf(text().toStdString(), m_document.scene()).words.empty();
    return mayGoOn ? QString() : fault();
}

void QueryEdit::showFault() {
    const QString problem = shownFault();
    setToolTip(problem.isEmpty()
                   ? tr("A query, such as: begin a=hero side=left depth>2\nThe Down key offers what can follow.")
                   : plainToolTip(problem));
    if (property("wrong").toBool() == problem.isEmpty()) {
        setProperty("wrong", !problem.isEmpty());
        style()->polish(this);
    }
}

void QueryEdit::offer() {
    const std::string typed = text().left(cursorPosition()).toStdString();
    const Completions found = completionsOf(typed, m_document.scene());
    QStringList words;
    for (const std::string& word : found.words) {
        words << toQt(word);
    }
    m_start = static_cast<int>(toQt(std::string_view(typed).substr(0, found.start)).size());
    m_words.setStringList(words);
    if (words.isEmpty() || words == QStringList(toQt(std::string_view(typed).substr(found.start)))) {
        m_completer->popup()->hide();
        return;
    }
    QRect place = cursorRect();
    place.setWidth(m_completer->popup()->sizeHintForColumn(0) + 40);
    place.setBottom(height());
    m_completer->complete(place);
    m_completer->popup()->setCurrentIndex({});
}

void QueryEdit::complete(const QString& word) {
    const bool isField = m_start > 0 && text().at(m_start - 1).isSpace() &&
                         text().left(m_start).trimmed().compare("no", Qt::CaseInsensitive) != 0;
    setSelection(m_start, cursorPosition() - m_start);
    insert(word.endsWith('=') || isField ? word : word + ' ');
}

/// Tab takes the first completion. Enter takes one only if it is highlighted, so a finished query needs one press.
bool QueryEdit::event(QEvent* event) {
    if (event->type() != QEvent::KeyPress) {
        return QLineEdit::event(event);
    }
    QAbstractItemView* popup = m_completer->popup();
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool enters = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (!popup->isVisible() && key == Qt::Key_Down) {
        offer();
        return true;
    }
    if (popup->isVisible() && (enters || key == Qt::Key_Tab)) {
        const QModelIndex picked = popup->currentIndex();
        popup->hide();
        if (picked.isValid() || !enters) {
            complete(picked.isValid() ? picked.data().toString() : m_words.stringList().value(0));
            return true;
        }
    }
    return QLineEdit::event(event);
}

} // namespace graze::ui
