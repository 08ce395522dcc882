#include "debugger/explainer.h"

#include "analysis/contact_changes.h"
#include "analysis/placing.h"
#include "debugger/stages.h"

namespace graze::ui {

Explainer::Explainer(Document& document, Debugger& debugger) : m_document(document), m_debugger(debugger) {
    connect(&debugger, &Debugger::playheadMoved, this, &Explainer::followFrame);
    connect(&document, &Document::selectionChanged, this, &Explainer::followFrame);
    connect(&document, &Document::wasReset, this, &Explainer::dropQuestion);
    connect(&debugger, &Debugger::closed, this, [this] { m_finding.reset(); });
}

void Explainer::study(const Finding& finding) {
    m_debugger.seek(finding.worst);
    m_finding = finding;
    m_awaitsFinding = true;
    followFrame();
}

/// A body that came later than the tick on show is not in its scene, so it is selected only on arrival.
void Explainer::beginStudy() {
    const Frame* frame = m_debugger.frame();
    if (!m_finding || frame == nullptr || m_debugger.isSeeking() || !std::exchange(m_awaitsFinding, false) ||
        frame->tick != m_finding->worst) {
        return;
    }
    const int object = frame->scene->objects.find(m_finding->a).value_or(-1);
    if (frame->body(object) == nullptr) {
        return;
    }
    m_document.select({{object}});
    Box region = Box::at(m_finding->at);
    for (const auto& [stage, shape] : stagesOf(m_debugger.frameBefore(), *frame, object)) {
        region = region.joined(boundsOf(shape));
    }
    emit studied(region);
}

std::optional<int> Explainer::studiedBody() const {
    const Frame* frame = m_debugger.frame();
    const std::vector<int>& selected = m_document.selection().objects;
    const bool holds = m_finding && frame != nullptr && m_finding->tick <= frame->tick &&
                       frame->tick <= m_finding->until && selected.size() == 1 &&
                       frame->body(selected.front()) != nullptr &&
                       frame->scene->objects[selected.front()].id == m_finding->a;
    return holds ? std::optional(selected.front()) : std::nullopt;
}

std::vector<Finding> Explainer::findings() const {
    const std::optional<int> body = subject();
    if (!body) {
        return {};
    }
    const Frame& frame = *m_debugger.frame();
    std::vector<Finding> found = m_debugger.surveyor().survey().findingsAt(frame.tick);
    std::erase_if(found, [&](const Finding& own) { return own.a != frame.scene->objects[*body].id; });
    std::ranges::stable_sort(
        found, {}, [&](const Finding& own) { return std::pair(!m_finding || own.kind != m_finding->kind, own.note); });
    return found;
}

/// The body of a bug that holds in the tick on show, unless the user has picked something. One that begins here, or is
/// at its worst, is what a break has stopped for.
std::optional<int> Explainer::suspect() const {
    const Frame& frame = *m_debugger.frame();
    if (m_debugger.focus() != nullptr || !m_document.selection().objects.empty() ||
        m_debugger.mode() == Debugger::Mode::Playing) {
        return std::nullopt;
    }
    std::vector<Finding> found = m_debugger.surveyor().survey().findingsAt(frame.tick);
    std::ranges::stable_sort(
        found, {}, [&](const Finding& own) { return std::pair(own.tick != frame.tick, own.worst != frame.tick); });
    for (const Finding& finding : found) {
        if (const std::optional<int> object = finding.note ? std::nullopt : frame.scene->objects.find(finding.a);
            object && frame.body(*object) != nullptr) {
            return object;
        }
    }
    return std::nullopt;
}

const Contact* Explainer::contact() const {
    if (m_debugger.frame() == nullptr || m_debugger.focus() != nullptr) {
        return m_debugger.focus();
    }
    const Frame& frame = *m_debugger.frame();
    const Selection& selection = m_document.selection();
    if (const std::optional<int> studied = studiedBody()) {
        const std::span<const Contact> own = frame.contactsOf(*studied);
        const auto named =
            std::ranges::find(own, m_finding->b, [&](const Contact& other) { return idOf(*frame.scene, other.b); });
        if (named != own.end() || !m_finding->b.empty()) { // Another's numbers would pass for the finding's.
            return named != own.end() ? &*named : nullptr;
        }
    }
    const std::optional<int> suspected = m_document.isTrace() && selection.objects.empty() ? subject() : suspect();
    auto found = std::ranges::find_if(frame.contacts, [&](const Contact& contact) {
        return contact.a == suspected || selection.contains(contact.a) ||
               (contact.b.isObject() && selection.contains(contact.b.index));
    });
    const bool bodySelected =
        suspected || (!selection.objects.empty() && frame.body(selection.objects.front()) != nullptr);
    if (found == frame.contacts.end() && !bodySelected) {
        found = std::ranges::find_if(frame.contacts, [&](const Contact& other) { return !isPatrolling(frame, other); });
    }
    if (found == frame.contacts.end()) {
        return nullptr;
    }
    const Contact& first = *found;
    // A platformer's floor is there in every tick, so any other contact is of more interest.
    const std::span<const Contact> own = frame.contactsOf(first.a);
    const auto telling = std::ranges::find_if(own, [&](const Contact& other) { return !isResting(frame, other); });
    return isResting(frame, first) && telling != own.end() ? &*telling : &first;
}

std::optional<int> Explainer::subject() const {
    const Frame* frame = m_debugger.frame();
    const std::vector<int>& selected = m_document.selection().objects;
    if (frame == nullptr || frame->bodies.empty()) {
        return std::nullopt;
    }
    if (m_debugger.focus() == nullptr && selected.size() == 1 && frame->body(selected.front()) != nullptr) {
        return selected.front();
    }
    if (const std::optional<int> suspected = suspect()) {
        return suspected;
    }
    // Of a game's many bodies, any may have the first contact.
    const bool isAnyContact = m_document.isTrace() && m_debugger.focus() == nullptr && selected.empty();
    return !isAnyContact && contact() != nullptr ? contact()->a : leadingBody(*frame);
}

void Explainer::followFrame() {
    m_answer.reset();
    beginStudy();
    const Frame* frame = m_debugger.frame();
    const bool stays = isInside() && m_debugger.mode() == Debugger::Mode::Paused && frame != nullptr &&
                       frame->tick == m_stepFrame.tick;
    const int index = stays && subject() == m_steps.front().body ? m_index : 0;
    m_steps.clear();
    if (stays) {
        showStep(index);
    }
    emit changed();
}

void Explainer::showStep(int index) {
    const std::optional<int> body = subject();
    const std::span<const SolverStep> steps =
        body ? m_debugger.detailOf(*body).stepsOf(*body) : std::span<const SolverStep>();
    m_steps.assign(steps.begin(), steps.end());
    if (isInside()) {
        m_index = std::clamp(index, 0, static_cast<int>(m_steps.size()) - 1);
        // A test only tries a place: the body stands where the last decision left it.
        int decided = m_index;
        while (decided > 0 && m_steps[decided].isTest()) {
            --decided;
        }
        m_stepFrame = *m_debugger.frame();
        m_stepFrame.bodies[m_stepFrame.body(*body) - m_stepFrame.bodies.data()].at = m_steps[decided].at;
    }
    emit changed();
}

void Explainer::stepInto() {
    if (isInside() && m_index + 1 < std::ssize(m_steps)) {
        showStep(m_index + 1);
    } else if (isInside()) {
        m_debugger.step();
        showStep(0);
    } else {
        if (m_debugger.tick() == 0 && !m_document.isTrace()) {
            m_debugger.step();
        }
        enterAt(0);
    }
}

void Explainer::enterAt(int index) {
    const bool wasInside = isInside();
    m_debugger.pause();
    showStep(index);
    if (!isInside()) {
        emit noticed(m_document.isTrace()
                         ? tr("A trace has no steps to go into: it holds only where things were, and what they met.")
                         : tr("Nothing moves in this tick, so it has no steps."));
    } else if (!wasInside) {
        emit entered(m_debugger.reachOf(*m_debugger.frame()->body(m_steps.front().body)));
    }
}

void Explainer::stepBack() {
    if (!isInside()) {
        m_debugger.stepBack();
    } else if (m_index > 0) {
        showStep(m_index - 1);
    } else if (m_debugger.tick() > 1) {
        m_debugger.stepBack();
        showStep(std::numeric_limits<int>::max());
    }
}

void Explainer::stepOut() {
    m_steps.clear();
    emit changed();
}

void Explainer::ask(const QString& a, const QString& b) {
    m_question.emplace(a, b);
    m_answer.reset();
    if (m_debugger.mode() == Debugger::Mode::Edit) {
        m_debugger.pause();
    }
    emit changed();
}

void Explainer::dropQuestion() {
    m_question.reset();
    emit changed();
}

const Result<Why>* Explainer::answer() const {
    if (!m_question || m_question->first.isEmpty() || m_question->second.isEmpty() || m_debugger.frame() == nullptr ||
        m_debugger.isSeeking()) {
        return nullptr;
    }
    return &(m_answer ? *m_answer : m_answer.emplace(workOutAnswer()));
}

Result<Why> Explainer::workOutAnswer() const {
    const Frame& frame = *m_debugger.frame();
    const Result<Party> a = findParty(*frame.scene, m_question->first.toStdString());
    const Result<Party> b = findParty(*frame.scene, m_question->second.toStdString());
    if (!a || !b) {
        return tl::unexpected(a ? b.error() : a.error());
    }
    Box region;
    for (const Party* party : {&*a, &*b}) {
        if (const BodyFrame* body = party->thing.isObject() ? frame.body(party->thing.index) : nullptr) {
            region = region.joined(m_debugger.reachOf(*body));
        }
    }
    return whyOf(*m_document.level(), m_debugger.frameBefore(), frame,
                 region.empty() ? nullptr : &m_debugger.detail(region), *a, *b);
}

} // namespace graze::ui
