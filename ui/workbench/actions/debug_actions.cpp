#include "workbench/actions/debug_actions.h"

#include "debugger/explainer.h"
#include "document/bodies.h"
#include "query/query.h"
#include "workbench/notices.h"

namespace graze::ui {
namespace {

void toggleBreakOnSelection(const Document& document, Breakpoints& breakpoints, Notices& notices) {
    constexpr std::size_t most = 20;
    const Selection& selection = document.selection();
    const Scene& scene = document.scene();
    std::vector<std::string> queries;
    for (const int object : std::span(selection.objects).first(std::min(most, selection.objects.size()))) {
        queries.push_back("begin with=" + queryValue(scene.objects[object].id));
    }
    if (selection.layer >= 0) {
        queries.push_back("begin b=" + queryValue(scene.layers[selection.layer].id));
    } else if (selection.tileType != emptyGlyph) {
        queries.push_back("begin tile=" + queryValue(tileNameOf(scene, selection.tileType)));
    }
    if (queries.empty()) {
        notices.warn(DebugActions::tr("Select an object, a layer or a tile type to break on."));
        return;
    }
    const QString form = breakpoints.toggle(queries) ? DebugActions::tr("Added the breakpoint %1")
                                                     : DebugActions::tr("Removed the breakpoint %1");
    notices.report(form.arg(joined(queries, "; ")));
}

void askAboutSelection(const Document& document, Explainer& explainer) {
    const Scene& scene = document.scene();
    const Selection& selection = document.selection();
    QStringList names;
    for (const int object : std::span(selection.objects).first(std::min<std::size_t>(2, selection.objects.size()))) {
        names << toQt(scene.objects[object].id);
    }
    if (selection.layer >= 0) {
        names << toQt(scene.layers[selection.layer].id);
    }
    if (const std::optional<int> body = mainBody(document); body && names.size() < 2 && !selection.contains(*body)) {
        names.prepend(toQt(scene.objects[*body].id));
    }
    explainer.ask(names.value(0), names.value(1));
}

} // namespace

DebugActions::DebugActions(const Document& document, Debugger& debugger, Explainer& explainer, Notices& notices)
    : breakOnContact({tr("&Break on contact"), {QKeySequence("Ctrl+B")}, "break", tr("Pause when a contact begins.")},
                     false, [&](bool on) { debugger.breakpoints().setOnBegin(on); }),
      breakOnEnd({tr("Break when a contact e&nds"), {QKeySequence("Ctrl+Shift+B")}}, false,
                 [&](bool on) { debugger.breakpoints().setOnEnd(on); }),
      breakOnSelection({tr("Break on the &selection"), {Qt::Key_F9}},
                       [&] { toggleBreakOnSelection(document, debugger.breakpoints(), notices); }),
      newBreakpoint(ActionSpec{tr("New b&reakpoint…"), {QKeySequence("Ctrl+F9")}}),
      runBackward({tr("Run bac&k to a breakpoint"), {QKeySequence("Shift+F9")}, "rewind"},
                  [&] { debugger.runBackward(); }),
      why({tr("&Why, or why not?"),
           {Qt::Key_F8},
           nullptr,
           tr("Ask why the two selected things met in this tick, or did not.")},
          [&] { askAboutSelection(document, explainer); }),
      saveTake(ActionSpec{tr("Save the run as a &take…"), {QKeySequence("Ctrl+T")}}) {}

} // namespace graze::ui
