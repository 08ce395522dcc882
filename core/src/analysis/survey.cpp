#include "analysis/survey.h"

#include "analysis/contact_changes.h"
#include "analysis/placing.h"

namespace graze::core {
namespace {

TickSummary::Mark markOf(EventType type) {
    switch (type) {
    case EventType::Jump: return TickSummary::Jumps;
    case EventType::Damage: return TickSummary::IsHurt;
    case EventType::Death: return TickSummary::Dies;
    case EventType::Goal: return TickSummary::Wins;
    case EventType::Dash: return TickSummary::Dashes;
    case EventType::Spring:
    case EventType::Stomp: return TickSummary::IsThrown;
    case EventType::Pickup: return TickSummary::PicksUp;
    case EventType::Checkpoint: return TickSummary::Saves;
    case EventType::Teleport: return TickSummary::Teleports;
    case EventType::Crumble: return TickSummary::Crumbles;
    default: return TickSummary::HasOtherEvent;
    }
}

void plot(TickSummary& summary, const BodyFrame& body, const std::string& propertyName) {
    const Variable* property = body.properties ? body.properties->find(propertyName) : nullptr;
    const Vec2 velocity = body.velocity;
    const std::array values{body.at.x,        body.at.y,
                            velocity.x,       velocity.y,
                            length(velocity), property != nullptr ? property->number.value_or(infinity) : infinity};
    for (std::size_t curve = 0; curve < values.size(); ++curve) {
        if (std::abs(values[curve]) < 1e30) { // A game's may be infinite, or no number.
            summary.curves[curve] = {static_cast<float>(values[curve]), static_cast<float>(values[curve])};
        }
    }
}

} // namespace

std::span<const Finding> findingsKnownAt(const KnownFindings& known, Tick tick) {
    const auto found = known.find(tick);
    return found != known.end() ? found->second : std::span<const Finding>();
}

Survey::Survey(SurveyOptions options)
    : m_options(std::move(options)),
      m_moments(m_options.audits, m_options.auditOptions()),
      m_log(m_options.filter),
      m_body(m_options.body) {}

std::vector<Finding> Survey::findingsAt(Tick tick) const {
    std::vector<Finding> found;
    forFindings(
        [&](const Finding& own) { found.insert(found.end(), own.tick <= tick && tick <= own.until ? 1 : 0, own); });
    return found;
}

TickSummary Survey::summaryOf(const Moment& moment) {
    const Frame& now = moment.now;
    const auto isMarked = [&](const Contact& contact) {
        return concerns(contact, m_options.body) && (contact.a == m_options.body || !isPatrolling(now, contact));
    };
    TickSummary summary;
    summary.marks |= std::ranges::any_of(now.contacts, isMarked) ? TickSummary::InContact : 0;
    for (const Contact* contact : begunContacts(moment.before, now)) {
        summary.marks |= isMarked(*contact) ? TickSummary::Begins : 0;
    }
    for (const Event& event : now.events) {
        summary.marks |= m_options.body < 0 || event.a == m_options.body ? markOf(event.type) : 0;
    }
    m_body = m_body >= 0 ? m_body : leadingBody(now);
    if (const BodyFrame* body = now.body(m_body); body != nullptr && !now.isGone(m_body)) {
        m_plotted = now.scene->objects[m_body].id;
        plot(summary, *body, m_options.property);
    }
    return summary;
}

void Survey::add(Frame frame, Recording& recording) {
    const Moment moment = m_moments.add(std::move(frame), recording);
    const Frame& now = moment.now;
    m_last = now.tick;
    m_strip.add(now.tick, summaryOf(moment));
    m_log.add(moment);
    if (!moment.findings.empty() && auditor()->omitted() == 0) {
        m_known[now.tick].assign(moment.findings.begin(), moment.findings.end());
    }
    if (!recording.isEditable()) {
        m_buttons.append(now.tick - recording.firstTick() + 1 - m_buttons.length(), {now.input.keys, {}},
                         now.otherButtons);
    }
}

void Survey::catchUp(Recording& recording, const Progress& progress) {
    const auto take = [&](Frame&& frame) {
        add(std::move(frame), recording);
        return true;
    };
    recording.scan(m_last ? *m_last + 1 : recording.firstTick(), recording.lastTick(), take, progress);
}

void Survey::cutAfter(Frame frame, Recording& recording) {
    const Tick tick = frame.tick;
    if (m_last <= tick) {
        return;
    }
    std::vector<Finding> kept;
    forFindings([&](const Finding& finding) {
        if (finding.tick <= tick) {
            kept.emplace_back(finding).until = std::min(finding.until, tick);
        }
    });
    m_beforeCut = std::move(kept);
    m_known.erase(m_known.upper_bound(tick), m_known.end());
    m_strip.cutAfter(tick);
    m_log.cutAfter(tick);
    m_last = tick;
    m_moments = Moments(m_options.audits, m_options.auditOptions());
    m_repeated = m_moments.add(std::move(frame), recording).findings.size();
}

} // namespace graze::core
