#pragma once

#include <QKeySequence>
#include <QString>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

/// Every tool, in the order of the menu and the tool bar. A row makes a `ToolKind` and declares its `describeTool`,
/// which the tool's own file defines. So a tool without a row does not compile, and a row without a tool does not link.
#define GRAZE_TOOLS(ROW)                                                                                               \
    ROW(Select)                                                                                                        \
    ROW(Rect)                                                                                                          \
    ROW(Circle)                                                                                                        \
    ROW(Capsule)                                                                                                       \
    ROW(Spike)                                                                                                         \
    ROW(Polygon)                                                                                                       \
    ROW(Polyline)                                                                                                      \
    ROW(Brush)                                                                                                         \
    ROW(Line)                                                                                                          \
    ROW(Rectangle)                                                                                                     \
    ROW(Fill)                                                                                                          \
    ROW(Erase)                                                                                                         \
    ROW(Pick)                                                                                                          \
    ROW(Cells)                                                                                                         \
    ROW(Stamp)                                                                                                         \
    ROW(Ruler)                                                                                                         \
    ROW(Thing)

namespace graze::ui {

class Tool;
struct ToolContext;

#define GRAZE_TOOL_KIND(name) name,
enum class ToolKind : std::uint8_t { GRAZE_TOOLS(GRAZE_TOOL_KIND) };
#undef GRAZE_TOOL_KIND

/// The menu and the tool bar draw a line between groups.
enum class ToolGroup : std::uint8_t {
    Objects,
    Tiles,
    Measuring,
    Hidden ///< Has no action: another part of the window chooses it.
};

/// All that the window knows of a tool.
struct ToolSpec {
    QString text; ///< With its mnemonic.
    QKeySequence key;
    const char* icon; ///< A file of resources/icons, without ".svg".
    QString tip;      ///< How to use it, for the tool tip and the status bar.
    ToolGroup group;
    std::function<std::unique_ptr<Tool>(ToolContext&)> make;
    bool usesGlyph = false;     ///< It paints with the palette's tile type.
    bool worksOnTraces = false; ///< It is of use where nothing can be edited.
};

/// Selects one tool's overload of `describeTool`.
template <ToolKind>
struct ToolTag {};

#define GRAZE_TOOL_DESCRIPTION(name) [[nodiscard]] ToolSpec describeTool(ToolTag<ToolKind::name>);
GRAZE_TOOLS(GRAZE_TOOL_DESCRIPTION)
#undef GRAZE_TOOL_DESCRIPTION

/// In the table's order.
[[nodiscard]] std::span<const ToolKind> allTools();

[[nodiscard]] const ToolSpec& specOf(ToolKind kind);

/// A `ToolSpec::make` that passes `arguments` to the constructor, after the context.
template <class Made>
[[nodiscard]] auto toolFactory(auto... arguments) {
    return [=](ToolContext& context) { return std::make_unique<Made>(context, arguments...); };
}

} // namespace graze::ui
