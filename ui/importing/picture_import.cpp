#include "importing/picture_import.h"

#include "canvas/canvas.h"
#include "common/message.h"
#include "common/text.h"
#include "formats/common/files.h"
#include "formats/import/merge.h"
#include "importing/picture_dialog.h"
#include "tools/tool_box.h"
#include "workbench/picture_export.h"
#include "workbench/scene_files.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QUrl>

namespace graze::ui {
namespace {

/// Says whether the picture is the scene's source now.
bool mergePicture(const Scene& scene, const SourceLink& link, Imported picture, SourceFollower& source,
                  QWidget* window) {
    Result<LoadedScene> merged = mergeImport(scene, link, picture.loaded);
    if (!merged) {
        Message(window, Text::tr("The picture was not imported.\n\n%1").arg(toQt(merged.error().message()))).exec();
        return false;
    }
    picture.loaded = std::move(*merged);
    source.replace(Text::tr("Import a picture"), std::move(picture));
    return true;
}

void offerPainting(const SourceMap& map, Document& document, ToolBox& tools) {
    if (map.paintable.empty()) {
        tools.setHint(Text::tr("Save the picture in its own editor, and it changes here too. Ctrl+I has its sliders."));
        return;
    }
    const std::vector<Layer>& layers = document.scene().layers;
    if (const auto grid = std::ranges::find(layers, map.cellSize, &Layer::cellSize); grid != layers.end()) {
        document.select({.layer = static_cast<int>(grid - layers.begin())});
    }
    tools.chooseGlyph(map.paintable.front().glyph);
    tools.setHint(Text::tr("Pick a tile in the palette, and drag to paint with it."));
}

} // namespace

void importPicture(const QString& path, Document& document, SceneFiles& files, ToolBox& tools, Canvas& canvas,
                   bool isOpen) {
    document.cancelGesture();
    QWidget* window = canvas.window();
    Scene scene = document.scene();
    const bool mayAdd = isOpen && !document.isTrace() && scene.source.text.empty();
    PictureDialog dialog(window, path, {}, mayAdd ? PictureDialog::Purpose::OpenOrAdd : PictureDialog::Purpose::Open);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const Imported& picture = dialog.picture();
    const SourceMap& map = picture.loaded.report->map;
    scene.sourceFolder = picture.loaded.scene.sourceFolder;
    if (dialog.isForThisScene()
            ? !mergePicture(scene, linkOf(picture.loaded.scene).value(), picture, files.source(), window)
            : !files.startImported(picture, path)) {
        return;
    }
    if (map.isTileset && document.scene().extent().empty()) {
        constexpr double tileOnScreen = 32; // px
        canvas.lookAt(map.cellSize * 10, tileOnScreen / map.cellSize.x);
    } else {
        canvas.fit();
    }
    offerPainting(map, document, tools);
}

void changePicture(const Document& document, SourceFollower& source, Canvas& canvas) {
    SourceLink link = source.link().value();
    PictureDialog dialog(canvas.window(), toQt(pathText(sourcePathOf(document.scene(), link))), link.options,
                         PictureDialog::Purpose::Change);
    if (dialog.exec() == QDialog::Accepted) {
        link.options = linkOf(dialog.picture().loaded.scene).value().options;
        mergePicture(document.scene(), link, dialog.picture(), source, canvas.window());
    }
}

bool pastePicture(SceneFiles& files, QWidget* window) {
    const QMimeData* clipboard = QGuiApplication::clipboard()->mimeData();
    if (clipboard == nullptr) {
        return false;
    }
    QString path = clipboard->urls().value(0).toLocalFile();
    if (!hasExtension(toPath(path), ".png")) {
        // A spreadsheet offers its cells as a picture too.
        if (!clipboard->hasImage() || clipboard->text().contains('\t')) {
            return false;
        }
        path = savePastedPicture(QGuiApplication::clipboard()->image(), files, window);
    }
    if (!path.isEmpty()) {
        files.open(path);
    }
    return true;
}

} // namespace graze::ui
