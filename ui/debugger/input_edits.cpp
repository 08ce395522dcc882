#include "debugger/input_edits.h"

namespace graze::ui {

class InputEdits::Command : public QUndoCommand {
public:
    /// With no `after`, it records that the user took over. The run editor cuts the input itself, so the first `redo`
    /// does nothing.
    Command(InputEdits& edits, const QString& name, std::optional<InputTrack> after)
        : QUndoCommand(name),
          m_edits(edits),
          m_run(edits.m_run),
          m_before(edits.m_debugger.run()->inputs()),
          m_after(std::move(after)),
          m_takesOver(!m_after) {}

    void undo() override {
        if (!isStale(-1)) {
            m_after = m_takesOver ? inputs() : m_after;
            change(*m_after, m_before);
        }
    }

    void redo() override {
        if (m_after && !isStale(1)) {
            change(m_takesOver ? inputs() : m_before, *m_after);
        }
    }

private:
    [[nodiscard]] const InputTrack& inputs() const { return m_edits.m_debugger.run()->inputs(); }

    bool isStale(int direction) {
        m_edits.m_staleDirection = m_run != m_edits.m_run ? direction : 0;
        return m_run != m_edits.m_run;
    }

    /// Ticks that were played since are kept.
    void change(const InputTrack& from, InputTrack to) {
        for (const InputTrack::Line& line : inputs().lines()) {
            if (line.last > std::max(from.length(), to.length())) {
                to.resize(std::max(from.length(), to.length()));
                to.append(line.last - to.length(), line.input, line.otherButtons);
            }
        }
        to.resize(std::max(to.length(), m_edits.m_debugger.tick())); // Undo never moves time.
        m_edits.m_debugger.runEditor().setInputs(std::move(to));
    }

    InputEdits& m_edits;
    int m_run;
    InputTrack m_before;
    std::optional<InputTrack> m_after;
    bool m_takesOver;
};

InputEdits::InputEdits(Document& document, Debugger& debugger) : m_document(document), m_debugger(debugger) {
    connect(&debugger, &Debugger::closed, this, [this] { ++m_run; });
    connect(&debugger.runEditor(), &RunEditor::takingOver, this,
            [this] { m_document.history().push(new Command(*this, tr("Take over"), std::nullopt)); });
    connect(&document.history(), &QUndoStack::indexChanged, this, &InputEdits::skipStale);
}

void InputEdits::edit(const QString& name, InputTrack inputs) {
    if (m_debugger.run() == nullptr || inputs == m_debugger.run()->inputs()) {
        return;
    }
    QUndoStack& history = m_document.history();
    m_document.cancelGesture();
    history.push(new Command(*this, name, std::move(inputs)));
}

void InputEdits::skipStale() {
    QUndoStack& history = m_document.history();
    if (const int direction = std::exchange(m_staleDirection, 0); direction != 0) {
        direction < 0 ? history.undo() : history.redo();
    }
    // Only edits of the input lie between here and the saved state, so the scene is still as it was saved.
    const int saved = history.cleanIndex();
    bool onlyInputs = saved >= 0 && saved != history.index();
    for (int i = std::min(saved, history.index()); onlyInputs && i < std::max(saved, history.index()); ++i) {
        onlyInputs = dynamic_cast<const Command*>(history.command(i)) != nullptr;
    }
    if (onlyInputs) {
        history.setClean();
    }
}

} // namespace graze::ui
