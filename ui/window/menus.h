#pragma once

class QMenu;
class QMenuBar;
class QString;
class QToolBar;

namespace graze::ui {

class Beeper;
class SceneFiles;
struct Actions;

/// Lays the actions out in the menu bar, which owns the menus. Those that other parts use are named here.
class Menus {
public:
    /// `files` opens the recent files, and `beeper` takes the volume.
    Menus(QMenuBar& bar, Actions& actions, SceneFiles& files, Beeper& beeper);

    /// With no scene on show, only the File and Help menus and the themes are offered.
    void setSceneShown(bool shown) const;

    /// Why the others are not.
    [[nodiscard]] static QString noLevel();

    QMenu& file;
    QMenu& edit;
    QMenu& view;
    QMenu& tools;
    QMenu& run;
    QMenu& debug;
    QMenu& level;
    QMenu& help;

    QMenu& overlays;
    QMenu& themes;
    QMenu& panels; ///< For the workspace to fill.
    QMenu& snapping;
    QMenu& speed;
    QMenu& volume;
    QMenu& breaks; ///< Only on the tool bar.
    QMenu& method;
};

/// Repeats the most used actions and menus.
void fillToolBar(QToolBar& bar, Actions& actions, const Menus& menus);

} // namespace graze::ui
