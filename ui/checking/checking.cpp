#include "checking/checking.h"

namespace graze::ui {

void addChecking(Editor& /*editor*/, QMenu& /*levelMenu*/, CanvasMenu& /*canvasMenu*/, RunPanels& /*panels*/) {}

} // namespace graze::ui
