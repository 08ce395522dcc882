#pragma once

#include "analysis/audit/finding_list.h"
#include "analysis/audit/violation.h"

namespace graze::core {

/// Turns the violations of each tick into findings: it merges those that go on, holds back those with a proviso, and
/// leaves out the ignored.
class Ledger {
public:
    Ledger(std::size_t mostKept, std::vector<Query> ignore) : m_list(mostKept), m_ignore(std::move(ignore)) {}

    /// Settles all that was held back, and counts on to the next run.
    void startRun(std::vector<Query> ignore);

    /// Comes before the violations of `now`. `before` is null in a run's first frame.
    void beginFrame(const FrameGeometry* before, const FrameGeometry& now);

    /// `seconds` is as in `BodyStep`.
    void record(const Violation& violation, const Frame& frame, double seconds);

    /// Those that became known since the frame began.
    [[nodiscard]] std::span<const Finding> fresh() const { return m_fresh; }
    [[nodiscard]] const FindingList& list() const { return m_list; }

    /// Those that are held back, and would count if the run ended here.
    [[nodiscard]] std::vector<Finding> unsettled() const;
    [[nodiscard]] std::size_t ignored() const;

private:
    /// A finding that a later violation may continue.
    struct Open {
        FindingKind kind = FindingKind::Tunnel;
        std::optional<Thing> thing;
        Box area;                         ///< Round `thing`.
        std::int64_t lastFrame = 0;       ///< In which it can be continued.
        std::optional<std::size_t> place; ///< In the list.

        [[nodiscard]] bool isContinuedBy(const Violation& violation) const;
    };

    struct Held {
        Finding finding;
        int object = 0;
        Open open;
        Proviso proviso;
        double seconds = 0;
    };

    [[nodiscard]] bool isIgnored(const Finding& finding) const;
    [[nodiscard]] std::optional<std::size_t> admit(const Finding& finding);
    void extend(const Open& open, const Violation& violation, const Frame& frame);

    FindingList m_list;
    std::vector<Query> m_ignore;
    std::size_t m_ignored = 0;
    int m_run = 0;
    std::int64_t m_frame = 0;        ///< Counts them.
    std::multimap<int, Open> m_open; ///< By object.
    std::vector<Held> m_held;
    std::vector<Finding> m_fresh;
};

} // namespace graze::core
