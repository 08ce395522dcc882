#pragma once

namespace graze::core {

/// On in a debug build, and in any other while GRAZE_ASSERTIONS is set in the environment. So the tests check the
/// invariants of the very programs that users run, who pay one branch for each.
extern const bool assertionsOn;

/// Names the condition and its place on the standard error, and aborts.
[[noreturn]] void failAssertion(const char* condition, const char* file, int line);

} // namespace graze::core

/// States an invariant. One that fails is a bug in Graze, never a fault in a user's file.
#define GRAZE_ASSERT(...)                                                                                              \
    do {                                                                                                               \
        if (::graze::core::assertionsOn) [[unlikely]] {                                                                \
            if (!(__VA_ARGS__)) {                                                                                      \
                ::graze::core::failAssertion(#__VA_ARGS__, __FILE__, __LINE__);                                        \
            }                                                                                                          \
        }                                                                                                              \
    } while (false)
