#pragma once

#include "formats/common/json_fields.h"

// Some of an object's fields, as JSON, to be laid over it.

namespace graze::core {

/// Sets the motion and the other fields that `members` names, but not the id or the shape. A motion without a type
/// changes the one that is there. Throws a `ReadError`.
void patchBehaviour(Members& members, Object& object);

/// Sets all that `members` names. Throws a `ReadError`.
void patchObject(Members& members, Object& object);

/// Those of a JSON object, each as it is written.
[[nodiscard]] Extras membersOf(Json object);

/// Nothing if it is no JSON object. No text at all is an empty one.
[[nodiscard]] std::optional<Extras> membersIn(const RawJson& json);

/// Fails if the patch has a value that the object cannot take.
[[nodiscard]] Result<Object> patched(Object object, const Extras& patch);

/// The members that make `before` into `after`.
[[nodiscard]] Extras patchBetween(Object before, Object after);

/// The same, but a motion that keeps its kind has only the settings that changed, and no type.
[[nodiscard]] Extras leastPatchBetween(Object before, Object after);

} // namespace graze::core
