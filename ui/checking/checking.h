#pragma once

#include "window/editor.h"

class QMenu;

namespace graze::ui {

class CanvasMenu;
class RunPanels;

/// Gives the window its lint, solver and reach. What it makes belongs to `panels`, which goes before the editor.
void addChecking(Editor& editor, QMenu& levelMenu, CanvasMenu& canvasMenu, RunPanels& panels);

} // namespace graze::ui
