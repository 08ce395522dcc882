#pragma once

#include "model/error.h"

namespace graze::core {

class InputFile;

inline constexpr std::string_view exportedShapes =
    "this is an export of merged shapes, which is for a game to load. Open the scene that it was made from.";

inline constexpr std::string_view binaryGodotFile =
    "this is one of Godot's binary files. Save it as text: in Godot, choose Save As, and end its name in .tscn, or in "
    ".tres for a resource.";

/// Fails on a file that a level editor writes and Graze does not read: says what it is, and which to open instead.
[[nodiscard]] Result<void> refuseForeignFile(InputFile& file);

} // namespace graze::core
