#pragma once

#include "tools/snapper.h"

namespace graze::ui {

/// A handle with the edits that it makes.
struct EditHandle : Handle {
    /// Changes the scene as it was when the drag began, for a pointer that is now `to`.
    std::function<void(Scene& scene, Vec2 to, const Snapper& snapper)> drag = {};

    /// What a right click does, if anything.
    std::function<void(Scene& scene)> remove = {};
};

/// Those of the one selected object or, with nothing selected, of the world's bounds.
[[nodiscard]] std::vector<EditHandle> handlesOf(const Document& document, const Camera& camera);

void addOutlineHandles(std::vector<EditHandle>& handles, int index, const Shape& shape, double zoom);
void addPathHandles(std::vector<EditHandle>& handles, int index, const Object& object, double zoom);

/// Dragged onto an object, it makes that one of this switch's doors, or no longer one.
[[nodiscard]] EditHandle linkHandle(const std::shared_ptr<const Level>& level, int index, const Camera& camera);

} // namespace graze::ui
