#include "window/welcome_page.h"

#include "canvas/layers/backdrop.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "workbench/recent_files.h"

#include <QDir>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

namespace graze::ui {
namespace {

constexpr int widestPage = 1180;

/// An example's picture, name and hint, as one button.
class Card final : public QPushButton {
public:
    explicit Card(Example example) : m_example(std::move(example)) {
        setObjectName(toQt(m_example.scene.name));
        setAccessibleName(objectName());
        setAccessibleDescription(m_example.hint);
        setCursor(Qt::PointingHandCursor);
        setAutoDefault(true); // Enter presses it.
        setMinimumSize(140, 176);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        constexpr int margin = 10;
        constexpr int pictureHeight = 100;
        QPushButton::paintEvent(event);
        QPainter painter(this);
        const QRect picture(margin, margin, width() - 2 * margin, pictureHeight);
        Box region = m_example.scene.extent();
        region.max.x =
            std::min(region.max.x, region.min.x + 3 * region.size().y); // A long level shows its first screens.
        painter.drawPixmap(picture, pictureOf(m_example.scene, region, picture.size(), true));
        const QRect words = rect().adjusted(margin + 2, picture.bottom() + margin, -margin, -margin / 2);
        painter.setPen(Theme::current().muted);
        painter.drawText(words.adjusted(0, fontMetrics().height() + 6, 0, 0), Qt::TextWordWrap, m_example.hint);
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(Theme::current().text);
        painter.drawText(words, Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(objectName(), Qt::ElideRight, words.width()));
    }

private:
    Example m_example;
};

} // namespace

WelcomePage::WelcomePage() : m_recentHeading(plainLabel(tr("Recent files"), "heading")), m_recent(new QListWidget) {
    setObjectName("welcome");
    setAttribute(Qt::WA_StyledBackground);
    m_recent->setObjectName("recent");
    m_recent->setIconSize({16, 16});
    m_recent->setAccessibleName(m_recentHeading->text());
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setMaximumHeight(160);
    m_recent->setMinimumHeight(40);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(m_recent, signal, this, [this](QListWidgetItem* item) {
            if (isVisible()) { // A style may send both signals for one click.
                emit fileChosen(item->data(Qt::UserRole).toString());
            }
        });
    }

    auto* page = new QWidget;
    page->setMaximumWidth(widestPage);
    auto* column = new QVBoxLayout(page);
    column->setSpacing(10);
    column->addStretch(2);
    column->addLayout(makeHeader());

    column->addWidget(plainLabel(tr("Examples"), "heading"));
    column->addLayout(makeCards());
    column->addWidget(m_recentHeading);
    column->addWidget(m_recent);
    column->addStretch(3);
    auto* centred = new QHBoxLayout(this);
    centred->setContentsMargins(24, 8, 24, 8);
    centred->addWidget(page);
}

QLayout* WelcomePage::makeHeader() {
    auto* logo = new QLabel;
    logo->setPixmap(icon("graze").pixmap(QSize(56, 56), 2));
    QLabel* name = plainLabel(tr("Graze"));
    name->setStyleSheet("font-size: 26px; font-weight: bold");
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(name);
    words->addWidget(plainLabel(tr("Draw a level, play it, stop on a collision, and see why it happened."), "muted"));
    auto* header = new QHBoxLayout;
    header->setSpacing(12);
    header->addWidget(logo);
    header->addLayout(words, 1);
    const auto addButton = [&](const char* iconName, const QString& text, void (WelcomePage::*signal)()) {
        auto* button = new QPushButton(icon(iconName), " " + text);
        button->setObjectName(iconName);
        button->setProperty("role", "action");
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, this, signal);
        header->addWidget(button);
    };
    addButton("add", tr("New scene"), &WelcomePage::newWanted);
    addButton("open", tr("Open…"), &WelcomePage::openWanted);
    return header;
}

QLayout* WelcomePage::makeCards() {
    constexpr int across = 5;
    auto* cards = new QGridLayout;
    cards->setSpacing(12);
    for (const Example& example : examples()) {
        auto* card = new Card(example);
        connect(card, &QPushButton::clicked, this, [this, example] { emit exampleChosen(example); });
        cards->addWidget(card, cards->count() / across, cards->count() % across);
    }
    auto* trace = new Card(traceExample());
    connect(trace, &QPushButton::clicked, this, &WelcomePage::exampleTraceWanted);
    cards->addWidget(trace, cards->count() / across, cards->count() % across);
    return cards;
}

void WelcomePage::showEvent(QShowEvent* event) {
    m_recent->clear();
    for (const QString& path : recentFiles()) {
        const QFileInfo file(path);
        auto* item = new QListWidgetItem(
            icon("open"), tr("%1     in %2").arg(file.fileName(), QDir::toNativeSeparators(file.path())), m_recent);
        item->setData(Qt::UserRole, path);
    }
    m_recentHeading->setVisible(m_recent->count() > 0);
    m_recent->setVisible(m_recent->count() > 0);
    QWidget::showEvent(event);
}

} // namespace graze::ui
