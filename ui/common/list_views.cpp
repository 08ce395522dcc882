#include "common/list_views.h"

#include "common/theme.h"

#include <QKeyEvent>
#include <QMenu>
#include <QStyledItemDelegate>

namespace graze::ui {
namespace {

void setUpAsList(QTableView* view, const QString& name) {
    view->setAccessibleName(name);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->horizontalHeader()->hide();
    view->horizontalHeader()->setMinimumSectionSize(16);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(16);
    view->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 6);
}

/// Keeps the columns of a table apart.
class PaddedDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) +
               (index.data().toString().isEmpty() ? QSize(0, 0) : QSize(10, 4));
    }
};

class DeleteKeyFilter final : public QObject {
public:
    DeleteKeyFilter(QWidget& list, QAction* action) : QObject(&list), m_action(action) {
        list.installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        const int key = isKey ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Delete && key != Qt::Key_Backspace) {
            return false;
        }
        if (event->type() == QEvent::KeyPress) {
            m_action->trigger();
        }
        event->accept();
        return true;
    }

private:
    QAction* m_action;
};

} // namespace

QTableView* listTable(QAbstractItemModel* model, const QString& name) {
    auto* view = new QTableView;
    view->setModel(model);
    setUpAsList(view, name);
    return view;
}

QTableWidget* sentenceTable(int columns, int wide, const QString& name) {
    auto* table = new QTableWidget(0, columns);
    setUpAsList(table, name);
    table->setItemDelegate(new PaddedDelegate(table));
    table->setWordWrap(true);
    table->setFocusPolicy(Qt::TabFocus);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->horizontalHeader()->setMinimumSectionSize(0);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->horizontalHeader()->setSectionResizeMode(wide, QHeaderView::Stretch);
    table->verticalHeader()->setMinimumSectionSize(table->fontMetrics().height() + 6);
    table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    return table;
}

QTableWidgetItem* setCell(QTableWidget& table, int row, int column, const QString& text, const QColor& color) {
    auto* item = new QTableWidgetItem(text);
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    if (color.isValid()) {
        item->setForeground(color);
    }
    table.setItem(row, column, item);
    return item;
}

QLabel* listHint() {
    QLabel* hint = plainLabel({}, "muted");
    hint->setMargin(4);
    hint->setWordWrap(true);
    return hint;
}

void layOutList(QWidget& panel, std::initializer_list<QWidget*> parts) {
    auto* layout = new QVBoxLayout(&panel);
    layout->setContentsMargins(6, 4, 4, 4);
    layout->setSpacing(3);
    for (QWidget* part : parts) {
        layout->addWidget(part, part == *std::prev(parts.end()) ? 1 : 0);
    }
    (*std::prev(parts.end()))->setMinimumHeight(24);
}

void setUpAsFilter(QLineEdit& box) {
    box.setPlaceholderText(QObject::tr("Filter by words or a query"));
    box.setAccessibleName(QObject::tr("Filter"));
    box.setClearButtonEnabled(true);
    box.setAcceptDrops(false); // Dropped files are for the window.
}

QLineEdit* filterBox(QSortFilterProxyModel& rows) {
    auto* box = new QLineEdit;
    setUpAsFilter(*box);
    box->setPlaceholderText(box->accessibleName());
    rows.setFilterCaseSensitivity(Qt::CaseInsensitive);
    return box;
}

QAction* panelAction(QWidget& panel, const QString& text, const char* iconName, const std::function<void()>& act) {
    auto* action = new QAction(icon(iconName), text, &panel);
    QObject::connect(action, &QAction::triggered, &panel, act);
    return action;
}

QWidget* toolRow(const QList<QAction*>& withText, const QList<QAction*>& iconsOnly) {
    auto* tools = new QWidget;
    auto* row = new QHBoxLayout(tools);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(2);
    for (QAction* action : withText + iconsOnly) {
        auto* button = new QToolButton;
        button->setPopupMode(action->menu() != nullptr ? QToolButton::InstantPopup : QToolButton::DelayedPopup);
        button->setDefaultAction(action);
        button->setToolButtonStyle(withText.contains(action) ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        button->setIconSize({16, 16});
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
    }
    return tools;
}

void deleteKeyTriggers(QWidget& list, QAction* action) {
    new DeleteKeyFilter(list, action);
}

} // namespace graze::ui
