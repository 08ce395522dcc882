#include "query/query.h"

#include <cstdlib>

using namespace graze::core;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(data, data + size);
    if (const Result<Query> query = parseQuery(text)) {
        if (!parseQuery(query->text)) {
            std::abort();
        }
        for (const Condition& condition : query->conditions) {
            static_cast<void>(condition.pattern.parts.empty() || condition.pattern.matches(text));
        }
    }
    return 0;
}
