#pragma once

#include "document/document.h"

#include <QCoreApplication>
#include <QLineEdit>
#include <QStringListModel>

class QCompleter;

namespace graze::ui {

/// A line to type a query in, with completion from the scene. It shows when its text is no query.
class QueryEdit : public QLineEdit {
    Q_DECLARE_TR_FUNCTIONS(QueryEdit)

public:
    explicit QueryEdit(const Document& document, QWidget* parent = nullptr);

    /// What is wrong with the text; empty if it is a query, or blank.
    [[nodiscard]] QString fault() const;

    /// The same, but empty while the last word may just be unfinished.
    [[nodiscard]] QString shownFault() const;

    /// Lets words without an operator pass, for a filter that also finds plain text.
    void allowPlainWords() { m_plainWords = true; }

protected:
    bool event(QEvent* event) override;

private:
    void offer();
    void complete(const QString& word);
    void showFault();

    const Document& m_document;
    QStringListModel m_words;
    QCompleter* m_completer;
    int m_start = 0; ///< Where the word that is being completed begins.
    bool m_plainWords = false;
};

/// Why a query cannot be read, or else what it names that the scene lacks; empty if all is well.
[[nodiscard]] QString remarkOn(const std::string& query, const Scene& scene);

} // namespace graze::ui
