#include "document/examples.h"
#include "document/object_edits.h"
#include "window/actions.h"
#include "window/recent_files.h"
#include "window/source_menu.h"

#include <QCoreApplication>
#include <QDir>

namespace graze::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

void fillRecentMenu(QMenu& menu, Editor& editor) {
    menu.clear();
    for (const QString& path : recentFiles()) {
        QAction* action = menu.addAction(QDir::toNativeSeparators(path).replace('&', "&&"));
        QObject::connect(action, &QAction::triggered, &editor, [&editor, path] { editor.files.open(path); });
    }
    if (menu.isEmpty()) {
        menu.addAction(Text::tr("None yet"))->setEnabled(false);
    }
}

} // namespace

void openExample(Editor& editor, const Scene& scene, const QString& hint) {
    if (editor.files.start(scene)) {
        editor.tools.setHint(Text::tr("F5 plays. %1").arg(hint));
    }
}

void fillFileMenu(QMenu& menu, Editor& editor, const std::function<void()>& showWelcome) {
    addAction(menu, {"new", Text::tr("&New"), {QKeySequence::New}}, [&editor] {
        openExample(editor, newScene(), Text::tr("First paint some walls from the palette, and place a walker."));
    });
    addAction(menu, {"openFile", Text::tr("&Open…"), {QKeySequence::Open}},
              [&editor] { editor.files.openWithDialog(); });
    QMenu* recent = menu.addMenu(Text::tr("Open &recent"));
    QObject::connect(recent, &QMenu::aboutToShow, &editor, [recent, &editor] { fillRecentMenu(*recent, editor); });
    QMenu* exampleMenu = menu.addMenu(Text::tr("Open &example"));
    for (const Example& example : examples()) {
        addAction(*exampleMenu, {"", toQt(example.scene.name)},
                  [&editor, example] { openExample(editor, example.scene, example.hint); });
    }
    menu.addSeparator();
    addAction(menu, {"save", Text::tr("&Save"), {QKeySequence::Save}}, [&editor] { editor.files.save(); });
    addAction(menu, {"saveAs", Text::tr("Save &as…"), {QKeySequence("Ctrl+Shift+S")}},
              [&editor] { editor.files.saveWithDialog(); });
    addAction(menu, {"export", Text::tr("E&xport the canvas as PNG…"), {QKeySequence("Ctrl+E")}},
              [&editor] { editor.files.exportPicture(editor.canvas.picture()); });
    addSourceActions(menu, editor);
    menu.addSeparator();
    addAction(menu, {"close", Text::tr("&Close"), {QKeySequence("Ctrl+W")}}, [&editor, showWelcome] {
        if (editor.files.start(newScene())) {
            showWelcome();
        }
    });
    addAction(menu, {"quit", Text::tr("&Quit"), {QKeySequence("Ctrl+Q")}}, [&editor] {
        editor.canvas.window()->close();
    })->setMenuRole(QAction::QuitRole);
}

} // namespace graze::ui
