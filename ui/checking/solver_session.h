#pragma once

#include "checking/result_card.h"
#include "checking/result_overlay.h"
#include "common/job.h"
#include "document/document.h"

#include <QTimer>

#include <mutex>
#include <variant>

namespace graze::ui {

class Canvas;
class Debugger;
class Replayer;
class SceneEditor;

/// Puts one question at a time to the solver, shows the answer, and asks again after each edit until it is closed.
class SolverSession : public QObject {
    Q_OBJECT

public:
    SolverSession(const Document& document, SceneEditor& editor, const Debugger& debugger, Replayer& replayer,
                  Canvas& canvas, Jobs& jobs, QObject* parent);

    /// For `Target::Kind::Things`, the things are those that the level has at each asking.
    void ask(const Target& target);

    /// The question is whether the player can get there.
    void askAboutPlace(Vec2 place);

    /// The question is how much slack the jumps of the scene's take of that name have.
    void timeJumpsOf(const std::string& take);

    void close();

    [[nodiscard]] const ResultOverlay& overlay() const { return m_overlay; }

signals:
    void takeSaved();

private:
    struct Solved {
        Result<Answer> answer;
        core::Legs way = {};
        QStringList assumptions = {};
        bool isOld = false; ///< The way that was found before the edit.
    };

    /// Where the search leaves its reach so far, for the window's thread to pick up.
    struct ReachSoFar {
        std::mutex mutex;
        std::optional<std::vector<Box>> boxes;
    };

    static Solved work(const Level& level, const Target& target, const std::optional<Answer>& old, ReachSoFar& reach,
                       const Progress& progress);

    void followEdit(const SceneChange& change);
    void askAgain();
    void search(bool afterEdit);
    void showReachSoFar();
    void show(Solved solved, bool afterEdit);
    void lookForHelp(const Answer& answer, ResultCard::Content content);
    void showTarget(const std::shared_ptr<const Answer>& answer, const QStringList& assumptions,
                    std::optional<std::size_t> index);
    [[nodiscard]] ResultCard::Content contentOf(const Solved& solved, bool afterEdit);
    [[nodiscard]] std::vector<ResultCard::Button> buttonsForWay();
    void timeJumps(const Take& take, const std::vector<ResultCard::Button>& buttons);
    void showJumps(const QString& take, const InputTrack& inputs, std::vector<ResultCard::Button> buttons);
    void wait(const QString& text);
    void draw(ResultOverlay::Drawing drawing);
    [[nodiscard]] Take foundTake() const;

    const Document& m_document;
    SceneEditor& m_editor;
    Replayer& m_replayer;
    Canvas& m_canvas;
    ResultOverlay m_overlay;
    ResultCard& m_card;
    std::variant<std::monostate, Target, std::string> m_question; ///< A string is a take to time.
    std::optional<Answer> m_found; ///< The latest way for this question, even if an edit has broken it since.
    std::string m_foundIn;         ///< The room of that way.
    QTimer m_delay;
    std::shared_ptr<ReachSoFar> m_reach; ///< Of the search that runs.
    QTimer m_reachTimer;
    Job m_job;
};

} // namespace graze::ui
