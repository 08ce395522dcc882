#pragma once

#include <QScrollBar>

#include <functional>

namespace graze::ui {

/// A stretch of one axis of the world, in px.
struct Interval {
    double from = 0;
    double to = 0;
};

/// Scrolls the camera along one axis. Its range covers the level and the view, so the view can be panned anywhere and
/// the bar still leads back. A view's own bars would not do: they count screen px in an int, which a large level
/// overflows at a high zoom.
class CanvasScrollBar final : public QScrollBar {
public:
    /// `scrollTo` is told where the user wants the middle of the view.
    CanvasScrollBar(Qt::Orientation orientation, std::function<void(double)> scrollTo, QWidget* parent);

    /// While the slider is held the range stays as it is, or the slider would slip from under the pointer.
    void follow(Interval level, Interval view, double zoom);

private:
    double m_middle = 0; ///< Of the view, when the range was set.
    int m_valueAtMiddle = 0;
    double m_step = 1; ///< px of the world for one unit of the value
};

} // namespace graze::ui
