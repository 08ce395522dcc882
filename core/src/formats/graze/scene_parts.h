#pragma once

#include "formats/common/json_writer.h"

// Parts of a scene as its file has them, for other formats that hold the same.

namespace graze::core {

void addObjectMembers(JsonScope& json, Object object);
void writeWorld(std::string& out, World world);

} // namespace graze::core
