#pragma once

#include "analysis/why.h"
#include "debugger/debugger.h"

namespace graze::ui {

/// What is being explained of the tick on show: whose steps, which of them, and why two things met or did not.
class Explainer : public QObject {
    Q_OBJECT

public:
    Explainer(Document& document, Debugger& debugger);

    /// The contact to explain: the debugger's focus, else the selection's first, else the frame's first. Null if the
    /// selected body has none.
    [[nodiscard]] const Contact* contact() const;

    /// The body whose solver steps are shown: the focus's, else the selected one, else that of a finding or of the
    /// contact, else the first player.
    [[nodiscard]] std::optional<int> subject() const;

    /// Goes to a finding's worst tick, and selects its body.
    void study(const Finding& finding);

    /// Those of the subject that hold in the tick on show, with the one that is studied first.
    [[nodiscard]] std::vector<Finding> findings() const;

    /// The body of the finding that is studied, for as long as that holds and the body stays selected.
    [[nodiscard]] std::optional<int> studiedBody() const;

    /// The subject's steps, while the user is inside the tick; else none.
    [[nodiscard]] std::span<const SolverStep> steps() const { return m_steps; }
    [[nodiscard]] bool isInside() const { return !m_steps.empty(); }
    [[nodiscard]] int stepIndex() const { return m_index; }

    /// The tick on show; inside it, with the subject where it stood at that step. Null while editing.
    [[nodiscard]] const Frame* frame() const { return isInside() ? &m_stepFrame : m_debugger.frame(); }

    /// Goes to the first step of the tick on show, then on to each next one, and on into the next tick.
    void stepInto();

    /// Goes back a step inside the tick, or else a whole tick.
    void stepBack();
    void stepOut();

    /// Goes to one step of the tick on show.
    void enterAt(int index);

    /// Names as `findParty` reads them. The answer follows the tick on show until the question is dropped.
    void ask(const QString& a, const QString& b);
    void dropQuestion();
    [[nodiscard]] const std::optional<std::pair<QString, QString>>& question() const { return m_question; }

    /// Null unless there is a whole question and a tick to ask it of.
    [[nodiscard]] const Result<Why>* answer() const;

signals:
    void changed();

    /// Why there are no steps to go into.
    void noticed(const QString& text);

    /// The user has gone inside a tick, in which the subject covers this region.
    void entered(const graze::core::Box& region);

    /// The tick of the finding to study is on show, and this is the region of its body's move.
    void studied(const graze::core::Box& region);

private:
    void followFrame();
    void beginStudy();
    [[nodiscard]] std::optional<int> suspect() const;
    void showStep(int index);
    [[nodiscard]] Result<Why> workOutAnswer() const;

    Document& m_document;
    Debugger& m_debugger;
    std::vector<SolverStep> m_steps;
    int m_index = 0;
    Frame m_stepFrame;
    std::optional<Finding> m_finding;
    bool m_awaitsFinding = false; ///< The debugger is on its way to that tick.
    std::optional<std::pair<QString, QString>> m_question;
    mutable std::optional<Result<Why>> m_answer; ///< Worked out when it is first wanted.
};

} // namespace graze::ui
