#pragma once

#include <cstddef>
#include <cstdint>

namespace graze::core::limits {

inline constexpr std::size_t fileBytes = std::size_t{256} << 20;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t objects = 1'000'000;
inline constexpr std::size_t cells = 64'000'000;
inline constexpr std::size_t points = 10'000;
inline constexpr double coordinate = 10'000'000; // px
inline constexpr double speed = 10'000;          // px a tick
inline constexpr int cellIndex = 1'000'000'000;
inline constexpr std::int64_t ticks = 1'000'000'000'000;

} // namespace graze::core::limits
