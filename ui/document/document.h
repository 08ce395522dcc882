#pragma once

#include "common/glue.h"
#include "document/shown_names.h"
#include "level/level.h"

#include <QUndoStack>

#include <functional>

namespace graze::ui {

/// One of: some objects; a layer, or a block of its cells; a tile type. An empty selection stands for the world.
struct Selection {
    std::vector<int> objects; ///< In scene order.
    int layer = -1;
    CellRange cells = {}; ///< Of `layer`.
    Glyph tileType = emptyGlyph;

    [[nodiscard]] bool contains(int object) const { return std::ranges::binary_search(objects, object); }
    [[nodiscard]] bool hasCells() const { return !cells.empty(); }
    [[nodiscard]] bool empty() const { return objects.empty() && layer < 0 && tileType == emptyGlyph; }
    friend bool operator==(const Selection& a, const Selection& b) {
        return std::tie(a.objects, a.layer, a.cells.first, a.cells.last, a.tileType) ==
               std::tie(b.objects, b.layer, b.cells.first, b.cells.last, b.tileType);
    }
};

/// A scene with its selection: what an edit changes and undo brings back.
struct Draft {
    Scene scene;
    Selection selection;
};

/// The open scene, its history and its selection. Every change goes through here, and is validated as a file is.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    [[nodiscard]] const Scene& scene() const { return m_level->scene(); }
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return m_level; }
    [[nodiscard]] const Selection& selection() const { return m_selection; }
    [[nodiscard]] Draft draft() const { return {scene(), m_selection}; }
    [[nodiscard]] QUndoStack& history() { return m_history; }

    /// `text` with the ids of imported objects as people read them.
    [[nodiscard]] QString readable(QString text) const;

    /// The layer that is painted on and snapped to, or -1 if there is none.
    [[nodiscard]] int activeLayer() const;

    /// That layer, or a default one, whose cells are the grid.
    [[nodiscard]] Layer gridLayer() const { return activeLayer() >= 0 ? scene().layers[activeLayer()] : Layer{}; }

    /// The scene without what a gesture is previewing, so it is always valid.
    [[nodiscard]] const Scene& settledScene() const { return m_beforeGesture ? m_beforeGesture->scene : scene(); }

    /// Starts over with another scene, and no history.
    void reset(Scene scene);

    /// Shows the level of a trace's frame. From then until the next `reset`, nothing can be edited.
    void showTraceLevel(std::shared_ptr<const Level> level);

    /// Whether the window shows a game's trace, even a live one that has no frame yet.
    [[nodiscard]] bool isTrace() const { return m_isTrace; }

    using Review = std::function<std::optional<Problem>(const Scene& before, Scene& after)>;

    /// Sees every edit before it is recorded, and may add to it or refuse it.
    void setReview(Review review) { m_review = std::move(review); }

    void select(Selection selection);

    /// Makes one undo entry, or joins the last one if both `merge` and have the same name and selection.
    /// A change that would make the scene invalid is not made, and its problem is returned.
    std::optional<Problem> edit(const QString& name, const std::function<void(Draft&)>& change, bool merge = false);

    /// Shows a gesture's result so far. Until it is committed or cancelled it is in no history.
    void preview(Draft draft);
    [[nodiscard]] bool hasGesture() const { return m_beforeGesture.has_value(); }

    /// Makes all since the first `preview` one undo entry, or takes it back if the scene is invalid.
    std::optional<Problem> commitGesture(const QString& name);
    void cancelGesture();

signals:
    // A change of the scene sends these three in this order. No slot may rely on another slot of the same signal.

    /// For state that follows from the scene and that views read, such as the run.
    void levelChanged(const graze::core::SceneChange& change);

    /// For views. By now the run has been redone.
    void sceneChanged(const graze::core::SceneChange& change);

    /// Left out if the selection is the same. `select` sends it alone.
    void selectionChanged();

    void isTraceChanged();

    /// Before and after all the other signals of a `reset`.
    void aboutToReset();
    void wasReset();

    /// Something else, such as an undo, is changing the scene, so the tool must abandon its drag.
    void interrupted();

private:
    class Command;

    void show(Draft draft);
    void announce(const SceneChange& change);
    std::optional<Problem> record(const QString& name, Draft before, Draft after, bool merge);

    std::shared_ptr<const Level> m_level;
    bool m_isTrace = false;
    Selection m_selection;
    std::string m_activeLayer; ///< Its id.
    std::optional<Draft> m_beforeGesture;
    QUndoStack m_history;
    Review m_review;
    mutable std::optional<ShownNames> m_names; ///< Made when it is first needed.
};

} // namespace graze::ui
