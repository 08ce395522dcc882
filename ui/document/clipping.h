#pragma once

#include "document/document.h"
#include "document/stamp.h"
#include "model/progress.h"

// What is copied is a small scene, as text, so it can be pasted in another window or into a file.

namespace graze::ui {

/// The selected objects or cells. Objects that they refer to follow them, so that the scene is valid; its `source`
/// says how many were really copied. It fails only if it is stopped.
[[nodiscard]] Result<std::string> clippingOf(const Draft& draft, const Progress& progress);

struct Clipping {
    Scene scene;
    int objects = 0; ///< How many to paste, from the first. The rest are only referred to.

    [[nodiscard]] bool hasCells() const { return !scene.layers.empty() && scene.layers.front().cells.filled() > 0; }
};

/// The text of any scene is accepted, not only what was copied.
[[nodiscard]] Result<Clipping> readClipping(const std::string& text, const Progress& progress);

/// Adds and selects the objects, moved by whole `step`s to lie about `centre`. A reference to what was not copied holds
/// if this scene has such an object.
void pasteObjects(Draft& draft, const Clipping& clipping, Vec2 centre, Vec2 step);

/// The cells as a stamp. Tile types that `scene` lacks are added to it.
[[nodiscard]] Stamp pasteCells(Scene& scene, const Clipping& clipping);

} // namespace graze::ui
