#include "debugger/playback/breakpoints.h"

#include "analysis/contact_changes.h"
#include "analysis/sentences.h"

namespace graze::ui {
namespace {

Break breakOf(const Query& query, const Moment& moment) {
    Break found{Breakpoints::tr("breakpoint: %1").arg(toQt(query.text))};
    const std::vector<int> items = query.matchingItems(moment);
    if (!items.empty() && (query.subject == Subject::Contact || query.subject == Subject::Begin)) {
        const auto fresh = std::ranges::find_if(items, [&](int item) { return moment.now.contacts[item].isNew; });
        found.contact = fresh != items.end() ? *fresh : items.front();
    }
    return found;
}

void enable(std::vector<Breakpoint>& list, const std::string& when) {
    const auto known = std::ranges::find(list, when, &Breakpoint::when);
    (known != list.end() ? *known : list.emplace_back(Breakpoint{when})).enabled = true;
}

} // namespace

std::optional<Break> BreakRule::check(const Moment& moment, Tick firstTick) const {
    for (const Query& query : queries) {
        if (query.startsToMatch(moment, firstTick)) {
            return breakOf(query, moment);
        }
    }
    const Scene& scene = *moment.now.scene;
    if (const auto begun = onBegin ? begunContacts(moment.before, moment.now) : std::vector<const Contact*>();
        !begun.empty()) {
        return Break{toQt(beginningOf(scene, *begun.front())),
                     static_cast<int>(begun.front() - moment.now.contacts.data())};
    }
    if (const auto ended = onEnd ? endedContacts(moment.before, moment.now) : std::vector<const Contact*>();
        !ended.empty()) {
        return Break{toQt(endOf(scene, *ended.front()))};
    }
    return std::nullopt;
}

Breakpoints::Breakpoints(Document& document) : m_document(document) {
    connect(&document, &Document::aboutToReset, this, [this] { m_ofTrace.reset(); });
    connect(&document, &Document::levelChanged, this, [this](const SceneChange& change) {
        if (change.checks || change.order) {
            read();
        }
    });
}

const std::vector<Breakpoint>& Breakpoints::list() const {
    return m_ofTrace ? *m_ofTrace : *m_document.scene().breakpoints;
}

void Breakpoints::edit(const QString& name, const std::function<void(std::vector<Breakpoint>&)>& change) {
    if (!m_document.isTrace()) {
        m_document.edit(name, [&](Draft& draft) { change(draft.scene.breakpoints.edit()); });
        return;
    }
    std::vector<Breakpoint> own = list();
    change(own);
    m_ofTrace = std::move(own);
    read();
}

void Breakpoints::add(const std::string& when) {
    edit(tr("Add breakpoint"), [&](std::vector<Breakpoint>& list) { enable(list, when); });
}

bool Breakpoints::toggle(const std::vector<std::string>& queries) {
    const auto isOne = [&](const Breakpoint& own) { return own.enabled && std::ranges::count(queries, own.when) > 0; };
    const bool adds = std::ranges::count_if(list(), isOne) < std::ssize(queries);
    edit(adds ? tr("Add breakpoint") : tr("Remove breakpoint"), [&](std::vector<Breakpoint>& list) {
        if (adds) {
            std::ranges::for_each(queries, [&](const std::string& when) { enable(list, when); });
        } else {
            std::erase_if(list, isOne);
        }
    });
    return adds;
}

void Breakpoints::read() {
    m_rule.queries.clear();
    for (const Breakpoint& breakpoint : list()) {
        if (Result<Query> query = parseQuery(breakpoint.when); query && breakpoint.enabled) {
            m_rule.queries.push_back(std::move(*query));
        }
    }
    emit changed();
}

} // namespace graze::ui
