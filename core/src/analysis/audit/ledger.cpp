#include "analysis/audit/ledger.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

#define GRAZE_ROW(name, word, check, turn, rank, grade, scope, merging, needs)                                         \
    std::pair(FindingGrade::grade, FindingMerging::merging),
constexpr std::array gradesAndMergings{GRAZE_FINDING_KINDS(GRAZE_ROW)};
#undef GRAZE_ROW

FindingGrade gradeOf(FindingKind kind) {
    return gradesAndMergings[static_cast<std::size_t>(kind)].first;
}

FindingMerging mergingOf(FindingKind kind) {
    return gradesAndMergings[static_cast<std::size_t>(kind)].second;
}

/// That of the contact that it is about, else the body's, else that of any contact of the body.
std::string_view sourceLineOf(const Violation& violation, const Frame& frame) {
    if (!violation.where.empty()) {
        return violation.where;
    }
    int where = frame.body(violation.object)->where;
    if (where >= 0 && violation.kind == FindingKind::Tunnel) { // A block by that solid came too late to matter.
        return frame.sourceLine(where);
    }
    for (const Contact& contact : frame.contactsOf(violation.object)) {
        if (contact.where >= 0 && violation.other && contact.b == violation.other->thing) {
            return frame.sourceLine(contact.where);
        }
        where = where >= 0 ? where : contact.where;
    }
    return frame.sourceLine(where);
}

/// Sets all that a finding tells of its worst tick.
void describe(Finding& finding, const Violation& violation, const Frame& frame) {
    finding.b = violation.other ? idOf(*frame.scene, violation.other->thing) : std::string_view();
    finding.at = violation.at;
    finding.note = violation.isSlight || gradeOf(violation.kind) == FindingGrade::Note;
    finding.worst = frame.tick;
    finding.size = violation.size;
    finding.where = sourceLineOf(violation, frame);
    finding.text = violation.text() + (finding.where.empty() ? "" : fmt::format(" See {}.", finding.where));
}

/// How far it went in the tick from `before` to `now`, scaled to one of `seconds`. Nothing if it was not seen to.
std::optional<Vec2> moveOf(int object, const FrameGeometry* before, const FrameGeometry& now, double seconds) {
    if (before == nullptr || before->frame.tick + 1 != now.frame.tick) {
        return std::nullopt;
    }
    const std::optional<Obstacle> was = before->find(Thing::object(object));
    const std::optional<Obstacle> is = now.find(Thing::object(object));
    if (!was || !is || is->body < 0 || now.frame.bodies[is->body].teleported) {
        return std::nullopt;
    }
    const double taken = secondsBetween(before->frame, now.frame);
    return (is->shape.bounds().centre() - was->shape.bounds().centre()) *
           (seconds > 0 && taken > 0 ? seconds / taken : 1);
}

} // namespace

bool Ledger::Open::isContinuedBy(const Violation& violation) const {
    if (kind != violation.kind) {
        return false;
    }
    const FindingMerging merging = mergingOf(kind);
    if (!thing || !violation.other || merging == FindingMerging::AnyThing) {
        return true;
    }
    const Obstacle& other = *violation.other;
    return (thing->kind == other.thing.kind && thing->index == other.thing.index) ||
           (merging == FindingMerging::AbuttingThings && area.grown(touchTolerance).meets(other.shape.bounds()));
}

void Ledger::startRun(std::vector<Query> ignore) {
    for (const Held& held : std::exchange(m_held, {})) {
        if (held.proviso.holdsAtEnd) {
            static_cast<void>(admit(held.finding));
        }
    }
    m_open.clear();
    m_ignore = std::move(ignore);
    ++m_run;
}

void Ledger::beginFrame(const FrameGeometry* before, const FrameGeometry& now) {
    ++m_frame;
    m_fresh.clear();
    for (Held& held : std::exchange(m_held, {})) {
        const std::optional<Vec2> move = moveOf(held.object, before, now, held.seconds);
        const std::optional<bool> holds = move ? held.proviso.holdsAfter(*move) : held.proviso.holdsAtEnd;
        if (!holds) {
            m_held.push_back(std::move(held));
        } else if (*holds) {
            held.open.place = admit(held.finding);
            m_open.emplace(held.object, held.open);
        }
    }
    std::erase_if(m_open, [&](const auto& entry) { return entry.second.lastFrame < m_frame; });
}

void Ledger::record(const Violation& violation, const Frame& frame, double seconds) {
    const std::optional<Obstacle>& other = violation.other;
    Open open{violation.kind, other ? std::optional(other->thing) : std::nullopt, other ? other->shape.bounds() : Box{},
              m_frame + 1 + violation.lingers, std::nullopt};
    const auto [first, last] = m_open.equal_range(violation.object);
    const auto continued =
        std::find_if(first, last, [&](const auto& own) { return own.second.isContinuedBy(violation); });
    if (continued != last) {
        open.place = continued->second.place;
        extend(open, violation, frame);
        if (mergingOf(violation.kind) != FindingMerging::AbuttingThings) {
            m_open.erase(continued);
        }
        m_open.emplace(violation.object, open);
        return;
    }
    Finding finding{violation.kind,
                    frame.tick - violation.ticksAgo,
                    frame.tick,
                    frame.scene->objects[violation.object].id,
                    {},
                    {},
                    {},
                    m_run};
    describe(finding, violation, frame);
    if (violation.proviso) {
        m_held.push_back({std::move(finding), violation.object, open, *violation.proviso, seconds});
    } else {
        open.place = admit(finding);
        m_open.emplace(violation.object, open);
    }
}

void Ledger::extend(const Open& open, const Violation& violation, const Frame& frame) {
    constexpr double noise = 1e-4; // px
    if (open.place) {
        Finding& finding = m_list.edit(*open.place);
        finding.until = frame.tick;
        if (violation.size > finding.size + noise) {
            describe(finding, violation, frame);
        }
    }
}

bool Ledger::isIgnored(const Finding& finding) const {
    return std::ranges::any_of(m_ignore, [&](const Query& query) { return query.picks(finding); });
}

std::optional<std::size_t> Ledger::admit(const Finding& finding) {
    if (isIgnored(finding)) {
        ++m_ignored;
        return std::nullopt;
    }
    m_fresh.push_back(finding);
    return m_list.add(finding);
}

std::vector<Finding> Ledger::unsettled() const {
    std::vector<Finding> findings;
    for (const Held& held : m_held) {
        if (held.proviso.holdsAtEnd && !isIgnored(held.finding)) {
            findings.push_back(held.finding);
        }
    }
    return findings;
}

std::size_t Ledger::ignored() const {
    return m_ignored + std::ranges::count_if(m_held, [&](const Held& held) {
               return held.proviso.holdsAtEnd && isIgnored(held.finding);
           });
}

} // namespace graze::core
