#include "debugger/explainer.h"

#include "analysis/contact_changes.h"
#include "analysis/placing.h"

namespace graze::ui {

Explainer::Explainer(Document& document, Debugger& debugger) : m_document(document), m_debugger(debugger) {
    connect(&debugger, &Debugger::playheadMoved, this, &Explainer::followFrame);
    connect(&document, &Document::selectionChanged, this, &Explainer::followFrame);
    connect(&document, &Document::wasReset, this, &Explainer::dropQuestion);
}

const Contact* Explainer::contact() const {
    if (m_debugger.frame() == nullptr || m_debugger.focus() != nullptr) {
        return m_debugger.focus();
    }
    const Frame& frame = *m_debugger.frame();
    const Selection& selection = m_document.selection();
    auto found = std::ranges::find_if(frame.contacts, [&](const Contact& contact) {
        return selection.contains(contact.a) || (contact.b.isObject() && selection.contains(contact.b.index));
    });
    const bool bodySelected = !selection.objects.empty() && frame.body(selection.objects.front()) != nullptr;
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
    return contact() != nullptr ? contact()->a : leadingBody(*frame);
}

void Explainer::followFrame() {
    m_answer.reset();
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
        emit noticed(m_document.isTrace() ? tr("A trace has no steps to go into: the game's own code made them.")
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
