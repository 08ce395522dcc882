#include "model/method_override.h"
#include "query/query.h"
#include "window/actions.h"

#include <QActionGroup>
#include <QCoreApplication>

namespace graze::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

/// The selected players that take a method or, with none of those, all that do.
std::vector<const Body*> methodTakers(const Document& document) {
    std::vector<const Body*> all;
    std::vector<const Body*> selected;
    for (const Body& body : document.isRecorded() ? std::span<const Body>() : document.level()->bodies()) {
        if (chosenMethod(body.source->motion) != nullptr) {
            all.push_back(&body);
            selected.insert(selected.end(), document.selection().contains(body.object) ? 1 : 0, &body);
        }
    }
    return selected.empty() ? all : selected;
}

void addMethods(QMenu& parent, Editor& editor, QAction* compare) {
    QMenu& menu = *parent.addMenu(Text::tr("&Method"));
    menu.setObjectName("method");
    menu.menuAction()->setToolTip(
        Text::tr("Method\nHow the player is moved and stopped. Pick the one that your game uses."));
    const std::array hints{Text::tr("tests the whole path, and slides"),
                           Text::tr("x, then y; drops a step that overlaps"),
                           Text::tr("x, then y; backs up until flush"), Text::tr("x, then y, one pixel at a time"),
                           Text::tr("moves, then pushes out the shortest way")};
    auto* group = new QActionGroup(&menu);
    group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (std::size_t i = 0; i < hints.size(); ++i) {
        const auto method = static_cast<Method>(i);
        QAction* action =
            addAction(menu, {keyword(method).data(), Text::tr("%1:  %2").arg(toQt(keyword(method)), hints[i])},
                      [&editor, method] {
                          editor.edit(Text::tr("Change method"), [&](Draft& draft) {
                              for (const Body* body : methodTakers(editor.document)) {
                                  *chosenMethod(draft.scene.objects.edit(body->object).motion) = method;
                              }
                          });
                      });
        group->addAction(action)->setCheckable(true);
    }
    menu.addSeparator();
    menu.addAction(compare);
    const auto refresh = [&menu, &editor, group] {
        const std::vector<const Body*> bodies = methodTakers(editor.document);
        const bool agree =
            !bodies.empty() && std::ranges::count(bodies, bodies.front()->method, &Body::method) == std::ssize(bodies);
        for (int i = 0; i < group->actions().size(); ++i) {
            group->actions()[i]->setChecked(agree && static_cast<Method>(i) == bodies.front()->method);
        }
        menu.menuAction()->setEnabled(!bodies.empty());
        menu.menuAction()->setIconText(agree ? Text::tr("Method: %1").arg(toQt(keyword(bodies.front()->method)))
                                             : Text::tr("Method"));
    };
    QObject::connect(&editor.document, &Document::sceneChanged, &menu, refresh);
    QObject::connect(&editor.document, &Document::selectionChanged, &menu, refresh);
    QObject::connect(&editor.traces, &TraceViewer::changed, &menu, refresh);
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, refresh);
    refresh();
}

void addWhatIf(QMenu& menu, Editor& editor) {
    GhostKeeper& ghosts = editor.ghosts;
    QAction* compare = addAction(
        menu,
        {"compareMethods",
         Text::tr("&Compare methods"),
         {QKeySequence("Ctrl+K")},
         nullptr,
         Text::tr("The same inputs under all five, as ghosts.")},
        [&editor, &ghosts] {
            const bool wanted = !ghosts.isComparing();
            ghosts.setComparing(wanted && editor.debugger.lastTick() > 0);
            if (ghosts.isComparing()) {
                editor.debugger.pause();
            } else if (wanted) {
                emit editor.noticed(
                    editor.debugger.lastTick() > 0 || editor.document.isRecorded()
                        ? Text::tr(
                              "Only Graze's own walk, platformer, pointer and orbit players have a method to compare.")
                        : Text::tr("There are no inputs to compare yet. Play (F5) or replay a take first."));
            }
        });
    compare->setCheckable(true);
    addMethods(menu, editor, compare);
    QAction* clear = addAction(menu, {"clearGhosts", Text::tr("Clear the &ghosts")}, [&ghosts] { ghosts.clear(); });
    clear->setEnabled(false);
    QObject::connect(&ghosts, &GhostKeeper::changed, &menu, [compare, clear, &ghosts] {
        compare->setChecked(ghosts.isComparing());
        clear->setEnabled(!ghosts.ghosts().empty());
    });
}

void breakOnSelection(Editor& editor) {
    constexpr std::size_t most = 20;
    const Selection& selection = editor.document.selection();
    const Scene& scene = editor.document.scene();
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
        emit editor.noticed(Text::tr("Select an object, a layer or a tile type to break on."));
        return;
    }
    const bool added = editor.debugger.breakpoints().toggle(queries);
    emit editor.reported((added ? Text::tr("Added the breakpoint %1") : Text::tr("Removed the breakpoint %1"))
                             .arg(joined(queries, "; ")));
}

void addBreaks(QMenu& menu, Editor& editor) {
    Breakpoints& breakpoints = editor.debugger.breakpoints();
    const auto addBreak = [&](const ActionSpec& spec, void (Breakpoints::*set)(bool)) {
        QAction* action = addAction(menu, spec, [] {});
        action->setCheckable(true);
        action->setIconVisibleInMenu(false);
        QObject::connect(action, &QAction::toggled, &breakpoints, set);
        return action;
    };
    auto* all = new QMenu(&menu);
    all->setObjectName("breaks");
    all->addActions(
        {addBreak({"breakOnContact",
                   Text::tr("&Break on contact"),
                   {QKeySequence("Ctrl+B")},
                   "break",
                   Text::tr("Pause when a contact begins.")},
                  &Breakpoints::setOnBegin),
         addBreak({"breakOnEnd", Text::tr("Break when a contact e&nds"), {QKeySequence("Ctrl+Shift+B")}},
                  &Breakpoints::setOnEnd),
         addAction(menu, {"breakOnSelection", Text::tr("Break on the &selection"), {Qt::Key_F9}},
                   [&editor] { breakOnSelection(editor); }),
         addAction(menu, {"newBreakpoint", Text::tr("New b&reakpoint…"), {QKeySequence("Ctrl+F9")}}, [] {}),
         addAction(menu, {"runBackward", Text::tr("Run bac&k to a breakpoint"), {QKeySequence("Shift+F9")}, "rewind"},
                   [&editor] { editor.debugger.runBackward(); })});
}

void askAboutSelection(Editor& editor) {
    const Scene& scene = editor.document.scene();
    const Selection& selection = editor.document.selection();
    QStringList names;
    for (const int object : std::span(selection.objects).first(std::min<std::size_t>(2, selection.objects.size()))) {
        names << toQt(scene.objects[object].id);
    }
    if (selection.layer >= 0) {
        names << toQt(scene.layers[selection.layer].id);
    }
    if (const std::optional<int> hero = editor.hero(); hero && names.size() < 2 && !selection.contains(*hero)) {
        names.prepend(toQt(scene.objects[*hero].id));
    }
    editor.explainer.ask(names.value(0), names.value(1));
}

void addTraceActions(QMenu& menu, TraceViewer& traces) {
    QAction* follow = addAction(menu, {"followTrace", Text::tr("&Follow the trace as it grows")},
                                [&traces] { traces.setFollowing(!traces.isFollowing()); });
    QAction* save =
        addAction(menu, {"saveTrace", Text::tr("Save a c&opy of the trace…")}, [&traces] { traces.saveCopy(); });
    follow->setCheckable(true);
    const auto refresh = [follow, save, &traces] {
        follow->setChecked(traces.isFollowing());
        follow->setEnabled(traces.canStopFollowing());
        save->setEnabled(traces.isOpen());
    };
    QObject::connect(&traces, &TraceViewer::changed, &menu, refresh);
    refresh();
}

} // namespace

void fillDebugMenu(QMenu& menu, Editor& editor) {
    addBreaks(menu, editor);
    menu.addSeparator();
    addAction(menu,
              {"why",
               Text::tr("&Why, or why not?"),
               {Qt::Key_F8},
               nullptr,
               Text::tr("Ask why the two selected things met in this tick, or did not.")},
              [&editor] { askAboutSelection(editor); });
    addWhatIf(menu, editor);
    menu.addSeparator();
    addAction(menu, {"saveTake", Text::tr("Save the run as a &take…"), {QKeySequence("Ctrl+T")}}, [] {});
    menu.addSeparator();
    addTraceActions(menu, editor.traces);
}

} // namespace graze::ui
