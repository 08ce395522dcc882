#pragma once

#include "analysis/moments.h"
#include "analysis/run_log.h"
#include "analysis/tick_strip.h"

namespace graze::core {

struct SurveyOptions {
    int body = -1; ///< The object that is marked and plotted. With -1, all are marked and the leading one is plotted.
    std::optional<Query> filter = {}; ///< Of the log.
    bool audits = true;
    double tolerance = defaultAuditTolerance; ///< px
    std::vector<Query> ignore = {};           ///< For the audit.
    std::string property = {};                ///< The one of the body's that is plotted.

    [[nodiscard]] AuditOptions auditOptions() const { return {.tolerance = tolerance, .ignore = ignore}; }
};

/// Whether a contact is one of those that are marked for `body`, which is as in `SurveyOptions`.
inline bool concerns(const Contact& contact, int body) {
    return body < 0 || contact.a == body || contact.b == Thing::object(body);
}

/// The findings of a run, by the tick in which they became known.
using KnownFindings = std::map<Tick, std::vector<Finding>>;

[[nodiscard]] std::span<const Finding> findingsKnownAt(const KnownFindings& known, Tick tick);

/// What the timeline, the log and the problems show of a recording, gathered in one pass. It grows with the recording.
class Survey {
public:
    explicit Survey(SurveyOptions options = {});

    [[nodiscard]] const SurveyOptions& options() const { return m_options; }

    /// The last tick that it has seen.
    [[nodiscard]] std::optional<Tick> lastTick() const { return m_last; }

    [[nodiscard]] const TickStrip& strip() const { return m_strip; }
    [[nodiscard]] const RunLog& log() const { return m_log; }
    [[nodiscard]] const KnownFindings& known() const { return m_known; }

    /// The id of the body that is plotted; empty before there is one.
    [[nodiscard]] const std::string& plotted() const { return m_plotted; }

    /// The buttons of a recording that cannot be edited. Its tick 1 is the recording's first.
    [[nodiscard]] const InputTrack& buttons() const { return m_buttons; }

    /// Calls `visit(finding)` for each, in order, with its `until` up to date.
    template <class Visit>
    void forFindings(Visit visit) const {
        std::ranges::for_each(m_beforeCut, visit);
        if (auditor() != nullptr) {
            const Ledger& ledger = auditor()->ledger();
            std::ranges::for_each(std::span(ledger.list().kept()).subspan(m_repeated), visit);
            std::ranges::for_each(ledger.unsettled(), visit);
        }
    }

    /// Those that hold in that tick.
    [[nodiscard]] std::vector<Finding> findingsAt(Tick tick) const;

    /// Null unless it audits.
    [[nodiscard]] const Auditor* auditor() const { return m_moments.auditor(); }

    /// Takes the frame that follows the last one.
    void add(Frame frame, Recording& recording);

    /// Takes all that `recording` has after the last tick, or as much as it gets to.
    void catchUp(Recording& recording, const Progress& progress);

    /// Forgets all after `frame`, from which the recording now goes on another way.
    void cutAfter(Frame frame, Recording& recording);

private:
    [[nodiscard]] TickSummary summaryOf(const Moment& moment);

    SurveyOptions m_options;
    Moments m_moments;
    std::optional<Tick> m_last;
    TickStrip m_strip;
    RunLog m_log;
    int m_body;
    std::string m_plotted;
    InputTrack m_buttons;
    KnownFindings m_known;
    std::vector<Finding> m_beforeCut; ///< Those that the auditor, which starts anew at a cut, no longer has.
    std::size_t m_repeated = 0;       ///< How many of the auditor's first ones are among those.
};

} // namespace graze::core
