#include "window/editor.h"

#include "common/waiting.h"

namespace graze::ui {

Editor::Editor(QWidget* window)
    : debugger(document, jobs),
      explainer(document, debugger),
      inputEdits(document, debugger),
      ghosts(document, debugger, jobs),
      takes(document, jobs),
      canvas(*new Canvas(document, window)),
      tools(document, canvas.camera()),
      runMode(document, debugger, explainer, ghosts, tools, canvas.camera()),
      files(document, jobs, window),
      traces(document, debugger, files, jobs, window),
      recovery(document, files, window),
      camera(document, debugger, canvas) {
    connectRun();
    connectNotices();
    showMode();
}

void Editor::connectRun() {
    connect(&debugger, &Debugger::modeChanged, this, &Editor::showMode);
    connect(&debugger, &Debugger::frameChanged, this, &Editor::showFrame);
    connect(&debugger.surveyor(), &Surveyor::changed, &canvas, &Canvas::refresh);
    connect(&explainer, &Explainer::changed, &canvas, &Canvas::refresh);
    connect(&explainer, &Explainer::entered, this, &Editor::lookInto);
    // Queued, because going on into the next tick leaves this one for a moment.
    connect(
        &explainer, &Explainer::changed, this,
        [this] {
            if (m_outsideView && !explainer.isInside()) {
                canvas.lookAt(m_outsideView->centre, m_outsideView->zoom);
                m_outsideView.reset();
            }
        },
        Qt::QueuedConnection);
    connect(&document, &Document::wasReset, this, [this] { m_outsideView.reset(); });
    connect(&ghosts, &GhostKeeper::changed, &canvas, &Canvas::refresh);
    connect(&debugger, &Debugger::ticked, this, [this](const TickNews& news) {
        if (!news.begun.empty()) {
            beeper.beep();
        }
    });
    connect(&tools, &ToolBox::chosen, this, [this] {
        if (tools.current() != ToolKind::Select && debugger.mode() == Debugger::Mode::Playing) {
            debugger.pause();
        }
        canvas.refresh();
    });
    connect(&files, &SceneFiles::traceWanted, &traces, [this](const QString& path) { traces.open(path); });
    connect(&traces, &TraceViewer::levelChanged, &canvas, &Canvas::showStart);
    connect(&traces, &TraceViewer::waiting, this, [this](const QString& text) {
        tools.setHint(text);
        canvas.refresh();
    });
}

void Editor::connectNotices() {
    connect(&jobs, &Jobs::failed, this, &Editor::noticed);
    connect(&debugger, &Debugger::noticed, this, &Editor::noticed);
    connect(&traces, &TraceViewer::noticed, this, &Editor::noticed);
    connect(&recovery, &Recovery::failed, this, &Editor::noticed);
    connect(&files, &SceneFiles::warned, this, &Editor::noticed);
    connect(&files, &SceneFiles::reported, this, &Editor::reported);
    connect(&tools, &ToolBox::complained, this, &Editor::noticed);
    connect(&takes, &TakeChecker::broke, this, [this](const QString& name) {
        emit noticed(tr("That edit broke the take \"%1\". See the Takes tab.").arg(name));
    });
    connect(&beeper, &Beeper::foundNoDevice, this,
            [this] { emit noticed(tr("There is no audio device, so contacts will not beep.")); });
}

void Editor::replay(InputTrack inputs, Tick tick) {
    canvas.setFocus();
    debugger.input().unlatchAll();
    if (debugger.run() == nullptr || debugger.lastTick() == 0 || !debugger.startsAsDrawn()) {
        debugger.replay(std::move(inputs), tick);
        return;
    }
    debugger.seek(0);
    inputEdits.edit(tr("Replay"), std::move(inputs));
    ghosts.clear();
    debugger.seek(tick);
}

std::optional<int> Editor::hero(int except) const {
    const auto rank = [&](const Body& body) {
        const bool fits = isMover(body.motion) && body.object != except;
        return std::tuple(fits, document.selection().contains(body.object), isPlayer(body.motion));
    };
    const std::span<const Body> bodies = document.level()->bodies();
    const auto best = std::ranges::max_element(bodies, {}, rank);
    return best != bodies.end() && std::get<0>(rank(*best)) ? std::optional(best->object) : std::nullopt;
}

/// The steps of a tick are a few px long, and can be told apart only from close by.
void Editor::lookInto(const Box& region) {
    Camera close = canvas.camera();
    close.fit(region, std::min(close.screen.x, close.screen.y) * 0.3);
    if (close.zoom > 1.5 * canvas.camera().zoom || !canvas.camera().visible(-40).contains(region)) {
        m_outsideView = canvas.camera();
        canvas.lookAt(close.centre, close.zoom);
    }
}

void Editor::edit(const QString& name, const std::function<void(Draft&)>& change) {
    if (const std::optional<Problem> problem = document.edit(name, change)) {
        emit noticed(toQt(problem->cause));
    }
}

void Editor::editAtLength(const QString& name, std::function<void(Draft&)> change) {
    document.cancelGesture();
    std::optional<Draft> changed =
        waitFor(name, [draft = document.draft(), change = std::move(change)](const Progress&) mutable {
            change(draft);
            return std::move(draft);
        });
    if (changed) {
        edit(name, [&](Draft& draft) { draft = std::move(*changed); });
    }
}

void Editor::showMode() {
    if (debugger.mode() == Debugger::Mode::Edit) {
        m_wasEditing = true;
        canvas.setMode(&tools);
    } else {
        canvas.setMode(&runMode);
        if (std::exchange(m_wasEditing, false) || debugger.mode() == Debugger::Mode::Playing) {
            tools.choose(ToolKind::Select);
        }
    }
}

void Editor::showFrame() {
    if (const Contact* focus = debugger.focus(); focus != nullptr && !debugger.breakReason().isEmpty()) {
        canvas.reveal(focus->point);
    }
    canvas.refresh();
}

} // namespace graze::ui
