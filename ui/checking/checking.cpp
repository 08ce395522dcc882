#include "checking/checking.h"

#include "checking/linter.h"
#include "checking/solving.h"
#include "common/widgets.h"
#include "panels/problems_panel.h"
#include "panels/query_edit.h"
#include "panels/takes_panel.h"
#include "window/actions.h"
#include "window/canvas_menu.h"
#include "window/run_panels.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace graze::ui {
namespace {

constexpr double placeRadius = 2; // px by which a player may miss the place that was clicked

/// A click just below the surface of a floor means standing on it.
Vec2 surfaced(const Level& level, Vec2 place) {
    constexpr int deepest = 24; // px
    for (int height = 0; height <= deepest; ++height) {
        const Vec2 point = place + upward * height;
        bool inside = false;
        level.forStill(Box::at(point), [&](const Obstacle& obstacle) {
            inside =
                inside || (obstacle.surface->solid && !obstacle.surface->oneWay && contains(obstacle.shape, point));
        });
        if (!inside) {
            return point;
        }
    }
    return place;
}

/// `text` is offered, and is left as it was typed.
std::optional<Query> askForQuery(Editor& editor, QString& text) {
    QDialog dialog(editor.canvas.window());
    dialog.setWindowTitle(Solving::tr("Solve for a query"));
    auto* edit = new QueryEdit(editor.document);
    edit->setObjectName("solveQuery");
    edit->setText(text);
    edit->selectAll();
    QLabel* remark = plainLabel({}, "muted");
    remark->setWordWrap(true);
    remark->setAlignment(Qt::AlignTop);
    remark->setMinimumSize(420, 3 * remark->fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox;
    QPushButton* solve = buttons->addButton(Solving::tr("Solve"), QDialogButtonBox::AcceptRole);
    buttons->addButton(Solving::tr("Cancel"), QDialogButtonBox::RejectRole);
    solve->setDefault(true);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(plainLabel(Solving::tr("Search for inputs that make this match, with no death before:")));
    column->addWidget(edit);
    column->addWidget(remark, 1);
    column->addWidget(buttons);
    const auto judge = [&] {
        const std::string typed = edit->text().toStdString();
        const QString fault = edit->text().isEmpty() ? QString() : remarkOn(typed, editor.document.scene());
        remark->setText(!fault.isEmpty() ? fault
                                         : Solving::tr("\"finding kind=tunnel\" hunts for a way through a wall, and "
                                                       "\"death cause=crush\" for a way to get crushed."));
        solve->setEnabled(parseQuery(typed).has_value());
    };
    judge();
    QObject::connect(edit, &QLineEdit::textChanged, &dialog, judge);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    text = edit->text();
    return parseQuery(text.toStdString()).value();
}

/// Returns the actions, none of which is of use for a trace.
QList<QAction*> addQuestions(QMenu& menu, Editor& editor, Solving& solving, RunPanels& panels) {
    const auto timeJumps = [&] {
        panels.bringUp(panels.takes());
        if (const Take* take = panels.takes().currentTake()) {
            solving.timeJumpsOf(take->name);
        } else {
            emit editor.noticed(Solving::tr("There is no take to time yet. Save a run as one, or solve the level."));
        }
    };
    return {
        addAction(menu,
                  {"solve", Solving::tr("&Solve"), {Qt::Key_F6}, nullptr, Solving::tr("Search for a way to the goal")},
                  [&] { solving.ask({}); }),
        addAction(menu, {"solveQuery", Solving::tr("Solve for a &query…"), {Qt::CTRL | Qt::Key_F6}},
                  [&, text = std::make_shared<QString>("finding kind=tunnel")] {
                      if (std::optional<Query> query = askForQuery(editor, *text)) {
                          solving.ask(Target::of(std::move(*query)));
                      }
                  }),
        addAction(menu,
                  {"showReach",
                   Solving::tr("Show &reach"),
                   {Qt::SHIFT | Qt::Key_F6},
                   nullptr,
                   Solving::tr("Shade everywhere that the player can get to")},
                  [&] { solving.ask({Target::Kind::Everywhere}); }),
        addAction(menu,
                  {"timeJumps",
                   Solving::tr("&Jump timing of the take"),
                   {},
                   nullptr,
                   Solving::tr("How much earlier or later each jump could be pressed")},
                  timeJumps),
    };
}

} // namespace

void addChecking(Editor& editor, QMenu& levelMenu, CanvasMenu& canvasMenu, RunPanels& panels) {
    new Linter(editor, panels.problems());
    Solving& solving = *new Solving(editor, &panels);
    QObject::connect(&solving, &Solving::takeSaved, &panels, [&] { panels.bringUp(panels.takes()); });

    QList<QAction*> questions = addQuestions(levelMenu, editor, solving, panels);
    levelMenu.addSeparator();
    addAction(levelMenu, {"showProblems", Solving::tr("Show &problems")}, [&] { panels.bringUp(panels.problems()); });
    addAction(levelMenu, {"closeAnswer", Solving::tr("&Close the answer")}, [&] { solving.close(); });

    QAction* here = addAction(canvasMenu, {"canGetHere", Solving::tr("Can the player get here?")}, [&] {
        solving.ask({Target::Kind::Place,
                     {},
                     Box::at(surfaced(*editor.document.level(), canvasMenu.place())).grown(placeRadius)});
    });
    canvasMenu.insertAction(canvasMenu.actions().value(1), here); // First below the line that starts the menu.
    questions << here;
    QObject::connect(&editor.traces, &TraceViewer::changed, &panels, [&editor, questions] {
        for (QAction* action : questions) {
            action->setEnabled(!editor.traces.isOpen());
        }
    });
}

} // namespace graze::ui
