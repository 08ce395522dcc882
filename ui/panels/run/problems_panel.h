#pragma once

#include "debugger/explainer.h"
#include "panels/run/problem_row.h"

#include <QWidget>

#include <set>

class QLabel;
class QMenu;
class QTableWidget;

namespace graze::ui {

class QueryEdit;

/// What is wrong with the file, the level and the run on show. It lists the audit's findings by itself.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    /// In the order in which they are listed.
    enum Group : std::uint8_t { File, Audit, Lint, Skipped, GroupCount };

    ProblemsPanel(Document& document, Debugger& debugger, Explainer& explainer);

    void setRows(Group group, std::vector<ProblemRow> rows);
    [[nodiscard]] const std::vector<ProblemRow>& rowsOf(Group group) const { return m_groups[group]; }
    [[nodiscard]] int count() const;

    /// For the title bar, where it costs the list no room.
    [[nodiscard]] QWidget* filter() const;

signals:
    void countChanged();

    /// A fault of the level itself, which may be less than a px in size.
    void faultPicked(graze::Vec2 at);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void readAudit();
    void fill();
    void addRow(const ProblemRow& row);
    void goTo(int row);
    void toggle(const std::string& group);
    void showMenu(QPoint at);
    void offerIgnoring(QMenu& menu, const ProblemRow& row);
    [[nodiscard]] std::vector<ProblemRow> passingRows(Group group) const;
    [[nodiscard]] std::vector<ProblemRow> remarksOnAudit();

    Document& m_document;
    Debugger& m_debugger;
    Explainer& m_explainer;
    std::array<std::vector<ProblemRow>, GroupCount> m_groups;
    std::vector<ProblemRow> m_shown;
    std::vector<Finding> m_findings; ///< The source of the audit's rows.
    std::set<std::string> m_open;    ///< The groups that show their members.
    bool m_stale = true;
    QueryEdit* m_filter;
    QLabel* m_hint;
    QTableWidget* m_table;
    QTimer m_pacer;
};

} // namespace graze::ui
