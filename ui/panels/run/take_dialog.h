#pragma once

#include "common/job.h"
#include "document/document.h"

#include <QCoreApplication>
#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace graze::ui {

class QueryEdit;

/// Names a take, and says what it must and must not do. It plays the take as the user types.
class TakeDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(TakeDialog)

public:
    /// `index` is the take's in the scene, or -1 for a new one. `otherInputs`, unless empty, are offered in place of
    /// its own.
    TakeDialog(const Document& document, Jobs& jobs, Take take, int index, std::vector<std::string> otherInputs,
               QWidget* parent);

    [[nodiscard]] Take take() const;

private:
    struct QueryList {
        const char* name;
        QString example;
        QVBoxLayout* layout = nullptr;
        std::vector<QueryEdit*> lines = {}; ///< The last is always empty.
    };

    [[nodiscard]] QLayout* makeList(QueryList& list, const std::vector<std::string>& queries);
    void addLine(QueryList& list, const QString& text);
    [[nodiscard]] QString fault() const;
    void check();

    const Document& m_document;
    Take m_take;
    int m_index;
    std::vector<std::string> m_otherInputs;
    QLineEdit* m_name;
    QueryList m_expect;
    QueryList m_never;
    QCheckBox* m_useOther;
    QLabel* m_verdict;
    QPushButton* m_accept = nullptr;
    Job m_job;
};

} // namespace graze::ui
