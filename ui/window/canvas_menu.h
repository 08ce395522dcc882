#pragma once

#include "window/editor.h"

#include <QMenu>

namespace graze::ui {

/// The right-click menu of the canvas: questions and breakpoints about what is under the pointer, then the edits.
class CanvasMenu : public QMenu {
    Q_OBJECT

public:
    /// It takes its edits from the menus under `menus`.
    CanvasMenu(Editor& editor, const QObject& menus, QWidget* parent);

    /// Where in the world it was last asked for.
    [[nodiscard]] Vec2 place() const { return m_place; }

private:
    void showAt(QPointF screen);
    [[nodiscard]] std::optional<Thing> thingHere() const;
    void offer(const char* name, const QString& text, const std::function<void()>& act);
    void offerBreak(const char* name, const QString& text, const std::string& query);
    void offerFor(const Thing& thing);

    Editor& m_editor;
    Vec2 m_place;
    QAction* m_edits; ///< The line above them.
    QList<QAction*> m_offers;
};

} // namespace graze::ui
