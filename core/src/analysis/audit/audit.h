#pragma once

#include "analysis/audit/evidence.h"
#include "analysis/audit/ledger.h"

// Collision bugs, worked out from frames and exact geometry alone.

namespace graze::core {

inline constexpr double defaultAuditTolerance = 0.5; // px

struct AuditOptions {
    double tolerance = defaultAuditTolerance; ///< px; 0 or more.
    std::size_t mostKept = 10'000;            ///< Later findings are returned and counted, but not kept.
    std::vector<Query> ignore = {};           ///< What these pick out is only counted.
};

/// A kind of finding that the frames gave too little to check.
struct Skipped {
    FindingKind kind = FindingKind::Tunnel;
    std::string text; ///< What to record for it.

    friend bool operator==(const Skipped&, const Skipped&) = default;
};

/// For each advice, the kinds that it is for, such as "snag, gap".
[[nodiscard]] std::vector<std::pair<std::string, std::string>> byAdvice(std::span<const Skipped> skipped);

/// Audits frames as they come. It holds the latest frame and the kept findings, however long the run. A copy goes on
/// independently.
class Auditor {
public:
    explicit Auditor(const AuditOptions& options = {})
        : m_tolerance(options.tolerance), m_ledger(options.mostKept, options.ignore) {}

    /// Takes the next frame, whose tick is above the last one's, and returns the findings that became known in it,
    /// which may be a few ticks after their own. They stay valid until the next call. `level` is that of the frame's
    /// scene; without it, one is made when the scene changes.
    std::span<const Finding> add(const Frame& frame, std::shared_ptr<const Level> level = nullptr);

    /// The next frame begins another run of the same trace.
    void startRun(double tolerance, std::vector<Query> ignore = {});

    /// The findings and notes as they stand if the run ends here, in the order in which they became known.
    [[nodiscard]] std::vector<Finding> findings() const;

    [[nodiscard]] const Ledger& ledger() const { return m_ledger; }

    /// How many more findings and notes there were than are kept.
    [[nodiscard]] std::size_t omitted() const { return m_ledger.list().omitted(false) + m_ledger.list().omitted(true); }

    [[nodiscard]] std::vector<Skipped> skipped() const;

private:
    struct AuditedFrame;

    void checkBody(AuditedFrame& now, int body, std::vector<Violation>& violations);

    double m_tolerance;
    Ledger m_ledger;
    std::shared_ptr<const AuditedFrame> m_latest;
    std::shared_ptr<const Level> m_firstLevel; ///< Of the run.
    Evidence m_evidence = Evidence::None;      ///< Of all frames so far.
};

/// What one tick shows with no history: every kind whose scope is not `ManyTicks`, whether it began in `now` or
/// earlier. Both frames are of `level`.
[[nodiscard]] std::vector<Finding> auditStep(const Level& level, const Frame& before, const Frame& now,
                                             double tolerance = defaultAuditTolerance);

} // namespace graze::core
