#pragma once

#include "geometry/vec.h"
#include "model/text.h"
#include "support/dice.h"

#include <QTest>
#include <fmt/format.h>

#include <optional>
#include <string>

namespace graze::testing {

/// What a property found wrong, if anything.
using Fault = std::optional<std::string>;

inline std::string textOf(double value) {
    return core::numberText(value);
}

inline std::string textOf(Vec2 value) {
    return fmt::format("({}, {})", textOf(value.x), textOf(value.y));
}

inline std::string textOf(std::string_view value) {
    return fmt::format("\"{}\"", value);
}

template <class T>
std::string textOf(const std::vector<T>& values) {
    std::string text;
    for (const T& value : values) {
        text.append(text.empty() ? "" : ", ").append(textOf(value));
    }
    return "[" + text + "]";
}

inline double distanceBetween(double a, double b) {
    return std::abs(a - b);
}

inline double distanceBetween(Vec2 a, Vec2 b) {
    return core::length(a - b);
}

template <class T>
std::string mismatch(const char* expression, const T& actual, const T& expected) {
    return fmt::format("{} is {}, not {}", expression, textOf(actual), textOf(expected));
}

/// Tries `property(seed)` on the seeds from 0 and on the `rare` ones that once failed, and shows the first few faults.
template <class Property>
void forSeeds(int usualCount, Property property, std::initializer_list<int> rare = {}) {
    constexpr int mostShown = 20;
    const std::vector<int> seeds = seedsToTry(usualCount, rare);
    int failed = 0;
    for (const int seed : seeds) {
        if (const Fault fault = property(seed); fault && ++failed <= mostShown) {
            qWarning("seed %d: %s", seed, fault->c_str());
        }
    }
    QVERIFY2(failed == 0, fmt::format("{} of {} seeds fail", failed, seeds.size()).c_str());
}

} // namespace graze::testing

/// Exact equality, where QCOMPARE is fuzzy about doubles. What follows `actual` initialises a value of its type.
#define CHECK_SAME(actual, ...)                                                                                        \
    do {                                                                                                               \
        const auto got = (actual);                                                                                     \
        const decltype(got) wanted{__VA_ARGS__};                                                                       \
        QVERIFY2(got == wanted, graze::testing::mismatch(#actual, got, wanted).c_str());                               \
    } while (false)

/// The same for a number or a point, to rounding.
#define CHECK_NEAR(actual, ...)                                                                                        \
    do {                                                                                                               \
        const auto got = (actual);                                                                                     \
        const decltype(got) wanted{__VA_ARGS__};                                                                       \
        QVERIFY2(graze::testing::distanceBetween(got, wanted) <= 1e-9,                                                 \
                 graze::testing::mismatch(#actual, got, wanted).c_str());                                              \
    } while (false)
