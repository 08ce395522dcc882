#pragma once

#include <QString>

#include <string>

class QWidget;

// The three ways into the import dialog.

namespace graze::ui {

class Canvas;
class ClipboardActions;
class Document;
class SceneFiles;
class SourceFollower;
class ToolBox;

/// Opens another program's level. If that has no player, the next click places one.
void importWithDialog(const QString& path, Document& document, SceneFiles& files, ToolBox& tools, QWidget* window);

/// Imports the scene's source again with other options.
void changeImport(Document& document, SourceFollower& source, Canvas& canvas);

/// Takes up a grid of numbers as a stamp, or says that `text` is none.
void pasteGrid(const std::string& text, ClipboardActions& clipboard, QWidget* window);

} // namespace graze::ui
