#pragma once

#include "debugger/playback/breakpoints.h"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QTableWidget;

namespace graze::ui {

class QueryEdit;

/// The breakpoints, to add, edit, turn off and remove.
class BreakpointsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(BreakpointsPanel)

public:
    /// `runBackward` gets a button.
    BreakpointsPanel(const Document& document, Breakpoints& breakpoints, QAction& runBackward);

    /// For the title bar.
    [[nodiscard]] QWidget* tools() const { return m_tools; }

    [[nodiscard]] QAction& formAction() const { return *m_form; }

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
    QAction* m_form;
    QWidget* m_tools = nullptr;
};

} // namespace graze::ui
