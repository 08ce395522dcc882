#pragma once

#include "formats/formats.h"

// The formats in words, for help, messages and file dialogs.

namespace graze::core {

/// "Tiled, LDtk or CSV"
[[nodiscard]] std::string formatNames(FormatFilter among, std::string_view conjunction = "or");

/// "a scene, a Tiled map or a CSV grid"
[[nodiscard]] std::string formatNouns(FormatFilter among);

/// ".tmx, .tmj or .csv"
[[nodiscard]] std::string writtenExtensions(FormatFilter among);

/// Those of the writers that write one layer.
[[nodiscard]] std::string oneLayerExtensions();

/// ".grazetrace or .jsonl"
[[nodiscard]] std::string ownExtensions(const Format& format);

/// "Tiled maps (*.tmx *.tmj *.json)"
[[nodiscard]] std::string fileFilter(const Format& format);
[[nodiscard]] std::string fileFilter(const FormatWriter& writer);

/// One for all formats together, and then each one's own.
[[nodiscard]] std::vector<std::string> openingFilters();

} // namespace graze::core
