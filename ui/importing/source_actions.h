#pragma once

#include "common/action.h"
#include "importing/level_export.h"

#include <QCoreApplication>

namespace graze::ui {

class Canvas;
class Document;
class Notices;
class SceneFiles;

/// What can be done with a scene's source, and the export to other programs.
class SourceActions {
    Q_DECLARE_TR_FUNCTIONS(SourceActions)

public:
    SourceActions(Document& document, SceneFiles& files, Notices& notices, Canvas& canvas);

private:
    LevelExport m_export;

public:
    Action exportLevel;
    Action exportAgain;
    Action importSettings;
    Action importAgain;
    Action revert;
    Action detach;
};

} // namespace graze::ui
