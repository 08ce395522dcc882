#pragma once

#include "document/document.h"
#include "query/subjects.h"

#include <QCoreApplication>
#include <QDialog>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;
class QPushButton;

namespace graze::ui {

/// Builds a query from lists, and shows its text as it grows.
class BreakpointForm : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(BreakpointForm)

public:
    BreakpointForm(const Document& document, QWidget* parent);

    [[nodiscard]] std::string query() const;

private:
    struct Row {
        QComboBox* field;
        QComboBox* comparison;
        QComboBox* value;
    };

    [[nodiscard]] Subject subject() const;
    void addRow();
    void fillFields(const Row& row);
    void fillValues(const Row& row);
    void showQuery();

    const Document& m_document;
    QCheckBox* m_negated;
    QComboBox* m_subject;
    QGridLayout* m_grid;
    std::vector<Row> m_rows;
    QLabel* m_text;
    QLabel* m_remark;
    QPushButton* m_accept = nullptr;
};

} // namespace graze::ui
