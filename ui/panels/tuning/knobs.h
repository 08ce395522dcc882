#pragma once

#include "common/glue.h"
#include "model/fields.h"

#include <QString>

// The numbers of a motion, each as a slider sees it.

namespace graze::ui {

struct Knob {
    QString name; ///< Such as "speed" or "wall_jump.1".
    QString caption;
    QString tip;
    Quantity quantity = Quantity::None;
    double step = 1;
    double most = 1; ///< Of the slider, which goes from 0.
    std::optional<double> value;
    QString whenEmpty; ///< Not empty if the slider's left end stands for no value.
    std::function<void(Motion& motion, std::optional<double> value)> set;

    /// In the scene's units, and then in px and seconds.
    [[nodiscard]] QString valueText() const;
};

[[nodiscard]] std::vector<Knob> knobsOf(Motion motion);

} // namespace graze::ui
