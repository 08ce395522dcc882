#include "common/slider_action.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QSettings>
#include <QSlider>

namespace graze::ui {

Slider::Slider(const char* setting, const QString& text, double usual, const std::function<void(double)>& apply)
    : QWidgetAction(nullptr) {
    constexpr int steps = 100;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(setting);
    slider->setAccessibleName(text);
    slider->setRange(0, steps);
    slider->setSingleStep(5);
    slider->setValue(QSettings().value(setting, qRound(usual * steps)).toInt());
    slider->setMinimumWidth(120);
    connect(slider, &QSlider::valueChanged, this, [=](int value) {
        QSettings().setValue(setting, value);
        apply(1.0 * value / steps);
    });
    auto* row = new QWidget;
    row->setFocusProxy(slider);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(30, 4, 12, 4);
    layout->addWidget(new QLabel(text));
    layout->addWidget(slider);
    setDefaultWidget(row);
    apply(1.0 * slider->value() / steps);
}

} // namespace graze::ui
