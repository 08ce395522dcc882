#pragma once

#include <cstddef>

namespace graze::core {

/// Asks for `value` to be brought into the processor's cache. A large crowd's tick is mostly spent waiting for memory.
template <class T>
void prefetch([[maybe_unused]] const T& value) {
#ifdef __GNUC__
    constexpr std::size_t line = 64; // bytes
    const auto* bytes = reinterpret_cast<const char*>(&value);
    for (std::size_t at = 0; at < sizeof(T); at += line) {
        __builtin_prefetch(bytes + at);
    }
    __builtin_prefetch(bytes + sizeof(T) - 1);
    __asm__ volatile(""); // Else GCC finds that a function which only prefetches does nothing, and drops its calls.
#endif
}

} // namespace graze::core
