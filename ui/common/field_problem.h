#pragma once

class QString;
class QWidget;

namespace graze::ui {

/// Says at a field what is wrong with it, over whatever lies below, until the user goes on. A window shows one at most.
void showProblemAt(QWidget& field, const QString& text);

} // namespace graze::ui
