#pragma once

class QWidget;

namespace graze::ui {

class Document;
class Notices;
class SceneFiles;

/// Asks where to and in which format, and writes the scene's collision there.
void exportLevelWithDialog(const Document& document, SceneFiles& files, Notices& notices, QWidget* window);

} // namespace graze::ui
