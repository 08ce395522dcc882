#pragma once

#include "canvas/layers/backdrop.h"
#include "canvas/level_items.h"
#include "canvas/painting/labels.h"
#include "canvas/pointer_items.h"
#include "formats/import/source_map.h"

#include <QGraphicsScene>

namespace graze::ui {

class Art;

/// The canvas's items, bottom first:
///
///     scenery        one cached picture of the next two
///       backdrop     cached: the ground with art and grid, an item for each layer, the world's edges
///       objects      cached: the still objects, and the routes
///     links, crowd, the overlays, hover, selection, an item for each handle, the tool's preview
///
/// Labels are the foreground. The scene's rectangle is the view, in screen px: a window on the world that the camera
/// moves, so Qt never meets a large coordinate.
class CanvasScene final : public QGraphicsScene {
public:
    CanvasScene(const Document& document, const Camera& camera, QObject* parent);
    ~CanvasScene() override;

    /// Replaces the overlays of the mode before by this one's.
    void setMode(CanvasMode& mode);
    void setGridShown(bool shown);
    void setArt(std::shared_ptr<Art> art);
    void setArtStrength(double strength);
    [[nodiscard]] double artStrength() const;

    /// Of art that is there to be drawn over. Empty for a level's.
    [[nodiscard]] Box extentOfPicture() const;

    void setRooms(std::vector<Room> rooms) { m_rooms = std::move(rooms); }
    void addOverlay(std::function<void(QPainter&, Labels&)> paint);

    /// Where widgets lie over the view. Labels keep clear of them.
    void setCovered(std::vector<QRectF> areas) { m_covered = std::move(areas); }

    /// While it has one, this cursor hides those of the tool and the handles, and nothing is hovered.
    void setPanCursor(std::optional<Qt::CursorShape> shape);
    void setHoverShown(bool shown) { m_context.showsHover = shown; }

    // Each of these drops the cached pictures that its change outdates.
    void followEdit(const SceneChange& change);
    void followCamera();
    void followTheme();
    void dropLayers();

    /// To be called before the camera's screen gets that size.
    void resize(QSizeF size);

    /// Brings the items up to date with the document and the mode.
    void updateItems();

    /// Draws all items into an image, which a `Raster` needs. It is valid until the next call.
    [[nodiscard]] const QImage& renderFrame(double pixelRatio, const QFont& font, bool withBanner);

    [[nodiscard]] const PlacedLabels& placedLabels() const { return m_placedLabels; }

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override;
    void drawForeground(QPainter* painter, const QRectF& area) override;

private:
    template <class Item>
    Item* add(Item* item, Depth depth) {
        item->setDepth(depth);
        addItem(item);
        return item;
    }

    CanvasItem* addItemFor(const OverlaySpec& spec);
    void addScenery();
    void updateLayers();
    void updateDoors();
    [[nodiscard]] double collisionOpacity() const;

    ItemContext m_context;
    HandleItems m_handles{m_context, *this};

    // The scene owns its items.
    CachedGroup* m_backdrop = nullptr;
    CachedGroup* m_objects = nullptr;
    std::vector<LayerItem*> m_layers;
    CanvasItem* m_stillObjects = nullptr;
    CrowdItem* m_crowd = nullptr;
    HoverItem* m_hover = nullptr;
    CanvasItem* m_selection = nullptr;
    CursorItem* m_toolCursor = nullptr;
    CursorItem* m_panCursor = nullptr;
    std::vector<std::pair<CanvasItem*, std::function<bool()>>> m_overlays; ///< The mode's, each with `isShown`.

    // What the cached pictures were drawn from, besides the level.
    std::shared_ptr<Art> m_art;
    double m_artStrength = usualArtStrength;
    std::vector<Room> m_rooms;
    bool m_gridShown = true;
    int m_gridLayer = -1;
    IndexSet m_openDoors;
    std::vector<Thing> m_goneCells;

    std::vector<QRectF> m_covered;
    QImage m_frame;
    bool m_withBanner = true;
    std::optional<Labels> m_labels; ///< While a frame is drawn.
    PlacedLabels m_placedLabels;
};

} // namespace graze::ui
