#pragma once

#include "debugger/breakpoints.h"

#include <QWidget>

class QLabel;
class QTableWidget;

namespace graze::ui {

class QueryEdit;

/// The breakpoints, to add, edit, turn off and remove.
class BreakpointsPanel : public QWidget {
    Q_OBJECT

public:
    /// `runBackward` gets a button.
    BreakpointsPanel(const Document& document, Breakpoints& breakpoints, QAction* runBackward);

    /// For the title bar.
    [[nodiscard]] QWidget* tools() const { return m_tools; }

    void addByForm();

private:
    void fill();
    void addTyped();
    void takeEdit(int row);
    void removeCurrent();

    const Document& m_document;
    Breakpoints& m_breakpoints;
    QueryEdit* m_typed;
    QLabel* m_hint;
    QTableWidget* m_table;
    QWidget* m_tools = nullptr;
};

} // namespace graze::ui
