#pragma once

#include <QComboBox>

namespace graze::ui {

class Canvas;
class Document;
class Notices;
class SourceFollower;
class ToolBox;

/// The levels of the scene's project or world. Picking one switches the scene to it. With no such levels it hides.
class RoomList : public QComboBox {
public:
    RoomList(Document& document, SourceFollower& source, ToolBox& tools, Canvas& canvas, Notices& notices);

private:
    void showRooms();
    void switchTo(const std::string& level);

    Document& m_document;
    SourceFollower& m_source;
    ToolBox& m_tools;
    Canvas& m_canvas;
    Notices& m_notices;
};

} // namespace graze::ui
