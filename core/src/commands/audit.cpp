#include "commands/audit.h"

#include "commands/trace_audit.h"
#include "formats/common/json_writer.h"

#include <fmt/ranges.h>

namespace graze::core {
namespace {

struct AuditReport {
    Auditor auditor;
    std::vector<Finding> findings; ///< And notes, in order.
    std::int64_t runs = 0;
    std::int64_t frames = 0;

    [[nodiscard]] const FindingList& list() const { return auditor.ledger().list(); }
    [[nodiscard]] std::int64_t count(bool notes) const {
        return std::ranges::count(findings, notes, &Finding::note) + static_cast<std::int64_t>(list().omitted(notes));
    }
};

void addWhere(JsonScope& json, const Finding& finding) {
    if (!finding.where.empty()) {
        json.add("where", finding.where);
    }
}

void addFindings(JsonScope& json, std::string_view key, const AuditReport& report, bool notes) {
    JsonScope list(json.key(key), "[]");
    for (const Finding& finding : report.findings) {
        if (finding.note != notes) {
            continue;
        }
        JsonScope item(list.item(), "{}");
        item.add("kind", finding.kind);
        item.add("run", std::int64_t{finding.run + 1});
        item.add("tick", finding.tick);
        item.add("until", finding.until);
        item.add("a", finding.a);
        item.add("b", finding.b.empty() ? std::nullopt : std::optional(finding.b));
        item.add("at", finding.at);
        if (finding.kind == FindingKind::Sunk || finding.kind == FindingKind::BornInside) {
            item.add("depth", finding.size);
        }
        addWhere(item, finding);
        item.add("text", finding.text);
    }
}

void addGroups(JsonScope& json, const AuditReport& report) {
    JsonScope list(json.key("groups"), "[]");
    for (const FindingGroup& group : report.list().groupsOf(report.findings)) {
        const Finding& worst = group.worstMember();
        JsonScope item(list.item(), "{}");
        item.add("kind", worst.kind);
        item.add("a", group.a);
        item.add("count", static_cast<std::int64_t>(group.count));
        item.add("note", worst.note);
        {
            JsonScope place(item.key("worst"), "{}");
            place.add("run", std::int64_t{worst.run + 1});
            place.add("tick", worst.worst);
        }
        addWhere(item, worst);
        item.add("text", worst.text);
    }
}

std::string jsonOf(const AuditReport& report) {
    std::string out;
    {
        JsonScope json(out, "{}");
        addFindings(json, "findings", report, false);
        addFindings(json, "notes", report, true);
        addGroups(json, report);
        for (const bool notes : {false, true}) {
            if (report.list().omitted(notes) > 0) {
                json.add(notes ? "omitted_notes" : "omitted", static_cast<std::int64_t>(report.list().omitted(notes)));
            }
        }
        json.add("ignored", static_cast<std::int64_t>(report.auditor.ledger().ignored()));
        JsonScope list(json.key("skipped"), "[]");
        for (const Skipped& skipped : report.auditor.skipped()) {
            JsonScope item(list.item(), "{}");
            item.add("kind", skipped.kind);
            item.add("text", skipped.text);
        }
    }
    return out + '\n';
}

std::string runOf(const AuditReport& report, const Finding& finding) {
    return report.runs > 1 ? fmt::format("run {}, ", finding.run + 1) : "";
}

std::string linesOf(const AuditReport& report) {
    std::string out;
    for (const Finding& finding : report.findings) {
        out += (finding.note ? "note: " : "") + runOf(report, finding);
        out += finding.until > finding.tick ? fmt::format("ticks {} to {}", finding.tick, finding.until)
                                            : fmt::format("tick {}", finding.tick);
        out += fmt::format(": {} [{}]\n", printable(finding.text), keyword(finding.kind));
    }
    if (report.auditor.omitted() > 0) {
        out += fmt::format("{} more are not shown.\n", report.auditor.omitted());
    }
    for (const Skipped& kind : report.auditor.skipped()) {
        out += fmt::format("not checked: {}. {}\n", keyword(kind.kind), printable(kind.text));
    }
    return out;
}

/// Such as "also at ticks 5, 9 and 30 more". The worst is left out.
std::string othersOf(const AuditReport& report, const FindingGroup& group) {
    constexpr std::size_t mostNamed = 6;
    std::vector<std::string> ticks;
    for (const Finding& member : group.members) {
        if (&member != &group.worstMember() && ticks.size() < mostNamed) {
            const std::string tick = report.runs > 1 ? fmt::format("{} of run {}", member.tick, member.run + 1)
                                                     : std::to_string(member.tick);
            if (ticks.empty() || ticks.back() != tick) {
                ticks.push_back(tick);
            }
        }
    }
    const std::size_t more = group.count - 1 - ticks.size();
    return ticks.empty() ? ""
                         : fmt::format("    Also at {} {}{}.\n", ticks.size() > 1 ? "ticks" : "tick",
                                       fmt::join(ticks, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string groupedLinesOf(const AuditReport& report) {
    std::string out;
    for (const FindingGroup& group : report.list().groupsOf(report.findings)) {
        const Finding& worst = group.worstMember();
        out += fmt::format("{}{} of {}, {} {}tick {}:\n    {}\n{}\n", worst.note ? "note: " : "", keyword(worst.kind),
                           printable(group.a), group.count > 1 ? fmt::format("{} times, worst at", group.count) : "at",
                           runOf(report, worst), worst.worst, printable(worst.text), othersOf(report, group));
    }
    for (const auto& [kinds, advice] : byAdvice(report.auditor.skipped())) {
        out += fmt::format("not checked: {}. {}\n", kinds, advice);
    }
    return out;
}

std::string summaryOf(const AuditReport& report) {
    const std::size_t kinds = allFindingKinds.size();
    const std::size_t ignored = report.auditor.ledger().ignored();
    return fmt::format("{}{} in {}{}, with {} of {} kinds checked{}.\n", counted(report.count(false), "finding"),
                       report.count(true) > 0 ? " and " + counted(report.count(true), "note") : "",
                       counted(report.frames, "frame"), report.runs > 1 ? fmt::format(" of {} runs", report.runs) : "",
                       kinds - report.auditor.skipped().size(), kinds,
                       ignored > 0 ? fmt::format(" and {} ignored", ignored) : "");
}

} // namespace

Exit auditCommand(const AuditCommandOptions& options, const Console& console) {
    TraceAuditOptions auditOptions{options.tolerance, {}};
    for (const std::string& text : options.ignore) {
        Result<Query> query = parseFindingQuery(text);
        if (!query) {
            return refuse(console, "--ignore", query.error());
        }
        auditOptions.ignore.push_back(std::move(*query));
    }
    AuditReport report;
    const auto audit = [&](TraceStream& stream, const Progress& progress) {
        return auditOf(stream, auditOptions, progress).map([&](const Auditor& auditor) {
            report = {auditor, inOrder(auditor.findings()), stream.runs(), stream.frames()};
        });
    };
    if (const std::optional<Exit> failed = readTrace(options.trace, console, "Auditing", audit)) {
        return *failed;
    }
    if (!auditOptions.ignore.empty() && report.auditor.ledger().ignored() == 0 && report.count(false) > 0) {
        warn(console, "--ignore",
             {{}, "it picks no finding. Ids match in exact letter case, and * stands for any text."});
    }
    const bool isGrouped = options.grouped.value_or(console.outIsScreen);
    console.out << (options.json ? jsonOf(report)
                                 : (isGrouped ? groupedLinesOf(report) : linesOf(report)) + summaryOf(report));
    if (!console.out.flush()) {
        return refuse(console, "standard output", {{}, "the findings could not be written. Check for a full disk."});
    }
    return report.count(false) == 0 ? Exit::Fine : Exit::Failed;
}

} // namespace graze::core
