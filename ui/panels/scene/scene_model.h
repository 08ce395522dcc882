#pragma once

#include "document/document.h"

#include <QAbstractTableModel>

namespace graze::ui {

/// The layers and then the objects, each in scene order, with their names and their two switches.
class SceneModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { NameColumn, VisibleColumn, LockedColumn, ColumnCount };

    explicit SceneModel(Document& document);

    [[nodiscard]] int layerCount() const { return static_cast<int>(m_scene.layers.size()); }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// Flips the switch at `index`, if it is one.
    void toggle(const QModelIndex& index);

    /// Takes up the document's scene. Its list calls this, before it shows the selection in the new rows.
    void follow(const SceneChange& change);

signals:
    /// Why a new name was refused.
    void complained(const QString& text);

private:
    Document& m_document;
    Scene m_scene; ///< A model may change only between its own signals, so it keeps a copy.
};

} // namespace graze::ui
