#include "window/editor.h"

namespace graze::ui {

Editor::Editor(QWidget* window)
    : debugger(document),
      canvas(*new Canvas(document, window)),
      tools(document, canvas.camera()),
      runMode(document, debugger, canvas.camera()),
      files(document, window),
      recovery(document, files, window),
      camera(document, debugger, canvas) {
    connect(&debugger, &Debugger::modeChanged, this, &Editor::showMode);
    connect(&debugger, &Debugger::frameChanged, this, &Editor::showFrame);
    connect(&debugger, &Debugger::ticked, this, [this](const TickNews& news) {
        if (!news.begun.empty()) {
            beeper.beep();
        }
    });
    connect(&tools, &ToolBox::chosen, this, [this] {
        if (tools.current() != ToolKind::Select) {
            debugger.stop();
        }
        canvas.refresh();
    });
    connect(&recovery, &Recovery::failed, this, &Editor::noticed);
    connect(&files, &SceneFiles::warned, this, &Editor::noticed);
    connect(&tools, &ToolBox::complained, this, &Editor::noticed);
    connect(&beeper, &Beeper::foundNoDevice, this,
            [this] { emit noticed(tr("There is no audio device, so contacts will not beep.")); });
    showMode();
}

void Editor::edit(const QString& name, const std::function<void(Draft&)>& change) {
    if (const std::optional<Problem> problem = document.edit(name, change)) {
        emit noticed(toQt(problem->cause));
    }
}

void Editor::showMode() {
    if (debugger.mode() == Debugger::Mode::Edit) {
        canvas.setMode(&tools);
    } else {
        canvas.setMode(&runMode);
        tools.choose(ToolKind::Select);
    }
}

void Editor::showFrame() {
    if (const Contact* focus = debugger.focus(); focus != nullptr && !debugger.breakReason().isEmpty()) {
        canvas.reveal(focus->point);
    }
    canvas.refresh();
}

} // namespace graze::ui
