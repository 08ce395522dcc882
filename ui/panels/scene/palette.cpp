#include "panels/scene/palette.h"

#include "canvas/layers/backdrop.h"
#include "common/theme.h"
#include "document/own_things.h"
#include "document/tile_type_edits.h"
#include "formats/picture/picture_tile.h"
#include "panels/scene/tile_pictures.h"

#include <QEvent>
#include <QListWidget>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QVBoxLayout>

namespace graze::ui {
namespace {

constexpr QSize pictureSize(26, 26);
constexpr QSize itemSize(59, 45);

/// Lets a name that is a little too long use the margins of its item.
class WholeNames final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (option->fontMetrics.horizontalAdvance(option->text) < itemSize.width()) {
            option->textElideMode = Qt::ElideNone;
            option->font.setLetterSpacing(QFont::PercentageSpacing, option->text.size() > 9 ? 92 : 100);
        }
    }
};

/// A grid of pictures with names, as tall as its items need.
class Shelf final : public QListWidget {
public:
    Shelf(const QString& name, const QString& description) {
        setObjectName(name);
        setAccessibleName(description);
        setProperty("holdsThings", true);
        setViewMode(IconMode);
        setMovement(Static);
        setResizeMode(Adjust);
        setIconSize(pictureSize);
        setGridSize(itemSize);
        setUniformItemSizes(true);
        setItemDelegate(new WholeNames(this));
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setFocusPolicy(Qt::TabFocus); // A click must not take the focus from the canvas.
        setAcceptDrops(false);
        QFont small = font();
        small.setPixelSize(10);
        setFont(small);
    }

    void addPicture(const QPixmap& picture, const QString& name, const QString& tip) {
        QIcon icon(picture);
        icon.addPixmap(picture, QIcon::Selected);
        auto* item = new QListWidgetItem(icon, name, this);
        item->setToolTip(plainToolTip(tip));
        item->setSizeHint(itemSize - QSize(1, 1));
        fitHeight();
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        QListWidget::resizeEvent(event);
        fitHeight();
    }

private:
    void fitHeight() {
        const int across = std::max(1, (viewport()->width() - 1) / itemSize.width());
        setFixedHeight((count() + across - 1) / across * itemSize.height() + 2);
    }
};

QPixmap thingPicture(const ReadyMade& thing) {
    Draft draft;
    thing.add(draft, {}, {16, 16});
    const Box extent = draft.scene.extent();
    Box region = extent;
    if (draft.scene.objects.size() == 2 &&
        draft.selection.objects.size() == 1) { // A pair shows the half that is placed.
        const Object& own = draft.scene.objects[draft.selection.objects.front()];
        region =
            extent.size().y > 100 ? Box{{-30, -20}, {30, 40}} : (own.hasMechanics() ? boundsOf(own.shape) : extent);
    }
    return pictureOf(draft.scene, region.joined(Box::at(region.centre()).grown(9)), pictureSize, false);
}

QString effectsOf(const Surface& surface) {
    QStringList effects{surface.solid ? Palette::tr("solid") : Palette::tr("not solid")};
    const auto add = [&](bool has, const QString& text) { effects << (has ? QStringList{text} : QStringList{}); };
    add(surface.oneWay, Palette::tr("only from above"));
    add(surface.deadly, Palette::tr("deadly"));
    add(surface.damage > 0, Palette::tr("%1 damage").arg(surface.damage));
    add(surface.goal, Palette::tr("a goal"));
    add(surface.climbable, Palette::tr("climbable"));
    add(surface.speedFactor != 1, Palette::tr("speed × %1").arg(surface.speedFactor));
    add(surface.friction != 1, Palette::tr("friction %1").arg(surface.friction));
    add(surface.spring.has_value(), Palette::tr("a spring"));
    add(surface.conveyor.has_value(), Palette::tr("a conveyor"));
    add(surface.checkpoint, Palette::tr("a checkpoint"));
    add(!surface.pickup.empty(), Palette::tr("the pickup %1").arg(toQt(surface.pickup)));
    add(surface.crumble.has_value(), Palette::tr("crumbles"));
    add(surface.stomp.has_value(), Palette::tr("can be stomped"));
    return effects.join(", ");
}

/// The built-in slopes and spikes differ only in their direction, which an elided name would lose.
QString shortName(const TileType& type) {
    const QString name = toQt(type.shownName());
    static const QHash<QString, QString> ways{{"br", "◢"}, {"bl", "◣"},   {"tr", "◥"},   {"tl", "◤"},
                                              {"up", "↑"}, {"down", "↓"}, {"left", "←"}, {"right", "→"}};
    const bool turned = (name.startsWith("slope_") || name.startsWith("spike_")) && ways.contains(name.mid(6));
    return turned ? name.left(5) + " " + ways[name.mid(6)] : QString(name).replace('_', ' ');
}

} // namespace

Palette::Palette(Document& document, ToolBox& tools)
    : m_document(document),
      m_tools(tools),
      m_tiles(new Shelf("tiles", tr("Tile types"))),
      m_things(new Shelf("things", tr("Ready-made things"))) {
    auto* shelves = new QWidget;
    shelves->setObjectName("form");
    auto* column = new QVBoxLayout(shelves);
    column->setContentsMargins(4, 4, 0, 0);
    column->setSpacing(6);
    column->addWidget(m_things);
    column->addWidget(m_tiles);
    column->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidget(shelves);
    shelves->setAutoFillBackground(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 2);
    layout->addWidget(scroll);

    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(
            m_tiles, signal, this,
            [this](QListWidgetItem*
                       item) { // A new type refills the list, which must wait until that has finished with the click.
                QTimer::singleShot(0, this, [this, glyph = item->data(Qt::UserRole).toUInt()] { chooseTile(glyph); });
            });
        connect(m_things, signal, this,
                [this](QListWidgetItem* item) { m_tools.chooseThing(m_readyMade[m_things->row(item)]); });
    }
    m_things->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_things, &QWidget::customContextMenuRequested, this, &Palette::offerToRemove);
    connect(&tools, &ToolBox::chosen, this, &Palette::showChoice);
    connect(&document, &Document::sceneChanged, this, [this](const SceneChange& change) {
        if (change.tileTypes) {
            fill();
        }
    });
    fill();
}

/// The empty glyph stands for a new type.
void Palette::chooseTile(Glyph glyph) {
    if (glyph == emptyGlyph) {
        m_document.edit(tr("Add tile type"), [&](Draft& draft) {
            glyph = addTileType(draft.scene, {});
            draft.scene.tileTypes.edit().back().name = "tile_" + toUtf8(glyph);
            draft.selection = {.tileType = glyph};
        });
    }
    const bool again = m_tools.usesGlyph() && m_tools.glyph() == glyph;
    m_tools.chooseGlyph(glyph);
    // A platformer stays selected at first, to show its jumps over what is being painted.
    const std::vector<int>& selected = m_document.selection().objects;
    if (again || selected.size() != 1 ||
        kindOf(m_document.scene().objects[selected.front()].motion) != MotionKind::Platformer) {
        m_document.select({.tileType = glyph});
    }
}

void Palette::addSelection() {
    const Result<QString> name = addOwnThing(m_document.draft());
    if (!name) {
        emit warned(toQt(name.error().cause));
        return;
    }
    fill();
    emit reported(tr("The palette now has \"%1\", in every level").arg(*name));
}

void Palette::offerToRemove(QPoint at) {
    const int row = m_things->row(m_things->itemAt(at));
    if (row < std::ssize(readyMadeThings())) {
        return;
    }
    QMenu menu(this);
    menu.addAction(tr("&Remove from the palette"), this, [this, name = m_readyMade[row].name] {
        removeOwnThing(name);
        fill();
    });
    menu.exec(m_things->viewport()->mapToGlobal(at));
}

void Palette::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        fill();
    }
    QWidget::changeEvent(event);
}

void Palette::setArt(const std::shared_ptr<Art>& art) {
    const bool isFirstArt = m_art == nullptr;
    if (std::exchange(m_art, art) != art) {
        fillTiles();
        showChoice();
        if (isPictureGlyph(m_tiles->item(0)->data(Qt::UserRole).toUInt()) &&
            isFirstArt) { // They are what is wanted now.
            QTimer::singleShot(0, this,
                               [this] { findChild<QScrollArea*>()->verticalScrollBar()->setValue(m_tiles->y()); });
        }
    }
}

void Palette::fillTiles() {
    m_tiles->clear();
    const TilePictures pictures(m_document.scene(), m_art.get());
    QHash<QString, int> uses;
    std::vector<TileType> types = allTileTypes(*m_document.scene().tileTypes);
    std::ranges::stable_partition(types, isPictureGlyph, &TileType::glyph);
    for (const TileType& type : types) {
        const QString name = shortName(type);
        const int count = ++uses[name];
        const QString tip = tr("%1%2: %3")
                                .arg(toQt(type.shownName()),
                                     isPictureGlyph(type.glyph) ? QString() : toQt(" (" + toUtf8(type.glyph) + ")"),
                                     effectsOf(type.surface));
        static_cast<Shelf*>(m_tiles)->addPicture(pictures.of(type, pictureSize),
                                                 count > 1 ? QString("%1 %2").arg(name).arg(count) : name, tip);
        m_tiles->item(m_tiles->count() - 1)->setData(Qt::UserRole, static_cast<uint>(type.glyph));
    }
    static_cast<Shelf*>(m_tiles)->addPicture(icon("add").pixmap(pictureSize, 2), tr("new"),
                                             tr("Add a tile type with a shape of its own"));
}

void Palette::fill() {
    fillTiles();
    m_things->clear();
    m_readyMade = readyMadeThings();
    std::ranges::move(ownThings(), std::back_inserter(m_readyMade));
    for (const ReadyMade& thing : m_readyMade) {
        static_cast<Shelf*>(m_things)->addPicture(thingPicture(thing), thing.name, thing.hint);
    }
    showChoice();
}

void Palette::showChoice() {
    const bool paints = m_tools.usesGlyph();
    for (int row = 0; row < m_tiles->count(); ++row) {
        m_tiles->item(row)->setSelected(paints && m_tiles->item(row)->data(Qt::UserRole).toUInt() == m_tools.glyph());
    }
    if (m_tools.current() != ToolKind::Thing) {
        m_things->clearSelection();
    }
}

} // namespace graze::ui
