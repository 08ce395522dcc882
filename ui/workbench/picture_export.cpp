#include "workbench/picture_export.h"

#include "common/message.h"
#include "common/text.h"
#include "common/waiting.h"
#include "formats/common/files.h"
#include "workbench/scene_files.h"

#include <QBuffer>
#include <QFileDialog>
#include <QImage>

namespace graze::ui {
namespace {

/// Empty if the user gives up.
QString pickPicturePath(const QString& title, const QString& folder, const QString& name, QWidget* window) {
    const QString suffix = QFileInfo(name).suffix();
    QFileDialog dialog(window, title, folder, Text::tr("%1 images (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.setOption(QFileDialog::DontConfirmOverwrite); // It would offer to replace the art too.
    dialog.selectFile(name);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool mayWritePicture(const QString& path, SceneFiles& files, QWidget* window) {
    const QString name = QFileInfo(path).fileName();
    if (files.source().uses(path)) {
        Message(window, Text::tr("%1 is the level's own art, so it stays as it is. Choose another name.").arg(name))
            .exec();
        return false;
    }
    return !QFileInfo::exists(path) ||
           Message(window, Text::tr("%1 is there already. Replace it?").arg(name), QMessageBox::Yes | QMessageBox::No)
                   .naming(QMessageBox::Yes, Text::tr("&Replace"))
                   .naming(QMessageBox::No, Text::tr("Choose &another name"))
                   .exec() == QMessageBox::Yes;
}

bool writePicture(const QImage& picture, const QString& path, QWidget* window) {
    const QString name = QFileInfo(path).fileName();
    const std::optional<std::string> png = waitFor(Text::tr("Exporting %1").arg(name), [picture](const Progress&) {
        QBuffer bytes;
        picture.save(&bytes, "PNG");
        return bytes.data().toStdString();
    });
    if (!png) {
        return false;
    }
    if (const Result<void> written = writeFileAtomically(toPath(path), *png); !written) {
        const QString cause = toQt(written.error().message(QDir::toNativeSeparators(path).toStdString()));
        Message(window, Text::tr("The picture was not saved.\n\n%1").arg(cause)).exec();
        return false;
    }
    return true;
}

} // namespace

QString askForPicturePath(const QString& title, const QString& stem, const QString& ending, SceneFiles& files,
                          QWidget* window) {
    // A level's art often has the level's own name.
    const QString name = QFileInfo(QString(stem).replace('/', ' ')).completeBaseName() + ending;
    QString path = pickPicturePath(title, files.folder(), name, window);
    while (!path.isEmpty() && !mayWritePicture(path, files, window)) {
        path = pickPicturePath(title, QFileInfo(path).path(), name, window);
    }
    return path;
}

void exportPicture(const QImage& picture, SceneFiles& files, QWidget* window) {
    const QString path =
        askForPicturePath(Text::tr("Export the canvas"), files.displayName(), "-canvas.png", files, window);
    if (!path.isEmpty() && writePicture(picture, path, window)) {
        emit files.reported(Text::tr("Exported %1").arg(QFileInfo(path).fileName()));
    }
}

QString savePastedPicture(const QImage& picture, SceneFiles& files, QWidget* window) {
    const QString path =
        askForPicturePath(Text::tr("Save the pasted picture"), files.displayName(), "-pasted.png", files, window);
    return !path.isEmpty() && writePicture(picture, path, window) ? path : QString();
}

} // namespace graze::ui
