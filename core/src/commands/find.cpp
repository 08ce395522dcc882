#include "commands/find.h"

#include "analysis/sentences.h"
#include "commands/trace_audit.h"
#include "formats/common/json_writer.h"
#include "query/hints.h"

#include <fmt/format.h>

#include <set>

namespace graze::core {
namespace {

/// Ticks in a row that match.
struct Match {
    int run = 0; ///< From 1.
    Tick tick = 0;
    Tick until = 0;
    std::string text; ///< Of the first.
};

class Finder {
public:
    explicit Finder(const Query& query) : m_query(query) {}

    std::vector<Match> matches;
    std::vector<std::string> warnings; ///< About names in the query that no run has.
    int runs = 0;

    [[nodiscard]] Result<void> search(TraceStream& stream, const Progress& progress) {
        Result<void> done = m_query.needsFindings() && !m_query.negated ? searchFindings(stream, progress)
                                                                        : searchFrames(stream, progress);
        runs = stream.runs();
        return done;
    }

private:
    /// A finding is listed at its own tick, and not at the later one in which it became known.
    [[nodiscard]] Result<void> searchFindings(TraceStream& stream, const Progress& progress) {
        return auditOf(stream, {}, progress).map([&](const Auditor& auditor) {
            for (const Finding& finding : inOrder(auditor.findings())) {
                if (m_query.picks(finding)) {
                    matches.push_back({finding.run + 1, finding.tick, finding.tick, finding.text});
                }
            }
            if (auditor.omitted() > 0) {
                warnings.push_back(fmt::format(
                    "{} later findings were not searched. Ignore the common ones in the header.", auditor.omitted()));
            }
        });
    }

    [[nodiscard]] Result<void> searchFrames(TraceStream& stream, const Progress& progress) {
        StreamFrames frames(true);
        Auditor auditor;
        const auto visit = [&] {
            frames.follow(stream);
            noteVariables(frames.now());
            const TraceHeader& header = *stream.state().header;
            if (stream.beginsRun()) {
                auditor.startRun(header.tolerance.value_or(defaultAuditTolerance), header.ignore);
            }
            const auto findings =
                m_query.needsFindings() ? auditor.add(frames.now(), frames.level()) : std::span<const Finding>();
            note({frames.before(), frames.now(), findings}, stream.runs());
            return true;
        };
        return stream.read(visit, progress).map([&] {
            warnings = matches.empty() && frames.now().scene ? warningsOf(m_query, *frames.now().scene) : warnings;
            warnOfUnknownVariables();
        });
    }

    void noteVariables(const Frame& frame) {
        if (!matches.empty() || std::ranges::all_of(m_query.conditions, &std::string::empty, &Condition::property)) {
            return;
        }
        constexpr std::size_t most = 10'000;
        for (const BodyFrame& body : frame.bodies) {
            for (const Variable& variable :
                 body.properties&& m_variables.size() < most ? body.properties->list : std::span<const Variable>()) {
                m_variables.insert(variable.name);
            }
        }
    }

    void warnOfUnknownVariables() {
        const std::vector<std::string_view> known(m_variables.begin(), m_variables.end());
        for (const Condition& condition : m_query.conditions) {
            if (matches.empty() && !condition.property.empty() && !m_variables.contains(condition.property)) {
                warnings.push_back(fmt::format(
                    "no body has the variable {}{}.", inQuotes(condition.property),
                    known.empty() ? "" : "; the nearest is " + inQuotes(nearestWord(condition.property, known))));
            }
        }
    }

    void note(const Moment& moment, int run) {
        if (!m_query.matches(moment)) {
            return;
        }
        const Tick tick = moment.now.tick;
        if (!matches.empty() && matches.back().run == run && matches.back().until + 1 == tick &&
            m_query.matchesAState(moment)) {
            matches.back().until = tick;
            return;
        }
        const std::vector<int> items = m_query.matchingItems(moment);
        matches.push_back({run, tick, tick,
                           items.empty()
                               ? m_query.text
                               : sentenceOf(*itemAt(moment, m_query.subject, items.front()), m_query.subject)});
    }

    const Query& m_query;
    std::set<std::string> m_variables; ///< Those seen before the first match.
};

std::string jsonOf(std::span<const Match> matches) {
    std::string out;
    {
        JsonScope json(out, "{}");
        JsonScope list(json.key("matches"), "[]");
        std::optional<std::pair<int, Tick>> last;
        for (const Match& match : matches) {
            for (Tick tick = match.tick; tick <= match.until && last != std::pair(match.run, tick); ++tick) {
                last = {match.run, tick};
                JsonScope item(list.item(), "{}");
                item.add("run", std::int64_t{match.run});
                item.add("tick", tick);
            }
        }
    }
    return out;
}

} // namespace

Exit findCommand(const FindOptions& options, const Console& console) {
    const Result<Query> query = parseQuery(options.query);
    if (!query) {
        return refuse(console, "QUERY", query.error());
    }
    Finder finder(*query);
    if (const std::optional<Exit> failed =
            readTrace(options.trace, console, "Searching", std::bind_front(&Finder::search, &finder))) {
        return *failed;
    }
    for (const std::string& warning : finder.warnings) {
        warn(console, "QUERY", {{}, warning});
    }
    if (options.json) {
        console.out << jsonOf(finder.matches) << '\n';
    } else if (finder.matches.empty()) {
        console.tell("No tick matches.");
    }
    for (const Match& match : options.json ? std::span<const Match>() : finder.matches) {
        console.print(fmt::format("{}{}: {}", finder.runs > 1 ? fmt::format("run {}, ", match.run) : "",
                                  match.until > match.tick ? fmt::format("ticks {} to {}", match.tick, match.until)
                                                           : fmt::format("tick {}", match.tick),
                                  match.text));
    }
    return finder.matches.empty() ? Exit::Failed : Exit::Fine;
}

} // namespace graze::core
