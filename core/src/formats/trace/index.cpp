#include "formats/trace/index.h"

#include <fstream>

namespace graze::core {
namespace {

// A segment ends at either, so that reaching a tick takes a few milliseconds.
constexpr std::int64_t segmentFrames = 120;
constexpr std::uint64_t segmentBytes = std::uint64_t{256} << 10;

void addTick(std::vector<TraceSegment::Ticks>& list, Tick tick) {
    if (!list.empty() && (list.back().first == list.back().last || tick - list.back().last == list.back().step)) {
        list.back().step = tick - list.back().last;
        list.back().last = tick;
    } else {
        list.push_back({tick, tick, 1});
    }
}

/// Roughly the bytes that `state` does not share with `earlier`, a state of the same run.
std::size_t weightOf(const TraceState& state, const TraceState& earlier) {
    std::size_t weight = sizeof(TraceSegment) + state.scene.layers.size() * sizeof(Layer) +
                         state.frame.bodies.size() * (sizeof(BodyFrame) + sizeof(TraceState::Course)) +
                         state.contacts.size() * sizeof(ReportedContact) + state.frame.gone.bytes() +
                         state.scene.objects.blocks().size() * sizeof(int);
    if (state.revision == earlier.revision) {
        return weight;
    }
    const auto& blocks = state.scene.objects.blocks();
    for (const std::size_t i : state.scene.objects.blocksUnlike(earlier.scene.objects)) {
        weight += i < blocks.size() ? blocks[i]->capacity() * sizeof(Object) : 0;
    }
    return weight + state.roles->size() + state.scene.layers.size() * 4 * sizeof(TileGrid::Chunk);
}

} // namespace

TraceIndexer::TraceIndexer(const std::filesystem::path& path, TraceOptions options, std::size_t budget)
    : m_options(std::move(options)), m_budget(budget) {
    if (m_options.folder.empty()) {
        m_options.folder = path.parent_path();
    }
    m_index.path = path;
    m_parser = TraceParser(m_options);
}

void TraceIndexer::restart() {
    const int generation = m_index.generation;
    *this = TraceIndexer(m_index.path, m_options, m_budget);
    m_index.generation = generation + 1;
}

/// The first and the last of the bytes that have been read. A game that starts again may outgrow its old trace before
/// anyone looks, so the size alone does not tell.
std::string TraceIndexer::fingerprintOf(std::istream& file) const {
    const auto size = static_cast<std::streamsize>(std::min<std::uint64_t>(m_position.offset, 1024));
    std::string bytes(2 * static_cast<std::size_t>(size), '\0');
    file.clear();
    file.seekg(0).read(bytes.data(), size);
    file.seekg(static_cast<std::streamoff>(m_position.offset) - size).read(bytes.data() + size, size);
    return bytes;
}

const TraceIndex& TraceIndexer::read(bool growing, std::uint64_t slice, const Progress& progress) {
    std::error_code trouble;
    const std::uint64_t size = std::filesystem::file_size(m_index.path, trouble);
    std::ifstream file;
    if (!trouble) {
        file.open(m_index.path, std::ios::binary);
    }
    if (!file.is_open()) {
        if (!growing || trouble != std::errc::no_such_file_or_directory) {
            m_index.error = unreadableTrace(trouble);
        }
        m_index.atEnd = true;
        return m_index;
    }
    if (fingerprintOf(file) != m_fingerprint || (m_index.error && m_position.offset == 0 && size != m_index.bytes)) {
        restart();
    }
    m_index.bytes = size;
    if (m_index.error) {
        return m_index;
    }
    file.clear();
    file.seekg(static_cast<std::streamoff>(m_position.offset));
    m_index.atEnd = false;
    if (const Result<void> done = readLines(file, growing, slice, progress); !done) {
        m_index.error = done.error();
        m_index.atEnd = true;
    } else if (m_index.atEnd && !growing) {
        m_index.error = m_parser.faultAtEnd();
    }
    if (!m_index.runs.empty() && m_index.runs.back().header == m_parser.state().header) {
        m_index.runs.back().lastOutput = m_parser.state().output.lines();
    }
    m_fingerprint = fingerprintOf(file);
    m_index.bytesRead = m_position.offset;
    m_index.bytes = std::max(size, m_position.offset);
    m_index.warnings = m_parser.warnings();
    return m_index;
}

Result<void> TraceIndexer::readLines(std::istream& file, bool growing, std::uint64_t slice, const Progress& progress) {
    LineReader lines(file, m_position);
    const std::uint64_t start = m_position.offset;
    while (m_position.offset - start < slice &&
           progress.reach(
               std::min(1.0, static_cast<double>(m_position.offset) / static_cast<double>(m_index.bytes + 1)))) {
        const Result<std::optional<TextLine>> line = lines.next(growing);
        if (!line) {
            return tl::unexpected(line.error());
        }
        if (!*line) {
            m_index.atEnd = true;
            break;
        }
        const Result<TraceParser::Line> kind = m_parser.take(**line);
        m_position = lines.position();
        if (!kind) {
            return tl::unexpected(kind.error());
        }
        if (*kind == TraceParser::Line::Frame) {
            noteFrame();
        } else if (*kind == TraceParser::Line::Header) {
            if (m_parser.endedOutput()) {
                m_index.runs.back().lastOutput = m_parser.endedOutput()->lines();
            }
            prepareSegment();
        }
    }
    return {};
}

void TraceIndexer::noteFrame() {
    const TraceState& state = m_parser.state();
    if (m_index.runs.empty() || m_index.runs.back().header != state.header) {
        m_index.runs.emplace_back().header = state.header;
    }
    TraceRun& run = m_index.runs.back();
    if (m_next) {
        m_weight += run.segments.empty() ? 0 : weightOf(m_next->state, run.segments.back()->state);
        run.segments.emplace_back().edit() = std::move(*m_next);
        m_next.reset();
        m_framesInSegment = 0;
    }
    addTick(run.segments.back().edit().ticks, state.frame.tick);
    ++run.frames;
    if (++m_framesInSegment >= segmentFrames * m_spacing || m_position.offset - run.segments.back()->position.offset >=
                                                                segmentBytes * static_cast<std::uint64_t>(m_spacing)) {
        prepareSegment();
        if (m_weight > m_budget) {
            thin();
        }
    }
}

void TraceIndexer::prepareSegment() {
    m_next = TraceSegment{m_position, m_parser.state(), {}};
    // Of the frame before a segment, only what bears on the next is ever asked for.
    m_next->state.frame.log = std::vector<std::string>();
    m_next->state.frame.marks = std::vector<Mark>();
    m_next->state.active = std::vector<ActiveSegment>();
}

/// Joins each run's segments in pairs.
void TraceIndexer::thin() {
    m_spacing *= 2;
    m_weight = 0;
    for (TraceRun& run : m_index.runs) {
        std::vector<Cow<TraceSegment>> kept;
        for (std::size_t i = 0; i < run.segments.size(); ++i) {
            if (i % 2 == 0) {
                m_weight += kept.empty() ? 0 : weightOf(run.segments[i]->state, kept.back()->state);
                kept.push_back(run.segments[i]);
            } else {
                std::vector<TraceSegment::Ticks>& ticks = kept.back().edit().ticks;
                ticks.insert(ticks.end(), run.segments[i]->ticks.begin(), run.segments[i]->ticks.end());
            }
        }
        run.segments = std::move(kept);
    }
}

} // namespace graze::core
