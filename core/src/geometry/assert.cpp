#include "geometry/assert.h"

#include <cstdio>
#include <cstdlib>

namespace graze::core {

#ifdef NDEBUG
const bool assertionsOn = std::getenv("GRAZE_ASSERTIONS") != nullptr;
#else
const bool assertionsOn = true;
#endif

void failAssertion(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: a bug in Graze: this does not hold: %s\n", file, line, condition);
    std::abort();
}

} // namespace graze::core
