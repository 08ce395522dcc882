#pragma once

#include "document/document.h"
#include "query/query.h"

class QWidget;

namespace graze::ui {

/// Asks for a query to solve for. `text` is offered, and is left as it was typed.
[[nodiscard]] std::optional<Query> askForQuery(const Document& document, QString& text, QWidget* window);

} // namespace graze::ui
