#include "canvas/scroll_bar.h"

#include "geometry/assert.h"

#include <algorithm>
#include <cmath>

namespace graze::ui {

CanvasScrollBar::CanvasScrollBar(Qt::Orientation orientation, std::function<void(double)> scrollTo, QWidget* parent)
    : QScrollBar(orientation, parent) {
    setObjectName(orientation == Qt::Horizontal ? "canvasAcross" : "canvasDown");
    setAccessibleName(orientation == Qt::Horizontal ? tr("Scroll the canvas sideways")
                                                    : tr("Scroll the canvas up and down"));
    connect(this, &QScrollBar::valueChanged, this, [this, scrollTo = std::move(scrollTo)](int value) {
        scrollTo(m_middle + (value - m_valueAtMiddle) * m_step);
    });
}

void CanvasScrollBar::follow(Interval level, Interval view, double zoom) {
    constexpr double mostSteps = 1e9; // Qt's sliders go wrong past half the range of an int.
    constexpr double linesPerPage = 20;
    GRAZE_ASSERT(view.from <= view.to && zoom > 0);
    if (isSliderDown()) {
        return;
    }
    const double before = std::max(0.0, view.from - level.from);
    const double after = std::max(0.0, level.to - view.to);
    m_step = std::max(1 / zoom, (before + after) / mostSteps); // Whole screen px, so that edges do not shimmer.
    m_middle = (view.from + view.to) / 2;
    const auto steps = [this](double px) { return static_cast<int>(std::lround(px / m_step)); };
    m_valueAtMiddle = steps(before);

    const QSignalBlocker quiet(this);
    setRange(0, m_valueAtMiddle + steps(after));
    setPageStep(std::max(1, steps(view.to - view.from)));
    setSingleStep(std::max(1, steps((view.to - view.from) / linesPerPage)));
    setValue(m_valueAtMiddle);
    setEnabled(maximum() > 0);
    setVisible(isEnabled());
}

} // namespace graze::ui
