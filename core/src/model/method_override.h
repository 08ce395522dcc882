#pragma once

#include "model/scene.h"

namespace graze::core {

/// The scene with that method for every player that takes one.
[[nodiscard]] inline Scene withMethod(const Scene& scene, Method method) {
    Scene result = scene;
    scene.objects.forEach([&](int index, const Object& object) {
        if (const Method* own = chosenMethod(object.motion); own != nullptr && *own != method) {
            *chosenMethod(result.objects.edit(index).motion) = method;
        }
    });
    return result;
}

} // namespace graze::core
