#pragma once

#include "common/glue.h"
#include "model/frame.h"

#include <QCoreApplication>
#include <QMenu>

#include <functional>

namespace graze::ui {

class Canvas;
class Debugger;
class Document;
class Explainer;
class Notices;
struct Actions;

/// The right-click menu of the canvas: questions and breakpoints about what is under the pointer, then the edits.
class CanvasMenu : public QMenu {
    Q_DECLARE_TR_FUNCTIONS(CanvasMenu)

public:
    CanvasMenu(const Document& document, Debugger& debugger, Explainer& explainer, const Canvas& canvas,
               Notices& notices, Actions& actions, QWidget* parent);

    void showAt(QPointF screen);

    /// Where in the world it was last asked for.
    [[nodiscard]] Vec2 place() const { return m_place; }

    // Each is in the menu only where it applies, with a text that names what is there.
    QAction breakOnAny;
    QAction breakOnThis;
    QAction breakOnTile;
    QAction whyThis;

private:
    [[nodiscard]] std::optional<Thing> thingHere() const;
    void offer(QAction& action, const QString& text, const std::function<void()>& act);
    void offerBreak(QAction& action, const QString& text, const std::string& query);
    void offerFor(const Thing& thing);

    const Document& m_document;
    Debugger& m_debugger;
    Explainer& m_explainer;
    const Canvas& m_canvas;
    Notices& m_notices;
    Vec2 m_place;
    QAction* m_separator; ///< Under the offers.
};

} // namespace graze::ui
