#pragma once

#include "debugger/debugger.h"
#include "tools/tool_box.h"

namespace graze::ui {

/// The pointer on a paused run. The editor's tools work as usual, but a body is picked where it is in the tick on
/// show, and dragging it moves its start.
class PausedEditing {
public:
    PausedEditing(Document& document, Debugger& debugger, ToolBox& tools, const Camera& camera)
        : m_document(document), m_debugger(debugger), m_tools(tools), m_camera(camera) {}

    void press(const PointerEvent& event);
    void move(const PointerEvent& event);
    void release(const PointerEvent& event);
    void letGo();
    void forgetGrab() { m_grab.reset(); }

    /// Whether the tool in hand should draw, and show its handles.
    [[nodiscard]] bool showsTool() const;
    [[nodiscard]] bool wouldSelect() const { return selects() && !m_pressed; }

    /// Whether the tool in hand has a use of its own for the right button.
    [[nodiscard]] bool wantsRightButton() const { return !selects(); }

private:
    [[nodiscard]] bool selects() const { return m_tools.current() == ToolKind::Select; }
    [[nodiscard]] bool isBody(std::optional<int> object) const {
        return object && m_document.level()->bodyOf(*object) >= 0;
    }
    [[nodiscard]] bool hasBodySelected() const;
    void select(std::optional<int> object, bool adds);

    Document& m_document;
    Debugger& m_debugger;
    ToolBox& m_tools;
    const Camera& m_camera;
    bool m_pressed = false;
    std::optional<std::pair<PointerEvent, Draft>> m_grab; ///< The press on a body, and the scene as it was then.
};

} // namespace graze::ui
