#pragma once

#include "common/action.h"
#include "sharing/animation.h"
#include "sharing/bug_report.h"

namespace graze::ui {

class Notices;
class SceneFiles;
class TraceViewer;

/// The ways to show a moment to someone else.
class ShareActions {
    Q_DECLARE_TR_FUNCTIONS(ShareActions)

public:
    ShareActions(Document& document, Debugger& debugger, Explainer& explainer, AnimationMaker animations,
                 const TraceViewer& traces, SceneFiles& files, Notices& notices, QWidget* window);

    Action copyReport;
    Action exportAnimation;
    Action saveClip;

private:
    [[nodiscard]] ReportedFile reportedFile() const;
    void putReportOnClipboard();
    [[nodiscard]] std::optional<AnimationOptions> askForAnimation() const;
    void writeAnimation();

    Document& m_document;
    Debugger& m_debugger;
    Explainer& m_explainer;
    AnimationMaker m_animations;
    const TraceViewer& m_traces;
    SceneFiles& m_files;
    Notices& m_notices;
    QWidget* m_window;
};

} // namespace graze::ui
