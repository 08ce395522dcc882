#pragma once

namespace graze::ui {

class CanvasMenu;
class LevelActions;
class RunPanels;
class Workbench;

/// Makes the linter and the solver, which belong to `panels`, and connects the actions to them.
void addLevelChecks(Workbench& workbench, LevelActions& actions, const CanvasMenu& canvasMenu, RunPanels& panels);

} // namespace graze::ui
