#include "panels/scene/scene_model.h"

#include "common/theme.h"
#include "document/object_edits.h"
#include "model/keywords.h"

#include <QFont>

namespace graze::ui {
namespace {

struct Line {
    const std::string& id;
    bool visible;
    bool locked;
    std::string_view kind;
};

Line lineOf(const Scene& scene, int row) {
    if (row < std::ssize(scene.layers)) {
        const Layer& layer = scene.layers[row];
        return {layer.id, layer.visible, layer.locked, "layer"};
    }
    const Object& object = scene.objects[row - static_cast<int>(scene.layers.size())];
    return {object.id, object.visible, object.locked, keyword(object.shape.kind)};
}

} // namespace

SceneModel::SceneModel(Document& document) : m_document(document), m_scene(document.scene()) {}

void SceneModel::follow(const SceneChange& change) {
    if (change.order) {
        beginResetModel();
    }
    m_scene = m_document.scene();
    if (change.order) {
        endResetModel();
    }
}

int SceneModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : layerCount() + m_scene.objects.size();
}

int SceneModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant SceneModel::data(const QModelIndex& index, int role) const {
    const Line line = lineOf(m_scene, index.row());
    if (index.column() == VisibleColumn) {
        const QVariant tip = role == Qt::ToolTipRole ? (line.visible ? tr("Hide") : tr("Show")) : QVariant();
        return role == Qt::DecorationRole ? icon(line.visible ? "eye" : "eye-shut") : tip;
    }
    if (index.column() == LockedColumn) {
        const QVariant tip = role == Qt::ToolTipRole ? (line.locked ? tr("Unlock") : tr("Lock")) : QVariant();
        return role == Qt::DecorationRole ? icon(line.locked ? "lock" : "unlock") : tip;
    }
    switch (role) {
    case Qt::DisplayRole: return m_document.readable(toQt(line.id));
    case Qt::ToolTipRole: return plainToolTip(toQt(line.id));
    case Qt::EditRole: return toQt(line.id);
    case Qt::DecorationRole: return icon(toQt(line.kind));
    case Qt::ForegroundRole: return line.visible ? QVariant() : Theme::current().muted;
    case Qt::FontRole: {
        QFont font;
        font.setBold(layerCount() > 1 && index.row() == m_document.activeLayer());
        return font;
    }
    default: return {};
    }
}

Qt::ItemFlags SceneModel::flags(const QModelIndex& index) const {
    const Qt::ItemFlags plain = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    return index.column() == NameColumn ? plain | Qt::ItemIsEditable : plain;
}

bool SceneModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const auto change = [this, from = lineOf(m_scene, index.row()).id, to = value.toString().trimmed().toStdString()] {
        if (const auto problem = m_document.edit(tr("Rename"), [&](Draft& draft) { rename(draft.scene, from, to); })) {
            emit complained(toQt(problem->cause));
        }
    };
    // A new name resets the model, which must wait until the view has closed its editor.
    QMetaObject::invokeMethod(this, change, Qt::QueuedConnection);
    return true;
}

void SceneModel::toggle(const QModelIndex& index) {
    if (index.column() == NameColumn) {
        return;
    }
    const bool visibility = index.column() == VisibleColumn;
    const auto flip = [&](auto& thing) {
        bool& flag = visibility ? thing.visible : thing.locked;
        flag = !flag;
    };
    m_document.edit(visibility ? tr("Show or hide") : tr("Lock or unlock"), [&](Draft& draft) {
        if (index.row() < layerCount()) {
            flip(draft.scene.layers[index.row()]);
        } else {
            flip(draft.scene.objects.edit(index.row() - layerCount()));
        }
    });
}

} // namespace graze::ui
