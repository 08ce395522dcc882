#pragma once

#include "importing/role_menu.h"
#include "workbench/imported.h"

#include <QWidget>

class QComboBox;

namespace graze::ui {

class TileSheet;

/// The pictures that a level's tiles are cut from, each tile marked with its role. A click or a drag picks tiles.
class TilesetView : public QWidget {
public:
    explicit TilesetView(RoleSetter set);

    /// Says whether the level has any picture of tiles.
    bool showTiles(const Imported& imported, std::vector<std::string> rules);

private:
    void showImage();
    void offerRolesIn(const Box& corners, int count, QPoint screen);

    RoleSetter m_set;
    Imported m_imported;
    std::vector<std::string> m_rules;
    QComboBox* m_images;
    TileSheet* m_sheet;
};

} // namespace graze::ui
