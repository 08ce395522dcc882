#pragma once

#include "analysis/ghosts.h"
#include "debugger/debugger.h"

namespace graze::ui {

/// The ghosts over the run on show: the run before the last edit, or the same inputs under each method.
class GhostKeeper : public QObject {
    Q_OBJECT

public:
    GhostKeeper(Document& document, Debugger& debugger, Jobs& jobs);

    [[nodiscard]] const std::vector<Ghost>& ghosts() const { return m_ghosts; }

    [[nodiscard]] bool isComparing() const { return m_comparing; }
    void setComparing(bool on);

    /// Lays another run over the one on show, as if an edit had just replaced it.
    void showAsBefore(const Run& old);
    void clear();

signals:
    void changed();

private:
    void followRedo(const Run& old);
    void update();
    void show(std::vector<Ghost> ghosts);

    /// The selected player that takes a method, or else the first; -1 if there is none.
    [[nodiscard]] int comparedBody() const;

    Document& m_document;
    Debugger& m_debugger;
    std::shared_ptr<const Run> m_before;
    bool m_inGesture = false; ///< All the redoing of one drag is compared with the run before it.
    bool m_comparing = false;
    std::pair<int, Tick> m_compared; ///< The body and the last tick that the methods' ghosts are of.
    std::vector<Ghost> m_ghosts;
    Job m_job;
};

/// The colour of a ghost, on the canvas and on the timeline.
[[nodiscard]] QColor colorOf(const Ghost& ghost);

} // namespace graze::ui
