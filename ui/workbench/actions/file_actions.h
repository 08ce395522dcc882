#pragma once

#include "common/action.h"

namespace graze::ui {

class Canvas;
class SceneFiles;
class ToolBox;
struct Example;

/// Starting, opening, saving and closing a scene.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(SceneFiles& files, ToolBox& tools, Canvas& canvas);

    /// With its hint over it.
    void openExample(const Example& example);

    Action newScene;
    Action open;
    Action save;
    Action saveAs;
    Action exportPicture;
    Action close;
    Action quit;

signals:
    /// The scene was closed, so there is nothing to show.
    void closed();

private:
    SceneFiles& m_files;
    ToolBox& m_tools;
};

} // namespace graze::ui
