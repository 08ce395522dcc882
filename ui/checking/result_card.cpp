#include "checking/result_card.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QAbstractScrollArea>
#include <QBoxLayout>
#include <QEvent>
#include <QToolButton>

#include <array>

namespace graze::ui {
namespace {

constexpr int widest = 460; // px, unless its buttons need more
constexpr int margin = 12;  // px from the canvas's edges, which is room for its scroll bars

QToolButton* textButton(const char* name, const QString& text) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setFocusPolicy(Qt::TabFocus); // A click must not take the focus from the canvas.
    return button;
}

} // namespace

ResultCard::ResultCard(QAbstractScrollArea& canvas, std::function<double(const QRectF&)> hiddenBy)
    : QFrame(&canvas),
      m_hiddenBy(std::move(hiddenBy)),
      m_headline(plainLabel({}, "title")),
      m_detail(plainLabel({}, "muted")),
      m_assumptions(plainLabel({}, "muted")),
      m_buttons(new QHBoxLayout) {
    setObjectName("resultCard");
    setAttribute(Qt::WA_NoMousePropagation);
    setProperty("manualPage", "checking.md#solving");
    setCursor(Qt::ArrowCursor);
    m_headline->setObjectName("verdict");
    m_detail->setObjectName("verdictDetail");
    m_assumptions->setObjectName("assumptions");
    for (QLabel* label : {m_headline, m_detail, m_assumptions}) {
        label->setWordWrap(true);
    }
    QToolButton* close = textButton("closeResult", QString(QChar(0xd7)));
    close->setToolTip(tr("Close, and stop checking after each edit"));
    close->setAccessibleName(tr("Close"));
    connect(close, &QToolButton::clicked, this, &ResultCard::closed);

    auto* top = new QHBoxLayout;
    top->addWidget(m_headline, 1);
    top->addWidget(close, 0, Qt::AlignTop);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 6, 8);
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(m_detail);
    column->addLayout(m_buttons);
    column->addWidget(m_assumptions);
    canvas.installEventFilter(this);
    canvas.viewport()->installEventFilter(this);
    hide();
}

void ResultCard::present(const Content& content) {
    m_tone = content.tone;
    m_headline->setText(m_wording(content.headline));
    m_detail->setText(m_wording(content.detail));
    m_detail->setVisible(!content.detail.isEmpty());
    m_assumptions->setText(m_wording(content.assumptions.join('\n')));
    m_assumptions->hide();
    while (const QLayoutItem* item = m_buttons->takeAt(0)) {
        if (QWidget* old = item->widget()) { // It may be the one that was just clicked.
            old->hide();
            old->deleteLater();
        }
        delete item;
    }
    const auto add = [&](const char* name, const QString& text) {
        QToolButton* button = textButton(name, text);
        button->setProperty("role", "action");
        m_buttons->addWidget(button);
        button->show();
        return button;
    };
    for (const Button& button : content.buttons) {
        connect(add(button.name, button.text), &QToolButton::clicked, this, button.act);
    }
    if (!content.assumptions.isEmpty()) {
        QToolButton* fold = add("showAssumptions", tr("Assumptions"));
        fold->setCheckable(true);
        connect(fold, &QToolButton::toggled, this, [this](bool open) {
            m_assumptions->setVisible(open);
            place();
        });
    }
    m_buttons->addStretch();
    applyStyle();
    m_open = true;
    place();
}

void ResultCard::dismiss() {
    m_open = false;
    hide();
}

void ResultCard::follow(bool playing) {
    m_playing = playing;
    place();
}

void ResultCard::applyStyle() {
    const Theme& theme = Theme::current();
    const QColor stripe = std::array{theme.muted, legible(passGreen), theme.warning}[static_cast<std::size_t>(m_tone)];
    setStyleSheet(
        QString("#resultCard { background: %1; border: 1px solid %2; border-left: 4px solid %3; border-radius: 4px; }"
                "QToolButton[role=action] { border-color: %2; padding: 3px 6px; }"
                "QToolButton[role=action]:focus { border-color: %4; }")
            .arg(theme.panel.name(), theme.line.name(), stripe.name(), theme.accent.name()));
}

bool ResultCard::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    } else if (event->type() == QEvent::PaletteChange) {
        QMetaObject::invokeMethod(this, &ResultCard::applyStyle,
                                  Qt::QueuedConnection); // Once the theme is all in place.
    }
    return QFrame::eventFilter(watched, event);
}

void ResultCard::place() {
    setVisible(m_open && !m_playing);
    if (isHidden()) {
        return;
    }
    const QSize room = static_cast<QAbstractScrollArea*>(parentWidget())->viewport()->size();
    layout()->invalidate();
    m_buttons->invalidate();
    const int width = std::min(std::max(widest, m_buttons->sizeHint().width() + 3 * margin), room.width() - 2 * margin);
    const QSize size(width, layout()->totalHeightForWidth(width));
    const int top = margin + fontMetrics().height() + 16; // Under the banner.
    const int right = room.width() - size.width() - margin;
    const int bottom = std::max(top, room.height() - size.height() - margin);
    const std::array corners{QPoint(right, top), QPoint(margin, top), QPoint(right, bottom), QPoint(margin, bottom)};
    setGeometry({std::ranges::min(corners, {}, [&](QPoint corner) { return m_hiddenBy(QRectF(corner, size)); }), size});
}

} // namespace graze::ui
