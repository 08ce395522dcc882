#pragma once

#include "formats/trace/parser.h"
#include "model/progress.h"

namespace graze::core {

/// Frames that follow each other in the file, with all that is needed to read them.
struct TraceSegment {
    /// Ticks at even steps.
    struct Ticks {
        Tick first = 0;
        Tick last = 0;
        Tick step = 1;
    };

    LinePosition position;
    TraceState state;         ///< Before the first of them.
    std::vector<Ticks> ticks; ///< In order, and never empty.
};

/// One run of a trace, which has at least one frame.
struct TraceRun {
    std::shared_ptr<const TraceHeader> header;
    std::vector<Cow<TraceSegment>> segments;
    std::int64_t frames = 0;
    std::vector<std::string> lastOutput; ///< What the game printed after its last frame, such as why it crashed.

    [[nodiscard]] Tick firstTick() const { return segments.front()->ticks.front().first; }
    [[nodiscard]] Tick lastTick() const { return segments.back()->ticks.back().last; }
};

/// What is known of a trace file: where its frames are, but not what they hold. A copy is cheap and independent.
struct TraceIndex {
    std::filesystem::path path;
    int generation = 0; ///< Rises when the file is cut or written anew. Recordings of an earlier one are void.
    std::vector<TraceRun> runs;
    std::vector<Problem> warnings;
    std::optional<Problem> error; ///< Why reading stopped. The frames before it can still be shown.
    std::uint64_t bytesRead = 0;
    std::uint64_t bytes = 0;
    bool atEnd = false; ///< All that the file holds for now has been read, or there is an error.
};

/// Reads through a trace file a slice at a time, and again whenever it has grown. Any one thread may use it.
class TraceIndexer {
public:
    static constexpr std::size_t defaultBudget = std::size_t{64} << 20; // bytes of segments, roughly
    static constexpr std::uint64_t all = ~std::uint64_t{0};

    /// An empty `options.folder` is that of `path`.
    explicit TraceIndexer(const std::filesystem::path& path, TraceOptions options = {},
                          std::size_t budget = defaultBudget);

    /// Reads on for `slice` bytes and to the end of that line, or until `progress` is stopped. While the file is
    /// `growing`, an unfinished last line waits, and a missing file or header is no error.
    const TraceIndex& read(bool growing, std::uint64_t slice = all, const Progress& progress = {});

    [[nodiscard]] const TraceIndex& index() const { return m_index; }

private:
    void restart();
    [[nodiscard]] std::string fingerprintOf(std::istream& file) const;
    [[nodiscard]] Result<void> readLines(std::istream& file, bool growing, std::uint64_t slice,
                                         const Progress& progress);
    void noteFrame();
    void prepareSegment();
    void thin();

    TraceOptions m_options;
    std::size_t m_budget;
    TraceIndex m_index;
    TraceParser m_parser;
    LinePosition m_position;
    std::string m_fingerprint;          ///< Of the bytes before that.
    std::optional<TraceSegment> m_next; ///< Waits for its first frame.
    std::int64_t m_spacing = 1;         ///< Doubles whenever the segments outgrow the budget.
    std::int64_t m_framesInSegment = 0;
    std::size_t m_weight = 0; ///< bytes
};

} // namespace graze::core
