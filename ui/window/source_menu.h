#pragma once

#include "window/editor.h"

class QMenu;

namespace graze::ui {

/// Adds what can be done with a scene's source, and the export to other programs.
void addSourceActions(QMenu& menu, Editor& editor);

/// Takes up a grid of numbers as a stamp. False if `text` is no such grid.
bool pasteGrid(Editor& editor, const std::string& text);

} // namespace graze::ui
