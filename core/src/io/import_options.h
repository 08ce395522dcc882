#pragma once

namespace graze::core {

/// How a level from another program becomes a scene.
struct ImportOptions {};

} // namespace graze::core
