#include "manual/manual.h"

#include "common/attention.h"
#include "common/list_views.h"
#include "manual/manual_page.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScreen>
#include <QShortcut>

namespace graze::ui {
namespace {

QLineEdit* findBoxOf(ManualPage& page) {
    auto* box = new QLineEdit;
    box->setPlaceholderText(Manual::tr("Find in this page (Ctrl+F)"));
    box->setFixedWidth(220);
    QObject::connect(box, &QLineEdit::returnPressed, &page, [box, &page] {
        if (!page.find(box->text())) {
            page.moveCursor(QTextCursor::Start);
            page.find(box->text());
        }
    });
    return box;
}

} // namespace

Manual::Manual(QWidget& window, const Attention& attention) : m_window(window), m_attention(attention) {
    qApp->installEventFilter(this);
}

QDialog* Manual::makeReader(QWidget& parent) {
    auto* reader = new QDialog(&parent, Qt::Window);
    reader->setObjectName("manual");
    reader->setWindowTitle(tr("Graze's manual"));
    auto* page = new ManualPage;
    QAction* back = panelAction(*reader, tr("Back"), "back", [page] { page->backward(); });
    QAction* contents = panelAction(*reader, tr("Contents"), "", [this] { openContents(); });
    contents->setIcon({});
    back->setEnabled(false);
    connect(page, &QTextBrowser::backwardAvailable, back, &QAction::setEnabled);
    QLineEdit* find = findBoxOf(*page);
    new QShortcut(QKeySequence::Find, reader, find, [find] { find->setFocus(Qt::ShortcutFocusReason); });
    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 6, 8, 0);
    top->addWidget(toolRow({back, contents}, {}));
    top->addStretch();
    top->addWidget(find);
    auto* column = new QVBoxLayout(reader);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(page);
    reader->resize(QSize(870, 820).boundedTo(QSize(parent.screen()->availableSize().width(), m_window.height())));
    page->setFocus();
    return reader;
}

void Manual::open(const QString& page) {
    // Under a modal dialog, only that one's own children can be used.
    QWidget* modal = QApplication::activeModalWidget();
    QWidget& parent = modal != nullptr ? *modal : m_window;
    if (m_reader == nullptr || m_reader->parentWidget() != &parent) {
        delete m_reader;
        m_reader = makeReader(parent);
    }
    m_reader->show();
    m_reader->raise();
    m_reader->activateWindow();
    static_cast<ManualPage*>(m_reader->findChild<QTextBrowser*>())->open(page);
}

void Manual::openForFocus() {
    const QWidget* widget = m_attention.widget();
    if (const QWidget* modal = QApplication::activeModalWidget(); modal != nullptr && !modal->isAncestorOf(widget)) {
        widget = modal;
    }
    while (widget != nullptr && !widget->property("manualPage").isValid()) {
        widget = widget->parentWidget();
    }
    widget != nullptr ? open(widget->property("manualPage").toString()) : openContents();
}

bool Manual::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent*>(event)->key() != Qt::Key_F1 ||
        !watched->isWidgetType()) {
        return false;
    }
    if (static_cast<QWidget*>(watched)->window() != m_reader) {
        openForFocus();
    }
    return true;
}

} // namespace graze::ui
