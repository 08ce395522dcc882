#include "window/help_actions.h"

#include "common/glue.h"
#include "common/message.h"
#include "common/resource.h"
#include "common/text.h"
#include "formats/common/files.h"

#include <QFileDialog>

namespace graze::ui {
namespace {

QString keysTable() {
    const std::initializer_list<std::pair<QString, QString>> rows{
        {Text::tr("Tools"),
         Text::tr(
             "S select, R rect, C circle, U capsule, K spike, P polygon, Shift+P polyline, D ruler. Esc cancels.")},
        {Text::tr("Tiles"),
         Text::tr("B brush, L line, G rectangle, F fill, E erase, I pick, M mark cells, T stamp, X and Y flip. "
                  "Right-click erases, Alt+click picks, Shift draws a line, Ctrl+Shift a rectangle.")},
        {Text::tr("Objects"),
         Text::tr("Arrows nudge by a pixel, with Shift by a cell. Ctrl while dragging turns snapping off.")},
        {Text::tr("View"), Text::tr("The wheel or a pinch zooms. Middle-drag pans, and so does Space-drag in Edit. "
                                    "Ctrl+0 fits. J draws jump arcs from the cursor.")},
        {Text::tr("Run"),
         Text::tr("F5 plays or pauses, Ctrl+F5 plays from the cursor, Shift+F5 stops, F10 or . steps, "
                  "a comma steps back, [ and ] set the speed. Ctrl+, and Ctrl+. go to the previous and next contact.")},
        {Text::tr("Debug"),
         Text::tr("F11 steps into a tick and Shift+F11 out. F8 asks why. F9 breaks on the selection, Shift+F9 runs "
                  "back to a breakpoint. "
                  "Ctrl+F finds ticks. Ctrl+K compares the methods, Ctrl+T saves a take, Ctrl+Shift+C copies a bug "
                  "report. While paused, Shift with a "
                  "game key latches it.")},
        {Text::tr("Play"), Text::tr("Arrows or WASD move, Space or a click jumps, X or C dashes, and the mouse or a "
                                    "finger leads a pointer body.")}};
    QString html = "<table cellspacing=8>";
    for (const auto& [name, keys] : rows) {
        html += QString("<tr><td><b>%1</b></td><td>%2</td></tr>").arg(name, keys);
    }
    return html + "</table>";
}

void saveRecorder(QWidget* window, const QString& name) {
    const QString path =
        QFileDialog::getSaveFileName(window, Text::tr("Save the recorder into your game's folder"), name);
    if (path.isEmpty()) {
        return;
    }
    const QByteArray bytes = resource(":/recorders/" + name);
    const Result<void> saved = writeFileAtomically(toPath(path), bytes.toStdString());
    const QString shownPath = QDir::toNativeSeparators(path);
    Message(window, saved ? Text::tr("Saved %1.\n\nIts first lines show what your game needs to add. Then "
                                     "open the trace that it writes here.")
                                .arg(shownPath)
                          : toQt(saved.error().message(shownPath.toStdString())))
        .exec();
}

void showKeys(QWidget* window) {
    QMessageBox(QMessageBox::NoIcon, Text::tr("Keys"), keysTable(), QMessageBox::Ok, window).exec();
}

void showAbout(QWidget* window) {
    QMessageBox::about(window, Text::tr("About Graze"),
                       Text::tr("<b>Graze %1</b><p>A visual 2D collision editor and debugger, under the MIT licence.")
                           .arg(QApplication::applicationVersion()));
}

} // namespace

HelpActions::HelpActions(QWidget* window, const Attention& attention)
    : manual({Text::tr("&Help on this"), {Qt::Key_F1}}, [this] { m_manual.openForFocus(); }),
      contents({Text::tr("&Manual")}, [this] { m_manual.openContents(); }),
      keys({Text::tr("&Keys"), {QKeySequence("Shift+F1")}}, [window] { showKeys(window); }),
      saveJavaScriptRecorder({Text::tr("&JavaScript (Phaser, browser or Node)…")},
                             [window] { saveRecorder(window, "graze_recorder.js"); }),
      saveLuaRecorder({Text::tr("&Lua (LÖVE, bump.lua)…")}, [window] { saveRecorder(window, "graze_recorder.lua"); }),
      savePythonRecorder({Text::tr("&Python (pygame)…")}, [window] { saveRecorder(window, "graze_recorder.py"); }),
      saveGodotRecorder({Text::tr("&GDScript (Godot)…")}, [window] { saveRecorder(window, "graze_recorder.gd"); }),
      about({Text::tr("&About Graze")}, [window] { showAbout(window); }),
      m_manual(*window, attention) {
    about.setMenuRole(QAction::AboutRole);
}

} // namespace graze::ui
