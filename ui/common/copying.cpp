#include "common/copying.h"

#include "common/attention.h"
#include "common/text.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>

namespace graze::ui {
namespace {

/// The list that `widget` is, or is the viewport of.
const QAbstractItemView* listOf(const QWidget* widget) {
    const auto* list = qobject_cast<const QAbstractItemView*>(widget);
    list = list == nullptr && widget != nullptr ? qobject_cast<const QAbstractItemView*>(widget->parentWidget()) : list;
    const bool isOwn = list != nullptr && list->model() != nullptr &&
                       qobject_cast<const QHeaderView*>(list) == nullptr && list->window()->windowType() != Qt::Popup;
    return isOwn ? list : nullptr;
}

/// A line for each row, with tabs between its cells.
QString textOfRows(const QAbstractItemView& list, bool selectedOnly) {
    const QAbstractItemModel& model = *list.model();
    QStringList lines;
    const auto addRows = [&](const auto& addBelow, const QModelIndex& parent) -> void {
        for (int row = 0; row < model.rowCount(parent); ++row) {
            QStringList cells;
            const QModelIndex first = model.index(row, 0, parent);
            const bool isWanted = !selectedOnly || list.selectionModel()->isSelected(first);
            for (int column = 0; isWanted && column < model.columnCount(parent); ++column) {
                cells << model.index(row, column, parent).data().toString().trimmed();
            }
            cells.removeAll(QString());
            lines << cells.join('\t');
            if (model.hasChildren(first)) {
                addBelow(addBelow, first);
            }
        }
    };
    addRows(addRows, {});
    lines.removeAll(QString());
    return lines.join('\n');
}

QString plainTextOf(const QLabel& label) {
    return label.selectedText().replace(QChar::Nbsp, ' ').replace(QChar::ParagraphSeparator, '\n').trimmed();
}

void makeSelectable(QLabel& label) {
    if ((label.wordWrap() || label.property("role") == "problem") && label.window()->windowType() != Qt::ToolTip) {
        const Qt::FocusPolicy policy = label.focusPolicy();
        label.setTextInteractionFlags(label.textInteractionFlags() | Qt::TextSelectableByMouse);
        label.setFocusPolicy(policy); // A click must not take the game's keys from the canvas.
    }
}

bool offerCopying(QWidget& widget, QPoint global) {
    const QAbstractItemView* list = listOf(&widget);
    if (list == nullptr || list->contextMenuPolicy() == Qt::CustomContextMenu) {
        return false;
    }
    auto* menu = new QMenu(&widget);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(list->actions());
    addCopyActions(*menu, *list);
    menu->popup(global);
    return true;
}

} // namespace

void addCopyActions(QMenu& menu, const QAbstractItemView& list) {
    const auto copy = [&list](bool selectedOnly) {
        return [&list, selectedOnly] { QApplication::clipboard()->setText(textOfRows(list, selectedOnly)); };
    };
    menu.addSeparator();
    if (list.selectionModel()->hasSelection()) {
        menu.addAction(Text::tr("&Copy the text"), &list, copy(true));
    }
    menu.addAction(Text::tr("Copy &all lines"), &list, copy(false));
}

Copying::Copying(const Attention& attention) : m_attention(attention) {
    qApp->installEventFilter(this);
}

QString Copying::selectedText() const {
    const QWidget* widget = m_attention.widget();
    if (const auto* label = qobject_cast<const QLabel*>(widget)) {
        return plainTextOf(*label);
    }
    const QAbstractItemView* list = listOf(widget);
    return list != nullptr && !list->property("holdsThings").toBool() ? textOfRows(*list, true) : QString();
}

bool Copying::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (!watched->isWidgetType()) {
        return false;
    }
    if (auto* label = type == QEvent::Polish ? qobject_cast<QLabel*>(watched) : nullptr) {
        makeSelectable(*label);
    } else if (type == QEvent::ContextMenu) {
        return offerCopying(*static_cast<QWidget*>(watched), static_cast<QContextMenuEvent*>(event)->globalPos());
    } else if ((type == QEvent::ShortcutOverride || type == QEvent::KeyPress) &&
               static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
        const QString text = selectedText();
        if (!text.isEmpty()) {
            QApplication::clipboard()->setText(text);
            event->accept();
        }
        return !text.isEmpty();
    }
    return false;
}

} // namespace graze::ui
