#pragma once

#include <QString>

class QImage;
class QWidget;

namespace graze::ui {

class SceneFiles;

/// Asks where to, and writes the picture as PNG, but never over the level's own art.
void exportPicture(const QImage& picture, SceneFiles& files, QWidget* window);

/// The same for one from the clipboard. Gives the path, or nothing if it was not written.
[[nodiscard]] QString savePastedPicture(const QImage& picture, SceneFiles& files, QWidget* window);

} // namespace graze::ui
