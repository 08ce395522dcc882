#include "formats/common/base64.h"

#include <algorithm>

extern "C" {
#include <b64/cdecode.h>
}

namespace graze::core {
namespace {

bool mayStandInBase64(char letter) {
    return (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
           letter == '+' || letter == '/' || letter == '=' || static_cast<unsigned char>(letter) <= ' ';
}

} // namespace

std::optional<std::string> fromBase64(std::string_view text) {
    if (!std::ranges::all_of(text, mayStandInBase64)) { // libb64 would pass over it.
        return std::nullopt;
    }
    std::string bytes(text.size() / 4 * 3 + 3, '\0'); // It writes one byte ahead.
    base64_decodestate state{};
    base64_init_decodestate(&state);
    bytes.resize(base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state));
    return bytes;
}

} // namespace graze::core
