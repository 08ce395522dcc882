#pragma once

#include "formats/trace/recording.h"
#include "support/files.h"

#include <fmt/format.h>

namespace graze::testing {

using namespace core;

/// A trace in a file of its own, indexed to its end.
class TraceFile {
public:
    explicit TraceFile(const std::string& text, std::size_t budget = TraceIndexer::defaultBudget)
        : path(m_folder.write("game.grazetrace", text)),
          index(std::make_shared<const TraceIndex>(TraceIndexer(path, {}, budget).read(false))) {}

    /// Throws if there is no such run.
    [[nodiscard]] Frame frame(Tick tick, std::size_t run = 0) const {
        if (run >= index->runs.size() || index->error) {
            throw std::runtime_error(index->error.value_or(Problem{{}, "no such run"}).message());
        }
        return TraceRecording(index, run).frame(tick);
    }

private:
    Folder m_folder;

public:
    const std::filesystem::path path;
    const std::shared_ptr<const TraceIndex> index;
};

/// Lines of JSON in which ' stands for ".
inline std::string traceOf(const std::vector<std::string>& lines) {
    std::string text = fmt::format("{}\n", fmt::join(lines, "\n"));
    std::ranges::replace(text, '\'', '"');
    return text;
}

} // namespace graze::testing
