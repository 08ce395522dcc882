#include "formats/picture/picture_settings.h"

#include "formats/common/json_fields.h"
#include "model/text.h"

#include <fmt/format.h>

#include <charconv>

namespace graze::core {
namespace {

std::optional<double> numberOption(std::string_view name, const std::string& text, double least, double most,
                                   bool isWhole) {
    if (text.empty()) {
        return std::nullopt;
    }
    const double value = parseNumber(text).value_or(least - 1);
    if (value >= least && value <= most && (!isWhole || value == std::floor(value))) {
        return value;
    }
    throw ReadError({fmt::format("{} {}", name, inQuotes(text)),
                     fmt::format("write a {}number from {} to {}.", isWhole ? "whole " : "", least, most)});
}

std::array<int, 3> colourOption(const std::string& text) {
    const std::string_view digits = trimmed(text).substr(trimmed(text).starts_with('#') ? 1 : 0);
    unsigned rgb = 0;
    if (digits.size() != 6 ||
        std::from_chars(digits.data(), digits.data() + digits.size(), rgb, 16).ptr != digits.data() + digits.size()) {
        throw ReadError({"background " + inQuotes(text), "this is no colour. Write one such as ff00ff."});
    }
    return {static_cast<int>(rgb >> 16U), static_cast<int>(rgb >> 8U & 255U), static_cast<int>(rgb & 255U)};
}

} // namespace

PictureSettings PictureSettings::of(const PictureOptions& options, const std::optional<Vec2>& cell) {
    PictureSettings settings{.cell = cell, .isArtOnly = options.isArtOnly};
    settings.alpha = static_cast<int>(numberOption("alpha", options.alpha, 1, 255, true).value_or(settings.alpha));
    settings.simplify = numberOption("simplify", options.simplify, 0, 100, false).value_or(settings.simplify);
    settings.background = options.background.empty() ? std::nullopt : std::optional(colourOption(options.background));
    settings.margin = static_cast<int>(numberOption("margin", options.margin, 0, 1000, true).value_or(0));
    settings.spacing = static_cast<int>(numberOption("spacing", options.spacing, 0, 1000, true).value_or(0));
    settings.opacity = numberOption("opacity", options.opacity, 0, 1, false);
    return settings;
}

Cell PictureSettings::tilesIn(Vec2 size) const {
    const auto count = [this](double all, double one) {
        return std::max(static_cast<int>((all - margin + spacing) / (one + spacing)), 0);
    };
    return {count(size.x, cell.value().x), count(size.y, cell.value().y)};
}

Rect PictureSettings::partOf(Cell tile) const {
    const Vec2 size = cell.value();
    return {{margin + tile.column * (size.x + spacing), margin + tile.row * (size.y + spacing)}, size};
}

} // namespace graze::core
