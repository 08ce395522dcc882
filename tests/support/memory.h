#pragma once

#include <fstream>
#include <string>

namespace graze::testing {

/// The most memory that the process has had, in MB; 0 where the system does not tell.
inline double peakMemory() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (double kilobytes = 0; word == "VmHWM:" && status >> kilobytes) {
            return kilobytes / 1000;
        }
    }
    return 0;
}

} // namespace graze::testing
