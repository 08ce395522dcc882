#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    graze::core::checkImport(data, size, "grid.csv");
    return 0;
}
