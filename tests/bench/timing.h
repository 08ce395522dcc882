#pragma once

#include <algorithm>
#include <ctime>
#include <functional>
#include <vector>

namespace graze::testing {

/// The CPU time that `work` takes, in seconds. Unlike the time on the wall, other programs hardly change it.
template <class Work>
double secondsOf(Work&& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

inline double medianOf(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// The median seconds of a call of each rival. They take turns of ten calls, so a machine that changes its pace
/// treats them alike.
inline std::vector<double> race(const std::vector<std::function<void()>>& rivals, int calls) {
    constexpr int turn = 10;
    std::vector<std::vector<double>> times(rivals.size());
    for (int done = 0; done < calls; done += turn) {
        for (std::size_t rival = 0; rival < rivals.size(); ++rival) {
            for (int call = 0; call < turn; ++call) {
                times[rival].push_back(secondsOf(rivals[rival]));
            }
        }
    }
    std::vector<double> medians(times.size());
    std::ranges::transform(times, medians.begin(), medianOf);
    return medians;
}

} // namespace graze::testing
