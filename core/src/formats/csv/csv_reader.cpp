#include "formats/csv/csv_reader.h"

#include "formats/common/encoding.h"
#include "formats/common/json_fields.h"
#include "formats/import/import_request.h"
#include "formats/import/input_file.h"
#include "model/limits.h"

#include <fmt/format.h>

#include <charconv>
#include <unordered_map>

namespace graze::core {
namespace {

constexpr auto npos = std::string_view::npos;

std::optional<std::int64_t> wholeNumber(std::string_view text) {
    std::int64_t exact = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exact);
    if (error == std::errc{} && end == text.data() + text.size()) {
        return exact;
    }
    const double value = parseNumber(text).value_or(0.5);
    return value == std::floor(value) && std::abs(value) < 0x1p53 ? std::optional(static_cast<std::int64_t>(value))
                                                                  : std::nullopt;
}

/// Tiled writes a flipped tile as a signed 32-bit number with its top bits set.
std::int64_t withoutFlips(std::int64_t number) {
    constexpr std::int64_t tileIdBits = 0x0FFF'FFFF;
    return std::abs(static_cast<double>(number)) > tileIdBits && number >= -(1LL << 31) && number < 1LL << 32
               ? number & tileIdBits
               : number;
}

/// Calls `visit(field)` for each field of a row, without its blanks and quotes.
template <class Visit>
void forFields(std::string_view row, Visit&& visit) {
    const std::size_t first = row.find_first_of(",;");
    const char separator = first != npos ? row[first] : (row.find('\t') != npos ? '\t' : ' ');
    for (std::size_t from = 0; from <= row.size();) {
        const std::size_t to = std::min(row.find(separator, from), row.size());
        std::string_view field = trimmed(row.substr(from, to - from));
        from = to + 1;
        if (field.size() >= 2 && (field.front() == '"' || field.front() == '\'') && field.back() == field.front()) {
            field = trimmed(field.substr(1, field.size() - 2));
        }
        if (!field.empty() || separator != ' ') {
            visit(field);
        }
    }
}

/// Whether it holds a bracket in a bracket, as a grid in a program does.
bool isCode(std::string_view text) {
    int depth = 0;
    for (const char letter : text) {
        depth =
            std::max(0, depth + (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0));
        if (depth > 1) {
            return true;
        }
    }
    return false;
}

class CsvReader {
public:
    CsvReader(std::string text, const Progress& progress) : m_text(std::move(text)), m_progress(progress) {}

    SourceMap read(Vec2 cellSize, std::optional<std::int64_t> empty) {
        m_map.isGrid = true;
        m_map.cellSize = cellSize;
        if (isCode(m_text)) {
            findBracketedRows();
        } else {
            findLines();
        }
        if (m_rows.empty()) {
            fail(m_text, "there is no grid of numbers here. Write rows such as 1,0,1.");
        }
        const std::int64_t blank = survey(empty);
        const Vec2 size{static_cast<double>(m_width) * cellSize.x, static_cast<double>(m_rows.size()) * cellSize.y};
        if (std::max(size.x, size.y) > limits::coordinate) {
            throw ReadError(
                {placeOfCell(cellSize),
                 "the cells reach past the limit of ±10,000,000 px. Use smaller cells, or split the level."});
        }
        if (m_width == 1 && m_rows.size() > 1) {
            m_map.notes.add({}, "the grid has only one column. If each digit is a cell, put commas between them.");
        }
        m_map.bounds = Rect{{}, size};
        place(blank);
        return std::move(m_map);
    }

private:
    [[nodiscard]] std::string lineOf(std::string_view part) const {
        return lineAt(m_text, static_cast<std::size_t>(part.data() - m_text.data()));
    }

    [[noreturn]] void fail(std::string_view part, std::string cause) const {
        throw ReadError({lineOf(part), std::move(cause)});
    }

    void addRow(std::string_view row) {
        if (static_cast<double>(m_rows.size()) > limits::coordinate) {
            fail(row, "the rows reach past the limit of ±10,000,000 px. Split the level.");
        }
        m_rows.push_back(row);
    }

    /// Each innermost pair of brackets within another is a row.
    void findBracketedRows() {
        std::size_t open = npos;
        int depth = 0;
        for (std::size_t at = 0; at < m_text.size(); ++at) {
            const char letter = m_text[at];
            if (letter == '#' || m_text.compare(at, 2, "//") == 0 || m_text.compare(at, 2, "--") == 0) {
                for (; at < m_text.size() && m_text[at] != '\n' && m_text[at] != '\r'; ++at) {
                    m_text[at] = ' ';
                }
            } else if (letter == '[' || letter == '{') {
                open = ++depth > 1 ? at + 1 : npos;
            } else if ((letter == ']' || letter == '}') && depth > 0) {
                --depth;
                if (open != npos) {
                    addRow(std::string_view(m_text).substr(open, at - open));
                }
                open = npos;
            }
        }
        if (depth > 0) {
            fail(std::string_view(m_text).substr(m_text.size()), "the grid ends too early. Close its brackets.");
        }
    }

    /// A row that starts with a word and is not mostly numbers is a title, not a row with a slip in it.
    static bool isOfTheGrid(std::string_view row) {
        std::size_t numbers = 0;
        std::size_t words = 0;
        bool startsWithNumber = false;
        forFields(row, [&](std::string_view field) {
            if (!field.empty()) {
                const bool isNumber = parseNumber(field).has_value();
                startsWithNumber = numbers + words == 0 ? isNumber : startsWithNumber;
                ++(isNumber ? numbers : words);
            }
        });
        return numbers > words || (startsWithNumber && row.find_first_of(",;\t") != npos);
    }

    void findLines() {
        for (std::size_t from = 0; from < m_text.size();) {
            const auto isLineEnd = [](char letter) { return letter == '\r' || letter == '\n'; };
            const auto start = m_text.begin() + static_cast<std::ptrdiff_t>(from);
            std::string_view line(start, std::find_if(start, m_text.end(), isLineEnd));
            from += line.size() + 1;
            if (const std::size_t open = line.find_first_of("[{"); open != npos) { // Rows of code, or a flat list.
                line.remove_prefix(isOfTheGrid(line.substr(open + 1, line.find_first_of("]}") - open - 1)) ? open + 1
                                                                                                           : 0);
            }
            line = line.substr(0, line.find_first_of("]}"));
            if (line.find_first_not_of(' ') != npos) {
                addRow(line);
            }
        }
        const auto first = std::ranges::find_if(m_rows, isOfTheGrid);
        const auto end = std::find_if(m_rows.rbegin(), std::make_reverse_iterator(first), isOfTheGrid).base();
        const auto hasWords = [](std::string_view row) { return row.find_first_not_of(",;\t \"") != npos; };
        for (const auto& [from, to] : {std::pair(m_rows.begin(), first), std::pair(end, m_rows.end())}) {
            if (const auto text = std::find_if(from, to, hasWords); text != to) {
                m_map.notes.add(lineOf(*text), "text round the grid is left out.");
            }
        }
        m_rows = {first, end};
    }

    /// Checks every field before any cell takes memory, and returns the empty value.
    std::int64_t survey(std::optional<std::int64_t> empty) {
        std::size_t fields = 0;
        std::array<std::size_t, 2> blanks{}; // Of the given or else 0, and of -1.
        bool flipsZero = false;              // Only Tiled's export does, and there 0 is a tile.
        for (const std::string_view row : m_rows) {
            reachOrStop(m_progress, 0.2);
            std::size_t column = 0;
            forFields(row, [&](std::string_view field) {
                ++column;
                if (field.empty()) {
                    return;
                }
                const std::optional<std::int64_t> number = wholeNumber(field);
                if (!number) {
                    fail(field, fmt::format("column {} is {}, which is no whole number. Write one, or leave it empty.",
                                            column, inQuotes(validUtf8(field))));
                }
                ++fields;
                flipsZero = flipsZero || (*number != 0 && *number < 1LL << 31 && withoutFlips(*number) == 0);
                blanks[0] += withoutFlips(*number) == empty.value_or(0) ? 1 : 0;
                blanks[1] += *number == -1 ? 1 : 0;
                m_width = std::max(m_width, column);
            });
        }
        if (fields == 0) {
            fail(m_text, "there is no grid of numbers here. Write rows such as 1,0,1.");
        }
        const bool minusOne = !empty && (blanks[1] > 0 || flipsZero);
        m_map.checkRoomForCells(fields - blanks[minusOne ? 1 : 0]);
        return minusOne ? -1 : empty.value_or(0);
    }

    void place(std::int64_t blank) {
        SourceLayer& layer =
            m_map.layers.emplace_back(SourceLayer{.labels = {{"grid", {}}}, .cellSize = m_map.cellSize});
        TileGrid& cells = layer.sheets.emplace_back().cells;
        std::unordered_map<std::int64_t, Glyph> known;
        std::u32string uses;
        int index = 0;
        for (const std::string_view row : m_rows) {
            reachOrStop(m_progress, 0.4);
            uses.clear();
            forFields(row, [&](std::string_view field) {
                const std::int64_t number = wholeNumber(field).value_or(blank);
                if (number == blank || withoutFlips(number) == blank) {
                    uses += emptyGlyph;
                    return;
                }
                const auto [found, isNew] = known.try_emplace(withoutFlips(number));
                if (isNew) {
                    found->second =
                        TileUse{m_map.addTile({.kind = SourceTile::Kind::CsvNumber, .value = found->first})}.packed();
                }
                uses += found->second;
            });
            m_map.addCells(cells, {0, index++}, uses);
        }
    }

    std::string m_text;
    const Progress& m_progress;
    SourceMap m_map;
    std::vector<std::string_view> m_rows;
    std::size_t m_width = 0;
};

} // namespace

SourceMap readCsv(InputFile& input, const ImportRequest& request) {
    return CsvReader(input.takeText(), request.progress).read(request.cellSize, request.empty);
}

} // namespace graze::core
