#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    graze::core::checkImport(data, size, "world.ldtk");
    return 0;
}
