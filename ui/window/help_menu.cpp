#include "window/actions.h"

#include <QApplication>
#include <QMessageBox>

namespace graze::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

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
        {Text::tr("Run"), Text::tr("F5 plays or pauses, Ctrl+F5 plays from the cursor, Shift+F5 stops, F10 or . steps, "
                                   "a comma steps back, [ and ] set the speed.")},
        {Text::tr("Play"),
         Text::tr("Arrows or WASD move, Space or a click jumps, and the mouse or a finger leads a pointer body.")}};
    QString html = "<table cellspacing=8>";
    for (const auto& [name, keys] : rows) {
        html += QString("<tr><td><b>%1</b></td><td>%2</td></tr>").arg(name, keys);
    }
    return html + "</table>";
}

} // namespace

void fillHelpMenu(QMenu& menu) {
    addAction(menu, {"keys", Text::tr("&Keys"), {Qt::Key_F1}}, [&menu] {
        QMessageBox(QMessageBox::NoIcon, Text::tr("Keys"), keysTable(), QMessageBox::Ok, menu.parentWidget()).exec();
    });
    addAction(menu, {"about", Text::tr("&About Graze")}, [&menu] {
        QMessageBox::about(
            menu.parentWidget(), Text::tr("About Graze"),
            Text::tr("<b>Graze %1</b><p>A visual 2D collision editor and debugger, under the MIT licence.")
                .arg(QApplication::applicationVersion()));
    })->setMenuRole(QAction::AboutRole);
}

} // namespace graze::ui
