#include "formats/trace/writer.h"
#include "support/crowds.h"
#include "support/play.h"
#include "support/random_scenes.h"

#include <fmt/format.h>

// Prints a hash of the trace of each of some seeded scenes. A trace has every bit of every number, so two builds that
// print the same have computed the same.

namespace {

using namespace graze::testing;

/// FNV-1a
std::uint64_t hashed(std::uint64_t hash, std::string_view text) {
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
    }
    return hash;
}

std::uint64_t digestOf(const Trial& trial) {
    std::uint64_t hash = hashed(0xcbf29ce484222325U, traceHeader(trial.scene));
    for (const Frame& frame : framesOf(trial.scene, trial.inputs)) {
        hash = hashed(hash, traceLine(frame, nullptr));
    }
    return hash;
}

} // namespace

int main() {
    for (int seed = 0; seed < 16; ++seed) {
        fmt::print("{} {:016x}\n", seed, digestOf(busyTrial(seed, 100)));
    }
    for (int seed = 0; seed < 8; ++seed) {
        fmt::print("jumble {} {:016x}\n", seed, digestOf({jumble(seed), std::vector<Input>(30)}));
    }
}
