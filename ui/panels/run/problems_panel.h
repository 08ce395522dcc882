#pragma once

#include "debugger/debugger.h"

#include <QWidget>

class QLabel;
class QTableWidget;

namespace graze::ui {

class QueryEdit;

struct ProblemRow {
    QString kind;
    QString text;
    std::optional<Tick> tick = {};     ///< A click seeks there,
    std::optional<Vec2> at = {};       ///< shows this place,
    std::vector<std::string> ids = {}; ///< and selects these objects.
    QString fixName = {};              ///< The words on the button of a one-step fix.
    std::function<void()> fix = {};
    std::optional<Finding> finding = {}; ///< For a filter that is a query.
    bool quiet = false;                  ///< A remark, which is not counted.
};

/// What is wrong with the file, the level and the run on show. It lists the audit's findings by itself.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    /// In the order in which they are listed.
    enum Group : std::uint8_t { File, Audit, Lint, Skipped, GroupCount };

    ProblemsPanel(Document& document, Debugger& debugger);

    void setRows(Group group, std::vector<ProblemRow> rows);
    [[nodiscard]] const std::vector<ProblemRow>& rowsOf(Group group) const { return m_groups[group]; }
    [[nodiscard]] int count() const;

    /// For the title bar, where it costs the list no room.
    [[nodiscard]] QWidget* filter() const;

signals:
    void countChanged();
    void placePicked(graze::Vec2 at);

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

    Document& m_document;
    Debugger& m_debugger;
    std::array<std::vector<ProblemRow>, GroupCount> m_groups;
    std::vector<ProblemRow> m_shown;
    std::vector<Finding> m_findings; ///< The source of the audit's rows.
    bool m_stale = true;
    QueryEdit* m_filter;
    QLabel* m_hint;
    QTableWidget* m_table;
    QTimer m_pacer;
};

} // namespace graze::ui
