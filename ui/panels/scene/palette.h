#pragma once

#include "tools/tool_box.h"

#include <QWidget>

class QListWidget;

namespace graze::ui {

class Art;

/// The tile types to paint with, and the ready-made things to place.
class Palette : public QWidget {
    Q_OBJECT

public:
    Palette(Document& document, ToolBox& tools);

    /// Imported tile types are shown with their art. Null for none.
    void setArt(const std::shared_ptr<Art>& art);

    /// Adds what is selected to the things.
    void addSelection();

signals:
    void reported(const QString& text);
    void warned(const QString& text);

protected:
    void changeEvent(QEvent* event) override;

private:
    void chooseTile(Glyph glyph);
    void offerToRemove(QPoint at);
    void fill();
    void fillTiles();
    void showChoice();

    Document& m_document;
    ToolBox& m_tools;
    std::vector<ReadyMade> m_readyMade;
    std::shared_ptr<Art> m_art;
    QListWidget* m_tiles;
    QListWidget* m_things;
};

} // namespace graze::ui
