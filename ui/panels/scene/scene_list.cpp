#include "panels/scene/scene_list.h"

#include "common/list_views.h"

#include <QScopedValueRollback>
#include <QToolButton>
#include <QVBoxLayout>

namespace graze::ui {

SceneList::SceneList(Document& document, const QList<QAction*>& actions) : m_document(document), m_model(document) {
    m_filtered.setSourceModel(&m_model);
    m_view = listTable(&m_filtered, tr("Layers and objects"));
    m_view->setObjectName("sceneList");
    m_view->setProperty("holdsThings", true);
    m_view->setTextElideMode(Qt::ElideMiddle); // A path's end tells it from its neighbours.
    m_view->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    m_view->horizontalHeader()->setDefaultSectionSize(24);
    m_view->horizontalHeader()->setSectionResizeMode(SceneModel::NameColumn, QHeaderView::Stretch);

    QLineEdit* filter = filterBox(m_filtered);
    auto* top = new QHBoxLayout;
    top->setSpacing(0);
    top->addWidget(filter);
    top->addSpacing(4);
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        top->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 4);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addWidget(m_view);

    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        const QScopedValueRollback syncing(m_syncing, true);
        m_filtered.setFilterFixedString(text);
        showSelection();
    });
    connect(&document, &Document::wasReset, filter, &QLineEdit::clear);
    connect(m_view, &QTableView::clicked, this,
            [this](const QModelIndex& index) { m_model.toggle(m_filtered.mapToSource(index)); });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &SceneList::takeSelection);
    connect(&document, &Document::selectionChanged, this, &SceneList::showSelection);
    connect(&document, &Document::sceneChanged, this, [this](const SceneChange& change) {
        m_model.follow(change);
        if (change.order) {
            showSelection();
        }
        m_view->viewport()->update();
    });
}

void SceneList::showSelection() {
    const QScopedValueRollback syncing(m_syncing, true);
    const Selection& selection = m_document.selection();
    QItemSelection shown;
    const auto add = [&](int row) {
        const QModelIndex index = m_filtered.mapFromSource(m_model.index(row, 0));
        if (index.isValid() && !shown.empty() && shown.back().bottom() + 1 == index.row()) {
            shown.back() = {shown.back().topLeft(), index};
        } else if (index.isValid()) {
            shown.select(index, index);
        }
    };
    if (selection.layer >= 0) {
        add(selection.layer);
    }
    for (const int object : selection.objects) {
        add(m_model.layerCount() + object);
    }
    QItemSelectionModel& own = *m_view->selectionModel();
    own.select(shown, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    if (!shown.empty() && !own.isSelected(own.currentIndex())) {
        own.setCurrentIndex(shown.front().topLeft(), QItemSelectionModel::NoUpdate);
        m_view->scrollTo(own.currentIndex());
    }
    m_view->viewport()->update();
}

void SceneList::takeSelection() {
    if (m_syncing) {
        return;
    }
    Selection selection;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection()) {
        for (int shown = range.top(); shown <= range.bottom(); ++shown) {
            const int row = m_filtered.mapToSource(m_filtered.index(shown, 0)).row();
            if (row < m_model.layerCount()) {
                selection.layer = row;
            } else {
                selection.objects.push_back(row - m_model.layerCount());
            }
        }
    }
    selection.layer = selection.objects.empty() ? selection.layer : -1;
    m_document.select(selection);
    if (selection.objects.size() == 1) {
        emit picked(selection.objects.front());
    }
}

} // namespace graze::ui
