#include "query/query.h"

namespace graze::core {
namespace {

bool compare(double value, Comparison comparison, double limit) {
    switch (comparison) {
    case Comparison::Equal: return value == limit;
    case Comparison::Unequal: return value != limit;
    case Comparison::Less: return value < limit;
    case Comparison::AtMost: return value <= limit;
    case Comparison::Greater: return value > limit;
    case Comparison::AtLeast: break;
    }
    return value >= limit;
}

bool isAtRightTick(const Query& query, const Moment& moment) {
    const Reading tick{.number = static_cast<double>(moment.now.tick)};
    return std::ranges::all_of(query.tickConditions, [&](const Condition& own) { return own.holdsFor(tick); });
}

Reading readingOf(const Condition& condition, Item item) {
    item.property = condition.property;
    return condition.field->read(item);
}

bool accepts(const Query& query, const Moment& moment, int index) {
    const std::optional<Item> item = itemAt(moment, query.subject, index);
    return item && std::ranges::all_of(query.conditions,
                                       [&](const Condition& own) { return own.holdsFor(readingOf(own, *item)); });
}

} // namespace

bool Pattern::matches(std::string_view text) const {
    if (isPlain()) {
        return text == parts.front();
    }
    if (!text.starts_with(parts.front())) {
        return false;
    }
    text.remove_prefix(parts.front().size());
    for (const std::string& part : std::span(parts).subspan(1, parts.size() - 2)) {
        const std::size_t found = text.find(part);
        if (found == std::string_view::npos) {
            return false;
        }
        text.remove_prefix(found + part.size());
    }
    return text.ends_with(parts.back());
}

bool Condition::holdsFor(const Reading& value) const {
    if (pattern.parts.empty()) {
        return value.number && compare(*value.number, comparison, number);
    }
    const bool found = (value.text && pattern.matches(*value.text)) || (value.other && pattern.matches(*value.other));
    return found == (comparison == Comparison::Equal);
}

bool Query::matches(const Moment& moment) const {
    if (!isAtRightTick(*this, moment)) {
        return false;
    }
    for (int index = 0, count = itemCount(moment, subject); index < count; ++index) {
        if (accepts(*this, moment, index)) {
            return !negated;
        }
    }
    return negated;
}

bool Query::picks(const Finding& finding) const {
    Frame frame;
    frame.tick = finding.tick;
    return matches({frame, frame, {&finding, 1}});
}

bool Query::startsToMatch(const Moment& moment, Tick firstTick) const {
    return matches(moment) &&
           (moment.before.tick == firstTick || !matchesAState(moment) || !matches({moment.before, moment.before}));
}

bool Query::matchesAState(const Moment& moment) const {
    const auto isNew = [&](int item) { return moment.now.contacts[item].isNew; };
    return negated || subject == Subject::Tick || subject == Subject::Body ||
           (subject == Subject::Contact && std::ranges::none_of(matchingItems(moment), isNew));
}

std::vector<int> Query::matchingItems(const Moment& moment) const {
    std::vector<int> found;
    if (!negated && subject != Subject::Tick && isAtRightTick(*this, moment)) {
        for (int index = 0, count = itemCount(moment, subject); index < count; ++index) {
            if (accepts(*this, moment, index)) {
                found.push_back(index);
            }
        }
    }
    return found;
}

bool Query::asksFor(FindingKind kind) const {
    return needsFindings() && std::ranges::all_of(conditions, [&](const Condition& own) {
               return own.field->name != "kind" || own.holdsFor({.text = std::string(keyword(kind))});
           });
}

} // namespace graze::core
