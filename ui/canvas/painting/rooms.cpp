#include "canvas/painting/rooms.h"

#include "common/theme.h"

#include <QPainter>

namespace graze::ui {

void paintRooms(QPainter& painter, Labels& labels, const Camera& camera, std::span<const Room> rooms) {
    constexpr double narrowest = 60; // screen px
    constexpr double inset = 30;     // screen px from the top to the name's bottom
    const Theme& theme = Theme::current();
    for (const Room& room : rooms) {
        if (!room.area.box().meets(camera.visible())) {
            continue;
        }
        const QRectF area = camera.clippedToScreen(room.area.box());
        if (rooms.size() > 1) {
            painter.setPen(QPen(withAlpha(theme.accent, 150), 1, Qt::DashLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(area);
        }
        if (const QRectF seen = area & QRectF({}, toQt(camera.screen));
            seen.width() >= narrowest && seen.height() > inset) {
            const QString name = painter.fontMetrics().elidedText(toQt(printable(room.name)), Qt::ElideMiddle,
                                                                  static_cast<int>(seen.width()) - 16);
            labels.addSign(name, {seen.center().x(), seen.top() + inset}, theme.accent);
        }
    }
}

} // namespace graze::ui
