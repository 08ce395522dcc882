#pragma once

#include "formats/import/import_request.h"

// What LDtk's projects and Tiled's worlds share: several levels, of which one or all are opened.

namespace graze::core {

/// The first of `count` levels that is playable, or else the first. `read` throws a `ReadError`.
[[nodiscard]] SourceMap firstPlayable(std::size_t count, const std::function<SourceMap(std::size_t)>& read,
                                      const ImportRequest& request);

/// Says that `wanted` is not among `names`, which those of a `whole` such as "project" are.
[[nodiscard]] std::string noSuchLevel(std::string_view wanted, std::span<const std::string> names,
                                      std::string_view whole);

/// Lays `room` out in `world`, moved by `shift` px. Throws a `ReadError` past a limit.
void addRoom(SourceMap& world, SourceMap room, const std::string& name, Vec2 shift);

} // namespace graze::core
