#pragma once

#include "document/document.h"

// Which body a command is about. Bodies are named by the index of their object.

namespace graze::ui {

/// The selection, if that is one body; else -1.
[[nodiscard]] int selectedBody(const Document& document);

/// The body that questions are about: the selected one, else the first player, else the first bouncer; never `except`.
[[nodiscard]] std::optional<int> mainBody(const Document& document, int except = -1);

} // namespace graze::ui
