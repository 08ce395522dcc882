#include "window/editor.h"

namespace graze::ui {

Editor::Editor(QWidget* window)
    : debugger(document),
      canvas(*new Canvas(document, window)),
      tools(document, canvas.camera()),
      runMode(document, debugger, canvas.camera()),
      files(document, window) {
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
    connect(&debugger, &Debugger::refused, this, &Editor::noticed);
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
    const Frame* frame = debugger.frame();
    if (frame != nullptr && follows) {
        const std::vector<int>& selected = document.selection().objects;
        const BodyFrame* body = selected.empty() ? nullptr : frame->body(selected.front());
        const auto player =
            std::ranges::find_if(frame->bodies, [](const BodyFrame& b) { return b.health.has_value(); });
        body = body == nullptr && player != frame->bodies.end() ? &*player : body;
        if (body != nullptr) {
            const Level& level = *document.level();
            canvas.lookAt(level.bodies()[level.bodyOf(body->object)].boundsAt(body->at).centre(), canvas.camera().zoom);
        }
    }
    if (const Contact* focus = debugger.focus(); focus != nullptr && !debugger.breakReason().isEmpty()) {
        canvas.reveal(focus->point);
    }
    canvas.refresh();
}

} // namespace graze::ui
