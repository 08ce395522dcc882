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
struct Imported;

/// Opens another program's level. If that has no player, the next click places one.
void importWithDialog(const QString& path, Document& document, SceneFiles& files, ToolBox& tools, QWidget* window);

/// Says how to play a level that was just imported or, if it has no player, lets the next click place one.
void offerNextStep(const Imported& imported, ToolBox& tools);

/// Imports the scene's source again with other options.
void changeImport(Document& document, SourceFollower& source, Canvas& canvas);

/// Takes up a grid of numbers as a stamp, or says that `text` is none.
void pasteGrid(const std::string& text, ClipboardActions& clipboard, QWidget* window);

} // namespace graze::ui
