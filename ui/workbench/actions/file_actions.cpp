#include "workbench/actions/file_actions.h"

#include "canvas/canvas.h"
#include "document/examples.h"
#include "document/object_edits.h"
#include "tools/tool_box.h"
#include "workbench/picture_export.h"
#include "workbench/scene_files.h"

namespace graze::ui {

FileActions::FileActions(SceneFiles& files, ToolBox& tools, Canvas& canvas)
    : newScene({tr("&New"), {QKeySequence::New}},
               [this] {
                   openExample({ui::newScene(),
                                tr("First paint some walls from the palette, and place a jumper or a walker.")});
               }),
      open({tr("&Open…"), {QKeySequence::Open}}, [&files] { files.openWithDialog(); }),
      save({tr("&Save"), {QKeySequence::Save}}, [&files] { files.save(); }),
      saveAs({tr("Save &as…"), {QKeySequence("Ctrl+Shift+S")}}, [&files] { files.saveWithDialog(); }),
      exportPicture({tr("E&xport the canvas as PNG…"), {QKeySequence("Ctrl+E")}},
                    [&files, &canvas] { ui::exportPicture(canvas.picture(), files, canvas.window()); }),
      close({tr("&Close"), {QKeySequence("Ctrl+W")}},
            [this] {
                if (m_files.start(ui::newScene())) {
                    emit closed();
                }
            }),
      quit({tr("&Quit"), {QKeySequence("Ctrl+Q")}}, [&canvas] { canvas.window()->close(); }),
      m_files(files),
      m_tools(tools) {
    quit.setMenuRole(QAction::QuitRole);
}

void FileActions::openExample(const Example& example) {
    if (m_files.start(example.scene)) {
        m_tools.setHint(tr("F5 plays. %1").arg(example.hint));
    }
}

} // namespace graze::ui
