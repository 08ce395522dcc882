#include "tools/tool_table.h"

#include <array>

namespace graze::ui {

std::span<const ToolKind> allTools() {
#define GRAZE_TOOL_KIND(name) ToolKind::name,
    static constexpr std::array kinds{GRAZE_TOOLS(GRAZE_TOOL_KIND)};
#undef GRAZE_TOOL_KIND
    return kinds;
}

const ToolSpec& specOf(ToolKind kind) {
#define GRAZE_TOOL_SPEC(name) describeTool(ToolTag<ToolKind::name>{}),
    static const std::array specs{GRAZE_TOOLS(GRAZE_TOOL_SPEC)};
#undef GRAZE_TOOL_SPEC
    return specs[static_cast<std::size_t>(kind)];
}

} // namespace graze::ui
