#include "formats/common/png.h"
#include "formats/import/input_file.h"
#include "formats/picture/picture_reader.h"

namespace graze::core {
namespace {

Confidence sniffPicture(InputFile& file) {
    return file.named() == &Formats::picture || file.text().starts_with(pngSignature.substr(0, 4)) ? Confidence::Certain
                                                                                                   : Confidence::None;
}

constexpr std::array pictureExtensions{Extension{".png"}};

} // namespace

constinit const Format Formats::picture{
    .name = "PNG",
    .noun = "a PNG picture",
    .caption = "PNG pictures",
    .extensions = pictureExtensions,
    .sniff = sniffPicture,
    .read = &readPicture,
    .writers = noWriters,
};

} // namespace graze::core
