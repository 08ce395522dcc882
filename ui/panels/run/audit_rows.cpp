#include "panels/run/audit_rows.h"

#include "common/text.h"

namespace graze::ui {
namespace {

ProblemRow findingRow(const Finding& finding, const std::string& group) {
    const QString lasts =
        finding.until > finding.tick ? Text::tr(" From tick %1 to %2.").arg(finding.tick).arg(finding.until) : "";
    return {.kind = toQt(keyword(finding.kind)),
            .text = (finding.note ? Text::tr("Note: ") : QString()) + toQt(finding.text) + lasts,
            .tick = finding.worst,
            .finding = finding,
            .group = group};
}

} // namespace

std::vector<ProblemRow> groupRows(const Survey& survey, std::vector<Finding> findings,
                                  const std::set<std::string>& open) {
    std::vector<ProblemRow> rows;
    if (survey.auditor() == nullptr) {
        return rows;
    }
    for (const FindingGroup& group : survey.auditor()->ledger().list().groupsOf(std::move(findings))) {
        const std::string query = group.query();
        rows.push_back(findingRow(group.worstMember(), query));
        rows.back().members = group.count;
        for (const Finding& member :
             group.count > 1 && open.contains(query) ? group.members : std::span<const Finding>()) {
            rows.emplace_back(findingRow(member, query)).kind = QString::fromUtf8("   ↳");
        }
    }
    return rows;
}

std::vector<ProblemRow> skippedRows(const Auditor& auditor) {
    std::vector<ProblemRow> rows;
    if (auditor.omitted() > 0) {
        rows.push_back(
            {.text = Text::tr("%1 later findings are counted, but not listed.").arg(auditor.omitted()), .quiet = true});
    }
    for (const auto& [kinds, advice] : byAdvice(auditor.skipped())) {
        rows.push_back({.text = Text::tr("Not checked: %1. %2").arg(toQt(kinds), toQt(advice)), .quiet = true});
    }
    return rows;
}

} // namespace graze::ui
