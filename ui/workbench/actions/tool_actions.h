#pragma once

#include "common/action.h"
#include "tools/tool_table.h"

#include <QActionGroup>
#include <QCoreApplication>

#include <map>

#include <map>

namespace graze::ui {

class Document;
class ToolBox;

/// An action for each tool, flipping, and snapping.
class ToolActions : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ToolActions)

public:
    ToolActions(const Document& document, ToolBox& tools);

    /// Throws for a tool that only the palette offers.
    [[nodiscard]] QAction& of(ToolKind kind) const { return *m_actions.at(kind); }

    /// The tools in order, in the groups that the menu and the tool bar set apart.
    [[nodiscard]] const QList<QList<QAction*>>& groups() const { return m_groups; }

    Action flipHorizontally;
    Action flipVertically;
    Switch snapToGrid;
    Switch snapToPixels;
    Switch snapToNeighbours;

private:
    void addTools();
    void followChoice();
    void enableTools();

    const Document& m_document;
    ToolBox& m_tools;
    QActionGroup m_choices{nullptr};
    std::map<ToolKind, QAction*> m_actions;
    QList<QList<QAction*>> m_groups;
};

} // namespace graze::ui
