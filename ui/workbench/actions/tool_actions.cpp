#include "workbench/actions/tool_actions.h"

#include "tools/tool_box.h"

namespace graze::ui {

ToolActions::ToolActions(const Document& document, ToolBox& tools)
    : flipHorizontally({tr("Flip &horizontally"), {Qt::Key_X}}, [&tools] { tools.flip(Flip::Horizontal); }),
      flipVertically({tr("Flip &vertically"), {Qt::Key_Y}}, [&tools] { tools.flip(Flip::Vertical); }),
      snapToGrid("snapGrid", {tr("To the &grid")}, true, [&tools](bool on) { tools.snapping().grid = on; }),
      snapToPixels("snapPixels", {tr("To whole &pixels")}, true, [&tools](bool on) { tools.snapping().pixels = on; }),
      snapToNeighbours("snapNeighbours", {tr("To &neighbours and surfaces")}, true,
                       [&tools](bool on) { tools.snapping().neighbours = on; }),
      m_document(document),
      m_tools(tools) {
    m_choices.setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    addTools();
    connect(&tools, &ToolBox::chosen, this, &ToolActions::followChoice);
    connect(&document, &Document::isTraceChanged, this, &ToolActions::enableTools);
    followChoice();
}

void ToolActions::addTools() {
    ToolGroup group = ToolGroup::Hidden;
    for (const ToolKind kind : allTools()) {
        const ToolSpec& tool = specOf(kind);
        if (tool.group == ToolGroup::Hidden) {
            continue;
        }
        if (std::exchange(group, tool.group) != tool.group) {
            m_groups.emplace_back();
        }
        m_actions[kind] =
            &addChoice(m_choices, {tool.text, {tool.key}, tool.icon, tool.tip}, [this, kind] { m_tools.choose(kind); });
        m_groups.back() << m_actions[kind];
    }
}

void ToolActions::followChoice() {
    for (const auto& [kind, action] : m_actions) {
        action->setChecked(kind == m_tools.current());
    }
}

/// A trace is read-only, so nothing draws on it.
void ToolActions::enableTools() {
    const auto works = [&](ToolKind kind) { return !m_document.isTrace() || specOf(kind).worksOnTraces; };
    for (const auto& [kind, action] : m_actions) {
        enableIf({action}, works(kind), traceIsReadOnly());
    }
    if (!works(m_tools.current())) {
        m_tools.choose(ToolKind::Select);
    }
}

} // namespace graze::ui
