#include "workbench/workbench.h"

#include "common/text.h"
#include "document/object_edits.h"

namespace graze::ui {

Workbench::Workbench(QWidget* window)
    : editor(document, notices),
      files(document, jobs, window),
      sharedPlayer(document, files.source(), jobs),
      recovery(document, files, window),
      takes(document, jobs),
      debugger(document, jobs),
      explainer(document, debugger),
      inputEdits(document, debugger),
      ghosts(document, debugger, jobs),
      canvas(*new Canvas(document, window)),
      tools(document, canvas.camera()),
      runMode(document, debugger, explainer, ghosts, tools, canvas.camera()),
      modeSwitch(debugger, canvas, tools, runMode),
      camera(document, debugger, explainer, canvas),
      replayer(debugger, inputEdits, ghosts, canvas) {
    connectRun();
    connectNotices();
    document.reset(newScene());
}

void Workbench::shutDown() {
    debugger.close();
    jobs.blockSignals(true);
    tools.blockSignals(true);
    document.blockSignals(true);
}

void Workbench::connectRun() {
    connect(&debugger, &Debugger::frameChanged, &canvas, &Canvas::refresh);
    connect(&debugger.surveyor(), &Surveyor::changed, &canvas, &Canvas::refresh);
    connect(&explainer, &Explainer::changed, &canvas, &Canvas::refresh);
    connect(&ghosts, &GhostKeeper::changed, &canvas, &Canvas::refresh);
    connect(&debugger, &Debugger::ticked, &beeper, [this](const TickNews& news) {
        if (!news.begun.empty()) {
            beeper.beep();
        }
    });
}

void Workbench::connectNotices() {
    connect(&jobs, &Jobs::failed, &notices, &Notices::warn);
    connect(&debugger, &Debugger::noticed, &notices, &Notices::warn);
    connect(&explainer, &Explainer::noticed, &notices, &Notices::warn);
    connect(&recovery, &Recovery::failed, &notices, &Notices::warn);
    connect(&files, &SceneFiles::warned, &notices, &Notices::warn);
    connect(&files, &SceneFiles::reported, &notices, &Notices::report);
    connect(&sharedPlayer, &PlayerFollower::warned, &notices, &Notices::warn);
    connect(&sharedPlayer, &PlayerFollower::reported, &notices, &Notices::report);
    connect(&tools, &ToolBox::complained, &notices, &Notices::warn);
    connect(&takes, &TakeChecker::broke, &notices, [this](const QString& name) {
        notices.warn(Text::tr("That edit broke the take \"%1\". See the Takes tab.").arg(name));
    });
    connect(&beeper, &Beeper::foundNoDevice, &notices,
            [this] { notices.warn(Text::tr("There is no audio device, so contacts will not beep.")); });
}

} // namespace graze::ui
