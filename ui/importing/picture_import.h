#pragma once

#include <QString>

class QWidget;

// The ways into the picture dialog.

namespace graze::ui {

class Canvas;
class Document;
class SceneFiles;
class SourceFollower;
class ToolBox;

/// Begins a scene with a PNG or, if a scene `isOpen` that has no source, may add it to that.
void importPicture(const QString& path, Document& document, SceneFiles& files, ToolBox& tools, Canvas& canvas,
                   bool isOpen);

/// For a scene whose source is a PNG.
void changePicture(const Document& document, SourceFollower& source, Canvas& canvas);

/// Opens the clipboard's picture, which gets a file first, since a scene only links to it. Says whether there is one.
bool pastePicture(SceneFiles& files, QWidget* window);

} // namespace graze::ui
