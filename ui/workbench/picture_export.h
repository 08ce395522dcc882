#pragma once

#include <QString>

class QImage;
class QWidget;

namespace graze::ui {

class SceneFiles;

/// Offers the name `stem` with that `ending` for its extension, and refuses the level's own art. Empty if the user
/// gives up.
[[nodiscard]] QString askForPicturePath(const QString& title, const QString& stem, const QString& ending,
                                        SceneFiles& files, QWidget* window);

/// Asks where to, and writes the picture as PNG, but never over the level's own art.
void exportPicture(const QImage& picture, SceneFiles& files, QWidget* window);

/// The same for one from the clipboard. Gives the path, or nothing if it was not written.
[[nodiscard]] QString savePastedPicture(const QImage& picture, SceneFiles& files, QWidget* window);

} // namespace graze::ui
