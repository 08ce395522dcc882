#pragma once

#include "model/scene.h"

namespace graze::core {

/// The method that a motion lets the user choose; null for one that has no choice.
template <class AnyMotion>
auto* chosenMethod(AnyMotion& motion) {
    using Chosen = std::conditional_t<std::is_const_v<AnyMotion>, const Method, Method>;
    return std::visit(
        [](auto& own) -> Chosen* {
            if constexpr (requires { own.method; }) {
                return &own.method;
            } else {
                return nullptr;
            }
        },
        motion);
}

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
