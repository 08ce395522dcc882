#include "analysis/audit/audit.h"

#include "analysis/audit/body_step.h"

namespace graze::core {
namespace {

/// A row of `GRAZE_FINDING_KINDS`.
struct FindingRule {
    AuditCheck* check;
    int turn;
    CheckScope scope;
    FindingMerging merging;
    Evidence needs;
};

#define GRAZE_ROW(name, word, check, turn, scope, merging, needs)                                                      \
    FindingRule{check, turn, CheckScope::scope, FindingMerging::merging, needs},
constexpr auto findingRules = [] {
    using enum Evidence;
    return std::array{GRAZE_FINDING_KINDS(GRAZE_ROW)};
}();
#undef GRAZE_ROW

const FindingRule& ruleOf(FindingKind kind) {
    return findingRules[static_cast<std::size_t>(kind)];
}

/// One rule for each check, in the order in which the checks run.
std::vector<FindingRule> rulesByTurn() {
    std::vector<FindingRule> rules;
    for (const FindingRule& rule : findingRules) {
        if (std::ranges::count(rules, rule.check, &FindingRule::check) == 0) {
            rules.insert(std::ranges::upper_bound(rules, rule.turn, {}, &FindingRule::turn), rule);
        }
    }
    return rules;
}

/// Runs the checks whose scope is at most `widest`.
void runChecks(const BodyStep& step, CheckScope widest, std::vector<Violation>& violations) {
    static const std::vector<FindingRule> rules = rulesByTurn();
    for (const FindingRule& rule : rules) {
        if (rule.scope <= (step.now.isPlaced(step.body) ? widest : CheckScope::Numbers)) {
            rule.check(step, violations);
        }
    }
}

bool isAudited(const FrameGeometry& now, int body) {
    return now.isRunning(body) && !isExcused(now.frame, body);
}

BodyStep stepOf(const FrameGeometry* before, const FrameGeometry& now, int body, double tolerance, BodyHistory& history,
                Evidence evidence) {
    BodyStep step{before, now, body, tolerance + 10 * touchTolerance, history, evidence, std::nullopt};
    if (before != nullptr && before->frame.tick + 1 == now.frame.tick) {
        step.start = before->find(Thing::object(now.frame.bodies[body].object));
        if (step.start && step.start->body < 0) {
            step.start.reset();
        }
    }
    return step;
}

/// A finding that a frame showed, kept to tell whether a later violation continues it.
struct OpenFinding {
    FindingKind kind = FindingKind::Tunnel;
    int object = 0;
    std::optional<Thing> thing;
    Box area;               ///< Round `thing`.
    std::size_t number = 0; ///< Among all that were found.

    [[nodiscard]] bool isContinuedBy(const Violation& violation) const {
        if (kind != violation.kind) {
            return false;
        }
        const FindingMerging merging = ruleOf(kind).merging;
        if (!thing || !violation.other || merging == FindingMerging::AnyThing) {
            return true;
        }
        const Obstacle& other = *violation.other;
        return (thing->kind == other.thing.kind && thing->index == other.thing.index) ||
               (merging == FindingMerging::AbuttingThings && area.grown(touchTolerance).meets(other.shape.bounds()));
    }
};

/// The number of the finding that `violation` continues. `open` is sorted by object.
std::optional<std::size_t> continuedFinding(const Violation& violation, std::span<const OpenFinding> open) {
    for (const OpenFinding& finding : std::ranges::equal_range(open, violation.object, {}, &OpenFinding::object)) {
        if (finding.isContinuedBy(violation)) {
            return finding.number;
        }
    }
    return std::nullopt;
}

OpenFinding openFindingOf(const Violation& violation, std::size_t number) {
    const std::optional<Obstacle>& other = violation.other;
    return {violation.kind, violation.object, other ? std::optional(other->thing) : std::nullopt,
            other ? other->shape.bounds() : Box{}, number};
}

Finding findingOf(const Violation& violation, const Frame& frame) {
    const Scene& scene = *frame.scene;
    return {violation.kind,
            frame.tick - violation.ticksAgo,
            frame.tick,
            scene.objects[violation.object].id,
            violation.other ? std::string(idOf(scene, violation.other->thing)) : std::string(),
            violation.at,
            violation.text()};
}

} // namespace

struct Auditor::AuditedFrame {
    AuditedFrame(std::shared_ptr<const Level> ownLevel, Frame ownFrame, const FrameGeometry* before)
        : level(std::move(ownLevel)),
          frame(std::move(ownFrame)),
          geometry(*level, frame, before),
          histories(frame.bodies.size()) {}

    std::shared_ptr<const Level> level;
    Frame frame;
    FrameGeometry geometry;
    std::vector<BodyHistory> histories; ///< By body.
    std::vector<OpenFinding> open;      ///< Sorted by object.
};

std::span<const Finding> Auditor::add(const Frame& frame, std::shared_ptr<const Level> level) {
    const AuditedFrame* before = m_latest.get();
    if (!level) {
        level = before != nullptr && before->frame.scene == frame.scene
                    ? before->level
                    : std::make_shared<const Level>(*frame.scene, before != nullptr ? before->level.get() : nullptr);
    }
    const FrameGeometry* earlier = before != nullptr ? &before->geometry : nullptr;
    const auto now = std::make_shared<AuditedFrame>(std::move(level), frame, earlier);
    m_fresh.clear();
    for (const Violation& violation : checkBodies(*now)) {
        record(violation, *now);
    }
    m_evidence = withEvidenceOf(earlier, now->geometry, m_evidence);
    m_latest = now;
    return m_fresh;
}

std::vector<Violation> Auditor::checkBodies(AuditedFrame& now) const {
    const FrameGeometry* earlier = m_latest ? &m_latest->geometry : nullptr;
    std::vector<Violation> violations;
    for (int body = 0; body < now.geometry.bodyCount(); ++body) {
        if (!isAudited(now.geometry, body)) {
            continue;
        }
        const bool placed = now.geometry.isPlaced(body);
        if (const int was = m_latest && placed ? m_latest->level->bodyOf(now.frame.bodies[body].object) : -1;
            was >= 0) {
            now.histories[body] = m_latest->histories[was];
        }
        const BodyStep step = stepOf(earlier, now.geometry, body, m_options.tolerance, now.histories[body], m_evidence);
        runChecks(step, CheckScope::ManyTicks, violations);
        if (placed) {
            updateFloorHistory(step);
        }
    }
    return violations;
}

void Auditor::record(const Violation& violation, AuditedFrame& now) {
    std::optional<std::size_t> number = m_latest ? continuedFinding(violation, m_latest->open) : std::nullopt;
    number = number ? number : continuedFinding(violation, now.open);
    if (!number) {
        number = m_findings.size() + m_omitted;
        m_fresh.push_back(findingOf(violation, now.frame));
        m_fresh.back().run = m_run;
        if (*number < m_options.mostKept) {
            m_findings.push_back(m_fresh.back());
        } else {
            ++m_omitted;
        }
    } else if (*number < m_findings.size()) {
        m_findings[*number].until = now.frame.tick;
    }
    now.open.push_back(openFindingOf(violation, *number));
}

void Auditor::startRun(double tolerance) {
    m_options.tolerance = tolerance;
    m_latest.reset();
    ++m_run;
}

std::vector<Skipped> Auditor::skipped() const {
    std::vector<Skipped> list;
    for (const FindingKind kind : allFindingKinds) {
        if (const char* advice = adviceFor(ruleOf(kind).needs, m_evidence)) {
            list.push_back({kind, advice});
        }
    }
    return list;
}

std::vector<Finding> auditStep(const Level& level, const Frame& before, const Frame& now, double tolerance) {
    const FrameGeometry earlier(level, before);
    const FrameGeometry geometry(level, now);
    std::vector<Violation> violations;
    BodyHistory history;
    history.dropping = before.input.holds(Key::Down);
    for (int body = 0; body < geometry.bodyCount(); ++body) {
        if (isAudited(geometry, body)) {
            runChecks(stepOf(&earlier, geometry, body, tolerance, history, Evidence::None), CheckScope::OneTick,
                      violations);
        }
    }
    std::vector<Finding> findings;
    std::vector<OpenFinding> open;
    for (const Violation& violation : violations) {
        if (!continuedFinding(violation, open)) {
            findings.push_back(findingOf(violation, now));
        }
        open.push_back(openFindingOf(violation, 0));
    }
    return findings;
}

} // namespace graze::core
