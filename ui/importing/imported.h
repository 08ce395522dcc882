#pragma once

#include "canvas/art.h"
#include "io/import/importer.h"

class QWidget;

namespace graze::ui {

/// A level with all that the window shows of its source.
struct Imported {
    LoadedScene loaded;
    std::shared_ptr<Art> art;    ///< Null if nothing was imported.
    std::vector<Choice> choices; ///< Only for the import dialog.
};

/// Loads the art of what was imported, on the calling thread.
[[nodiscard]] Imported withArt(LoadedScene loaded);

/// Does `work` on another thread and waits for it. If that takes a while, a dialog over `window` shows how far it is,
/// and can cancel it: then there is no result.
[[nodiscard]] std::optional<Result<Imported>>
waitForLevel(QWidget* window, const QString& title, const std::function<Result<Imported>(const Progress&)>& work);

} // namespace graze::ui
