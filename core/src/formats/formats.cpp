#include "formats/formats.h"

#include "formats/common/files.h"
#include "geometry/assert.h"

#include <algorithm>

namespace graze::core {
namespace {

/// The first format that has the path's extension for one of those uses.
const Format* formatUsing(const std::filesystem::path& path, std::initializer_list<Extension::Use> uses) {
    for (const Format* format : Formats::all) {
        for (const Extension& extension : format->extensions) {
            if (std::ranges::count(uses, extension.use) > 0 && hasExtension(path, extension.text)) {
                return format;
            }
        }
    }
    return nullptr;
}

} // namespace

const Format* formatNamed(const std::filesystem::path& path) {
    return formatUsing(path, {Extension::Use::Own, Extension::Use::Part});
}

bool isTracePath(const std::filesystem::path& path) {
    return formatNamed(path) == &Formats::trace;
}

bool isInputPath(const std::filesystem::path& path) {
    return formatUsing(path, {Extension::Use::Own, Extension::Use::Part, Extension::Use::Shared}) != nullptr;
}

const Format& sniffFormat(InputFile& file, FormatFilter among) {
    const Format* surest = Formats::all.front();
    Confidence highest = Confidence::None;
    for (const Format* format : Formats::all) {
        const bool isAsked = highest != Confidence::Certain && (format->*among)();
        if (const Confidence confidence = isAsked ? format->sniff(file) : Confidence::None; confidence > highest) {
            surest = format;
            highest = confidence;
        }
    }
    GRAZE_ASSERT(highest >= Confidence::LastResort);
    return *surest;
}

Result<std::string> writeUnlessStopped(const std::filesystem::path& path, const Result<std::string>& text,
                                       const Progress& progress) {
    if (!text || !progress.reach(1)) {
        return text ? cancellation() : text;
    }
    return writeFileAtomically(path, *text).map([] { return std::string(); });
}

std::vector<const FormatWriter*> writersOf(FormatFilter among) {
    std::vector<const FormatWriter*> writers;
    for (const Format* format : Formats::all) {
        if ((format->*among)()) {
            for (const FormatWriter& writer : format->writers) {
                writers.push_back(&writer);
            }
        }
    }
    return writers;
}

const FormatWriter* writerFor(const std::filesystem::path& path, FormatFilter among) {
    const std::vector<const FormatWriter*> writers = writersOf(among);
    const auto found = std::ranges::find_if(
        writers, [&](const FormatWriter* writer) { return hasExtension(path, writer->extension); });
    return found != writers.end() ? *found : nullptr;
}

} // namespace graze::core
