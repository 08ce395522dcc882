#pragma once

#include "document/document.h"
#include "workbench/imported.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace graze::ui {

/// What the import dialog says under its preview: an error, the guess's doubts, a summary, and what was left out.
class ImportNotes final : public QWidget {
    Q_OBJECT

public:
    ImportNotes();

    /// An empty text shows none.
    void showProblem(const QString& text);
    void showSummary(const QString& text);

    /// `preview` gives the names that things are shown by.
    void showWarnings(const LoadedScene& loaded, const Document& preview);

private:
    void fitLeftOut();

    QLabel* m_problem;
    QLabel* m_doubts;
    QLabel* m_summary;
    QPlainTextEdit* m_leftOut;
};

} // namespace graze::ui
