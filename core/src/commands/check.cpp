#include "commands/check.h"

#include "analysis/lint/lint.h"
#include "formats/common/json_writer.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

struct Linted {
    std::string file;
    std::vector<LintFinding> findings;
};

std::string jsonOf(const std::vector<Linted>& levels) {
    std::string out;
    {
        JsonScope report(out, "{}");
        JsonScope list(report.key("findings"), "[]");
        for (const Linted& level : levels) {
            for (const LintFinding& finding : level.findings) {
                JsonScope item(list.item(), "{}");
                item.add("level", level.file);
                item.add("kind", finding.kind);
                item.add("ids", finding.ids);
                item.add("at", finding.at);
                item.add("text", finding.text);
            }
        }
    }
    return out + '\n';
}

void printFindings(const Linted& level, const Console& console) {
    for (const LintFinding& finding : level.findings) {
        console.print(
            fmt::format("{}: {} at {}: {}", level.file, keyword(finding.kind), roundedText(finding.at), finding.text));
    }
    const std::size_t count = level.findings.size();
    console.print(
        fmt::format("{}: {} finding{}", level.file, count == 0 ? "no" : std::to_string(count), count == 1 ? "" : "s"));
}

} // namespace

Exit checkCommand(const CheckOptions& options, const Console& console) {
    std::vector<Linted> levels;
    for (const std::filesystem::path& path : options.levels) {
        if (std::optional<LoadedScene> loaded = openLevel(console, path, options.import)) {
            const Level level(std::move(loaded->scene));
            levels.push_back({pathText(path), console.watch("Checking", [&](const Progress& progress) {
                                  return lint(level, progress);
                              })});
        }
        if (console.meter.isCancelled()) {
            return Exit::Cancelled;
        }
    }
    if (!options.json) {
        std::ranges::for_each(levels, [&](const Linted& level) { printFindings(level, console); });
    } else if (!levels.empty()) {
        console.out << jsonOf(levels);
    }
    if (levels.size() < options.levels.size()) {
        return Exit::BadInput;
    }
    return std::ranges::all_of(levels, [](const Linted& level) { return level.findings.empty(); }) ? Exit::Fine
                                                                                                   : Exit::Failed;
}

} // namespace graze::core
