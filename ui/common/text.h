#pragma once

#include <QCoreApplication>

namespace graze::ui {

/// Gives `tr` to code that is in no QObject.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(Graze)
};

} // namespace graze::ui
