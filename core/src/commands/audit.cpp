#include "commands/audit.h"

#include "analysis/audit/audit.h"
#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/trace/frames.h"
#include "formats/trace/parser.h"

#include <fmt/format.h>

#include <fstream>

namespace graze::core {
namespace {

/// The audit of all runs of a trace.
class TraceAudit {
public:
    TraceAudit(const AuditCommandOptions& options, const std::filesystem::path& folder)
        : m_tolerance(options.tolerance), m_parser({folder, options.import}) {}

    Auditor auditor;
    std::int64_t runs = 0; ///< That have frames.
    std::int64_t frames = 0;

    [[nodiscard]] std::vector<Problem> warnings() const { return m_parser.warnings(); }

    /// `size` is the stream's, in bytes, or 0 if that is not known.
    [[nodiscard]] std::optional<Problem> read(std::istream& stream, std::uintmax_t size, const Progress& progress) {
        LineReader lines(stream);
        const auto share = [&] {
            return size == 0 ? Meter::unknownShare
                             : std::min(1.0, static_cast<double>(lines.position().offset) / static_cast<double>(size));
        };
        while (progress.reach(share())) {
            const Result<std::optional<TextLine>> line = lines.next(false);
            if (line && !*line) {
                return stream.bad() ? unreadableTrace({}) : m_parser.faultAtEnd();
            }
            const Result<TraceParser::Line> kind = line ? m_parser.take(**line) : tl::unexpected(line.error());
            if (!kind) {
                return kind.error();
            }
            if (*kind == TraceParser::Line::Header) {
                m_maker.reset();
            } else if (*kind == TraceParser::Line::Frame) {
                audit(m_parser.state());
            }
        }
        return std::nullopt;
    }

private:
    void audit(const TraceState& state) {
        if (!m_maker) {
            m_maker.emplace(false);
            const double tolerance = m_tolerance.value_or(state.header->tolerance.value_or(defaultAuditTolerance));
            if (runs++ == 0) {
                auditor = Auditor({.tolerance = tolerance});
            } else {
                auditor.startRun(tolerance);
            }
        }
        const Frame frame = m_maker->frameOf(state, nullptr);
        auditor.add(frame, m_maker->level());
        ++frames;
    }

    std::optional<double> m_tolerance;
    TraceParser m_parser;
    std::optional<FrameMaker> m_maker; ///< Absent until the run has a frame.
};

std::vector<Finding> inOrder(std::vector<Finding> findings) {
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) { return std::pair(finding.run, finding.tick); });
    return findings;
}

std::string jsonOf(const TraceAudit& audit) {
    std::string out;
    {
        JsonScope json(out, "{}");
        {
            JsonScope list(json.key("findings"), "[]");
            for (const Finding& finding : inOrder(audit.auditor.findings())) {
                JsonScope item(list.item(), "{}");
                item.add("kind", finding.kind);
                item.add("run", std::int64_t{finding.run + 1});
                item.add("tick", finding.tick);
                item.add("until", finding.until);
                item.add("a", finding.a);
                item.add("b", finding.b.empty() ? std::nullopt : std::optional(finding.b));
                item.add("at", finding.at);
                item.add("text", finding.text);
            }
        }
        if (audit.auditor.omitted() > 0) {
            json.add("omitted", static_cast<std::int64_t>(audit.auditor.omitted()));
        }
        JsonScope list(json.key("skipped"), "[]");
        for (const Skipped& skipped : audit.auditor.skipped()) {
            JsonScope item(list.item(), "{}");
            item.add("kind", skipped.kind);
            item.add("text", skipped.text);
        }
    }
    return out + '\n';
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string textOf(const TraceAudit& audit) {
    const Auditor& auditor = audit.auditor;
    std::string out;
    for (const Finding& finding : inOrder(auditor.findings())) {
        out += audit.runs > 1 ? fmt::format("run {}, ", finding.run + 1) : "";
        out += finding.until > finding.tick ? fmt::format("ticks {} to {}", finding.tick, finding.until)
                                            : fmt::format("tick {}", finding.tick);
        out += fmt::format(": {} [{}]\n", printable(finding.text), keyword(finding.kind));
    }
    if (auditor.omitted() > 0) {
        out += fmt::format("{} more are not shown.\n", auditor.omitted());
    }
    const std::vector<Skipped> skipped = auditor.skipped();
    for (const Skipped& kind : skipped) {
        out += fmt::format("not checked: {}. {}\n", keyword(kind.kind), printable(kind.text));
    }
    const std::size_t kinds = Keywords<FindingKind>::words.size();
    const auto found = static_cast<std::int64_t>(auditor.findings().size() + auditor.omitted());
    return out + fmt::format("{} in {}{}, with {} of {} kinds checked.\n", counted(found, "finding"),
                             counted(audit.frames, "frame"),
                             audit.runs > 1 ? fmt::format(" of {} runs", audit.runs) : "", kinds - skipped.size(),
                             kinds);
}

} // namespace

Exit auditCommand(const AuditCommandOptions& options, const Console& console) {
    const bool piped = options.trace == "-";
    const std::string name = piped ? "standard input" : pathText(options.trace);
    std::ifstream file;
    if (!piped) {
        std::error_code trouble;
        if (std::filesystem::is_directory(options.trace, trouble)) {
            return refuse(console, name, unreadableTrace(std::make_error_code(std::errc::is_a_directory)));
        }
        file.open(options.trace, std::ios::binary);
        if (!file) {
            return refuse(console, name, unreadableTrace(trouble));
        }
    }
    TraceAudit audit(options, piped ? std::filesystem::path() : options.trace.parent_path());
    std::error_code sizeless;
    const std::uintmax_t size = piped ? 0 : std::filesystem::file_size(options.trace, sizeless);
    const std::optional<Problem> fault = console.watch("Auditing", [&](const Progress& progress) {
        return audit.read(piped ? *options.input : file, sizeless ? 0 : size, progress);
    });
    for (const Problem& warning : audit.warnings()) {
        warn(console, name, warning);
    }
    if (fault) {
        return refuse(console, name, *fault);
    }
    if (!(console.out << (options.json ? jsonOf(audit) : textOf(audit))).flush()) {
        return refuse(console, "standard output", {{}, "the findings could not be written. Check for a full disk."});
    }
    return audit.auditor.findings().empty() ? Exit::Fine : Exit::Failed;
}

} // namespace graze::core
