#include "formats/format_texts.h"

#include <fmt/format.h>

#include <algorithm>

namespace graze::core {
namespace {

using Words = std::vector<std::string_view>;

std::string inProse(std::span<const std::string_view> words, std::string_view conjunction = "or") {
    if (words.size() < 2) {
        return fmt::format("{}", fmt::join(words, ""));
    }
    return fmt::format("{} {} {}", fmt::join(words.first(words.size() - 1), ", "), conjunction, words.back());
}

Words wordsOf(FormatFilter among, Required<std::string_view> Format::*member) {
    Words words;
    for (const Format* format : Formats::all) {
        if ((format->*among)()) {
            words.push_back(format->*member);
        }
    }
    return words;
}

void addExtensions(Words& words, const Format& format, std::initializer_list<Extension::Use> uses) {
    for (const Extension& extension : format.extensions) {
        if (std::ranges::count(uses, extension.use) > 0 && std::ranges::count(words, extension.text) == 0) {
            words.push_back(extension.text);
        }
    }
}

std::string filterOf(std::string_view caption, const Words& extensions) {
    return fmt::format("{} (*{})", caption, fmt::join(extensions, " *"));
}

} // namespace

std::string formatNames(FormatFilter among, std::string_view conjunction) {
    return inProse(wordsOf(among, &Format::name), conjunction);
}

std::string formatNouns(FormatFilter among) {
    return inProse(wordsOf(among, &Format::noun));
}

std::string writtenExtensions(FormatFilter among) {
    Words words;
    for (const FormatWriter* writer : writersOf(among)) {
        words.push_back(writer->extension);
    }
    return inProse(words);
}

std::string oneLayerExtensions() {
    Words words;
    for (const FormatWriter* writer : writersOf(&Format::isWritten)) {
        if (writer->writesOneLayer) {
            words.push_back(writer->extension);
        }
    }
    return inProse(words);
}

std::string ownExtensions(const Format& format) {
    Words words;
    addExtensions(words, format, {Extension::Use::Own});
    return inProse(words);
}

std::string fileFilter(const Format& format) {
    Words words;
    addExtensions(words, format, {Extension::Use::Own, Extension::Use::Shared, Extension::Use::Rare});
    return filterOf(format.caption, words);
}

std::string fileFilter(const FormatWriter& writer) {
    return filterOf(writer.caption, {writer.extension});
}

std::vector<std::string> openingFilters() {
    Words all;
    std::vector<std::string> filters(1);
    for (const Format* format : Formats::all) {
        addExtensions(all, *format, {Extension::Use::Own, Extension::Use::Shared});
        if (!format->extensions.empty()) {
            filters.push_back(fileFilter(*format));
        }
    }
    filters.front() = filterOf("Scenes, levels and traces", all);
    return filters;
}

} // namespace graze::core
