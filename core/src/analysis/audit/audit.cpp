#include "analysis/audit/audit.h"

#include "analysis/audit/body_step.h"

namespace graze::core {
namespace {

/// A row of `GRAZE_FINDING_KINDS`.
struct FindingRule {
    AuditCheck* check;
    int turn;
    CheckScope scope;
    Evidence needs;
};

#define GRAZE_ROW(name, word, check, turn, rank, grade, scope, merging, needs)                                         \
    FindingRule{check, turn, CheckScope::scope, needs},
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

BodyStep stepOf(const FrameGeometry* before, const FrameGeometry& now, int body, double tolerance, BodyHistory& history,
                Evidence evidence) {
    BodyStep step{before, now, body, tolerance + 10 * touchTolerance, history, evidence, std::nullopt};
    const int object = step.state().object;
    if (before != nullptr && before->frame.tick + 1 == now.frame.tick) {
        step.start = before->find(Thing::object(object));
        if (step.start && step.start->body < 0) {
            step.start.reset();
        }
    }
    if (step.start && now.isPlaced(body)) {
        step.move = step.keptItsForm(object) ? step.state().at - step.start->shape.at : step.sweptShape().move;
        step.seconds = secondsBetween(before->frame, now.frame);
    }
    return step;
}

/// The object of the game's own body that follows the keys best. None if one of the scene's players is there.
std::optional<int> steeredBodyOf(const FrameGeometry& frame, std::span<const BodyHistory> histories) {
    constexpr int leastTicks = 3;
    std::optional<int> steered;
    int best = leastTicks - 1;
    for (int body = 0; body < frame.bodyCount(); ++body) {
        const BodyFrame& own = frame.frame.bodies[body];
        if (!frame.isRunning(body)) {
            continue;
        }
        if (!own.recorded && isPlayer(frame.level.bodies()[body].motion)) {
            return std::nullopt;
        }
        const BodyTraits& traits = histories[body].traits;
        if (const int score = traits.withKeys - 3 * traits.againstKeys; own.recorded && score > best) {
            best = score;
            steered = own.object;
        }
    }
    return steered;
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
    std::optional<int> steered;         ///< As far as this frame shows.
};

std::span<const Finding> Auditor::add(const Frame& frame, std::shared_ptr<const Level> level) {
    const AuditedFrame* before = m_latest.get();
    if (!level) {
        level = before != nullptr && before->frame.scene == frame.scene
                    ? before->level
                    : std::make_shared<const Level>(*frame.scene, before != nullptr ? before->level.get() : nullptr);
    }
    if (before == nullptr && std::exchange(m_firstLevel, level) != level) {
        m_evidence = m_evidence | evidenceOf(*level);
    }
    const FrameGeometry* earlier = before != nullptr ? &before->geometry : nullptr;
    const auto now = std::make_shared<AuditedFrame>(std::move(level), frame, earlier);
    m_evidence = withEvidenceOf(earlier, now->geometry, m_evidence);
    m_ledger.beginFrame(earlier, now->geometry);
    std::vector<Violation> violations;
    for (int body = 0; body < now->geometry.bodyCount(); ++body) {
        if (now->geometry.isRunning(body)) {
            checkBody(*now, body, violations);
        }
    }
    now->steered = steeredBodyOf(now->geometry, now->histories);
    m_latest = now;
    return m_ledger.fresh();
}

void Auditor::checkBody(AuditedFrame& now, int body, std::vector<Violation>& violations) {
    const BodyFrame& own = now.frame.bodies[body];
    const bool isPlaced = now.geometry.isPlaced(body);
    const int was = m_latest ? m_latest->level->bodyOf(own.object) : -1;
    BodyHistory& history = now.histories[body];
    if (was >= 0) {
        history = m_latest->histories[was];
    }
    BodyStep step =
        stepOf(m_latest ? &m_latest->geometry : nullptr, now.geometry, body, m_tolerance, history, m_evidence);
    step.isSteered =
        own.recorded ? m_latest && m_latest->steered == own.object : isPlayer(kindOf(step.object().motion));
    violations.clear();
    const bool isChecked = !isExcused(now.frame, body);
    if (isChecked) {
        if (isPlaced) {
            step.around = surroundingsOf(step);
            m_evidence = m_evidence | evidenceOf(step);
        }
        runChecks(step, CheckScope::ManyTicks, violations);
    } else if (isPlaced && !own.teleported && !step.leaps()) { // What it died of can still be checked.
        checkPhantom(step, violations);
    }
    for (const Violation& violation : violations) {
        m_ledger.record(violation, now.frame, step.seconds);
    }
    if (isChecked && isPlaced) {
        updateHistory(step);
    } else {
        const BodyTraits traits = history.traits;
        history = {};
        history.traits = traits;
    }
}

void Auditor::startRun(double tolerance, std::vector<Query> ignore) {
    m_tolerance = tolerance;
    m_latest.reset();
    m_ledger.startRun(std::move(ignore));
}

std::vector<Finding> Auditor::findings() const {
    std::vector<Finding> all = m_ledger.list().kept();
    std::ranges::move(m_ledger.unsettled(), std::back_inserter(all));
    return all;
}

std::vector<Skipped> Auditor::skipped() const {
    std::vector<Skipped> list;
    for (const FindingKind kind : allFindingKinds) {
        const char* advice = adviceFor(ruleOf(kind).needs, m_evidence);
        if (advice != nullptr && std::ranges::count(m_ledger.list().kept(), kind, &Finding::kind) == 0) {
            list.push_back({kind, advice});
        }
    }
    return list;
}

std::vector<std::pair<std::string, std::string>> byAdvice(std::span<const Skipped> skipped) {
    std::vector<std::pair<std::string, std::string>> lines;
    for (const Skipped& own : skipped) {
        const auto line = std::ranges::find_if(lines, [&](const auto& other) { return other.second == own.text; });
        if (line == lines.end()) {
            lines.emplace_back(keyword(own.kind), own.text);
        } else {
            line->first.append(", ").append(keyword(own.kind));
        }
    }
    return lines;
}

std::vector<Finding> auditStep(const Level& level, const Frame& before, const Frame& now, double tolerance) {
    const FrameGeometry earlier(level, before);
    const FrameGeometry geometry(level, now);
    Ledger ledger(0, {});
    std::vector<Violation> violations;
    for (int body = 0; body < geometry.bodyCount(); ++body) {
        if (!geometry.isRunning(body) || isExcused(now, body)) {
            continue;
        }
        BodyHistory history;
        history.dropping = before.input.holds(Key::Down);
        const BodyStep step = stepOf(&earlier, geometry, body, tolerance, history, Evidence::None);
        violations.clear();
        runChecks(step, CheckScope::OneTick, violations);
        for (Violation& violation : violations) {
            violation.proviso.reset();
            ledger.record(violation, now, 0);
        }
    }
    return {ledger.fresh().begin(), ledger.fresh().end()};
}

} // namespace graze::core
