#include "formats/formats.h"

// This stands outside trace/ because the library, which reads no traces, must know one by its name.

namespace graze::core {
namespace {

/// A trace may begin with any output of its game, and may be endless, so only its name tells.
Confidence sniffTrace(InputFile& /*file*/) {
    return Confidence::None;
}

constexpr std::array traceExtensions{Extension{".grazetrace"}, Extension{".jsonl"}};

} // namespace

constinit const Format Formats::trace{
    .name = "trace",
    .noun = "a trace",
    .caption = "Traces",
    .extensions = traceExtensions,
    .sniff = sniffTrace,
    .read = NotALevel{"this is a trace, not a level. Check it with graze-cli audit, or open it in graze."},
    .writers = noWriters,
};

} // namespace graze::core
