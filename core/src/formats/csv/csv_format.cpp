#include "formats/common/files.h"
#include "formats/csv/csv_reader.h"
#include "formats/csv/csv_writer.h"
#include "formats/import/input_file.h"

namespace graze::core {
namespace {

/// By its name, or else because it is neither XML nor a JSON object. A grid copied from code begins with a bracket.
Confidence sniffCsv(InputFile& file) {
    if (file.named() == &Formats::csv) {
        return Confidence::Certain;
    }
    const std::string_view text = file.text();
    const bool isPlainText =
        !hasExtension(file.path(), ".json") && !text.starts_with('<') && text.find('"') == std::string_view::npos;
    return text.starts_with('[') || isPlainText ? Confidence::Plausible : Confidence::None;
}

constexpr std::array csvExtensions{Extension{".csv"}, Extension{".tsv"}, Extension{".txt", Extension::Use::Rare}};
constexpr std::array csvWriters{
    FormatWriter{.extension = ".csv", .caption = "The active layer as CSV", .write = writeCsv, .writesOneLayer = true},
};

} // namespace

constinit const Format Formats::csv{
    .name = "CSV",
    .noun = "a CSV grid",
    .caption = "CSV grids",
    .extensions = csvExtensions,
    .sniff = sniffCsv,
    .read = &readCsv,
    .writers = csvWriters,
};

} // namespace graze::core
