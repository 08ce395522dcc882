#include "window/actions.h"

#include "workbench/workbench.h"

namespace graze::ui {

Actions::Actions(Workbench& workbench, TraceViewer& traces, const Attention& attention, QWidget* window)
    : file(workbench.files, workbench.tools, workbench.canvas),
      source(workbench.document, workbench.files, workbench.notices, workbench.canvas),
      edit(workbench.document, workbench.editor, workbench.notices),
      clipboard(workbench.document, workbench.editor, workbench.tools, workbench.canvas, workbench.notices,
                edit.remove),
      view(workbench.canvas, workbench.camera, workbench.tools.jumpArcs(), workbench.files.source()),
      overlays(workbench.runMode.overlays(), workbench.canvas),
      tools(workbench.document, workbench.tools),
      run(workbench.document, workbench.debugger, workbench.explainer, workbench.canvas, workbench.notices),
      beep(workbench.beeper),
      debug(workbench.document, workbench.debugger, workbench.explainer, workbench.notices),
      whatIf(workbench.document, workbench.editor, workbench.debugger, workbench.ghosts, workbench.notices),
      trace(workbench.document, traces,
            std::make_unique<TraceExports>(traces, workbench.debugger, workbench.files, workbench.jobs,
                                           workbench.notices, window)),
      share(workbench.document, workbench.debugger, workbench.explainer,
            {workbench.debugger, workbench.runMode, workbench.canvas}, traces, workbench.files, workbench.notices,
            window),
      level(workbench.document),
      player(workbench.document, workbench.editor, workbench.sharedPlayer, workbench.files, window),
      help(window, attention) {}

} // namespace graze::ui
