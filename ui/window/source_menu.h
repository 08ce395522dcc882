#pragma once

#include "window/editor.h"

class QMenu;

namespace graze::ui {

/// Adds what can be done with a scene's source, and the export to other programs.
void addSourceActions(QMenu& menu, Editor& editor);

/// Takes up the first layer of `clipping` as a stamp, and adds the tile types that it needs.
void pasteAsStamp(Editor& editor, const Scene& clipping);

/// Takes up a grid of numbers as a stamp. False if `text` is no such grid.
bool pasteGrid(Editor& editor, const std::string& text);

} // namespace graze::ui
