#pragma once

#include "panels/scene/scene_model.h"

#include <QSortFilterProxyModel>
#include <QWidget>

class QTableView;

namespace graze::ui {

/// The layers and objects, to filter, select, rename, hide and lock.
class SceneList : public QWidget {
    Q_OBJECT

public:
    /// `actions` become its buttons.
    SceneList(Document& document, const QList<QAction*>& actions);

    [[nodiscard]] SceneModel& model() { return m_model; }

signals:
    /// The user picked this object, and may want to see it.
    void picked(int object);

private:
    void showSelection();
    void takeSelection();

    Document& m_document;
    SceneModel m_model;
    QSortFilterProxyModel m_filtered;
    QTableView* m_view;
    bool m_syncing = false; ///< The view's selection is changing, but not by the user's hand.
};

} // namespace graze::ui
