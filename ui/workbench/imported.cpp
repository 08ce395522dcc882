#include "workbench/imported.h"

namespace graze::ui {

Imported withArt(LoadedScene loaded) {
    Imported imported{std::move(loaded)};
    if (const auto& report = imported.loaded.report) {
        imported.art = std::make_shared<Art>(std::shared_ptr<const SourceMap>(report, &report->map));
    }
    return imported;
}

} // namespace graze::ui
