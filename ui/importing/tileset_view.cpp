#include "importing/tileset_view.h"

#include "common/text.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "formats/common/files.h"

#include <QComboBox>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>
#include <QVBoxLayout>

#include <set>

namespace graze::ui {

/// One picture, as wide as the widget.
class TileSheet final : public QWidget {
public:
    struct Tile {
        QRectF part; ///< px of the picture
        Role role = Role::None;
    };

    /// Gets the box round the top left corners of the tiles that were picked, their number, and the pointer's place.
    using Pick = std::function<void(const Box& corners, int count, QPoint screen)>;

    explicit TileSheet(Pick pick) : m_pick(std::move(pick)) {
        setObjectName("tileSheet");
        setCursor(Qt::CrossCursor);
    }

    void showTiles(QImage image, std::vector<Tile> tiles) {
        m_image = std::move(image);
        m_tiles = std::move(tiles);
        m_drag.reset();
        fitHeight();
        update();
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { fitHeight(); }

    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.scale(scale(), scale());
        painter.fillRect(m_image.rect(), theme.canvas);
        painter.setOpacity(0.25); // For the tiles that the level does not use.
        painter.drawImage(0, 0, m_image);
        painter.setOpacity(1);
        for (const Tile& tile : m_tiles) {
            painter.drawImage(tile.part, m_image, tile.part);
        }
        for (const Tile& tile : m_tiles) {
            const bool isPicked = m_drag && dragged().intersects(tile.part);
            const QColor color = isPicked ? theme.accent : colorOf(tile.role);
            QPen pen(color, 2);
            pen.setCosmetic(true);
            painter.setPen(pen);
            painter.setBrush(color.alpha() > 0 ? withAlpha(color, 110) : color);
            painter.drawRect(tile.part.adjusted(1 / scale(), 1 / scale(), -1 / scale(), -1 / scale()));
        }
        if (m_drag) {
            painter.setPen(QPen(theme.accent, 0, Qt::DashLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(dragged());
        }
    }

    void mousePressEvent(QMouseEvent* event) override {
        m_drag = QLineF(event->position() / scale(), event->position() / scale());
        update();
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (m_drag) {
            m_drag->setP2(event->position() / scale());
            update();
        }
    }

    void mouseReleaseEvent(QMouseEvent* event) override {
        mouseMoveEvent(event);
        Box corners;
        std::set<std::pair<double, double>> places;
        for (const Tile& tile : m_tiles) {
            if (m_drag && dragged().intersects(tile.part)) {
                corners = corners.joined(Box::at(toVec(tile.part.topLeft())));
                places.emplace(tile.part.x(), tile.part.y());
            }
        }
        m_pick(corners, static_cast<int>(places.size()), event->globalPosition().toPoint());
    }

private:
    [[nodiscard]] double scale() const { return std::min(1.0 * width() / std::max(m_image.width(), 1), 4.0); }
    [[nodiscard]] QRectF dragged() const {
        return QRectF(m_drag.value().p1(), m_drag.value().p2()).normalized().adjusted(0, 0, 0.01, 0.01);
    }
    void fitHeight() { setFixedHeight(static_cast<int>(std::min(m_image.height() * scale() + 1, 30'000.0))); }

    Pick m_pick;
    QImage m_image;
    std::vector<Tile> m_tiles;
    std::optional<QLineF> m_drag; ///< px of the picture
};

TilesetView::TilesetView(RoleSetter set)
    : m_set(std::move(set)),
      m_images(new QComboBox),
      m_sheet(new TileSheet(std::bind_front(&TilesetView::offerRolesIn, this))) {
    m_images->setAccessibleName(Text::tr("Tileset"));
    m_images->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Or its coming would change the picture's height.
    scroll->setWidget(m_sheet);
    QLabel* hint = plainLabel(
        Text::tr("Click a tile, or drag over many, to give them a role. Pale ones are not in the level."), "muted");
    hint->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 0);
    column->addWidget(m_images);
    column->addWidget(scroll, 1);
    column->addWidget(hint);
    connect(m_images, &QComboBox::activated, this, &TilesetView::showImage);
}

bool TilesetView::showTiles(const Imported& imported, std::vector<std::string> rules) {
    m_imported = {.loaded = {.report = imported.loaded.report}, .art = imported.art, .tileRoles = imported.tileRoles};
    m_rules = std::move(rules);
    const SourceMap& map = imported.loaded.report->map;
    std::set<int> images;
    for (std::size_t i = 0; i < map.tiles.size(); ++i) {
        if (const int image = map.tiles[i].picture.image;
            image >= 0 && imported.tileRoles[i] && !imported.art->image(image).isNull()) {
            images.insert(image);
        }
    }
    const QString current = m_images->currentText();
    m_images->clear();
    for (const int image : images) {
        m_images->addItem(toQt(pathText(map.images[static_cast<std::size_t>(image)].path.filename())), image);
    }
    m_images->setCurrentIndex(std::max(m_images->findText(current), 0));
    showImage();
    return !images.empty();
}

void TilesetView::showImage() {
    if (m_images->count() == 0) {
        m_sheet->showTiles({}, {});
        return;
    }
    const int index = m_images->currentData().toInt();
    const QImage& image = m_imported.art->image(index);
    const std::vector<SourceTile>& all = m_imported.loaded.report->map.tiles;
    std::vector<TileSheet::Tile> tiles;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (const Rect& part = all[i].picture.part; all[i].picture.image == index && m_imported.tileRoles[i]) {
            tiles.push_back(
                {part.size == Vec2{} ? QRectF(image.rect()) : QRectF(toQt(part.at), toQt(part.at + part.size)),
                 m_imported.tileRoles[i].value_or(Role::None)});
        }
    }
    m_sheet->showTiles(image, std::move(tiles));
}

void TilesetView::offerRolesIn(const Box& corners, int count, QPoint screen) {
    if (count == 0) {
        showImage();
        return;
    }
    const SourceImage& image = m_imported.loaded.report->map.images[m_images->currentData().toUInt()];
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(count == 1 ? Text::tr("This tile is") : Text::tr("These %1 tiles are").arg(count))
        ->setEnabled(false);
    offerRoles(*menu, toQt(selectorOf(Rule::Kind::Tile, nameOfTiles(image, corners))), m_rules, m_set);
    connect(menu, &QMenu::aboutToHide, this, &TilesetView::showImage);
    menu->popup(screen);
}

} // namespace graze::ui
