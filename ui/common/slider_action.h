#pragma once

#include <QWidgetAction>

#include <functional>

namespace graze::ui {

/// A share from 0 to 1 as a row of a menu. It is remembered under `setting`, and applied from the start.
class Slider : public QWidgetAction {
public:
    Slider(const char* setting, const QString& text, double usual, const std::function<void(double)>& apply);
};

} // namespace graze::ui
