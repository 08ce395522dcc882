// The part of the solver's session that times the jumps of a take or of a found way.

#include "canvas/canvas.h"
#include "checking/solver_session.h"
#include "workbench/replayer.h"

namespace graze::ui {

void SolverSession::timeJumps(const Take& take, const std::vector<ResultCard::Button>& buttons) {
    struct Timed {
        std::vector<JumpSlack> jumps;
        core::Legs way;
        std::string objection; ///< Empty if they could be timed.
    };
    wait(tr("Trying each jump earlier and later…"));
    m_job.start(
        tr("Timing the jumps"),
        [level = m_document.level(), take](const Progress& progress) {
            const Result<std::vector<JumpSlack>> jumps = measureJumpSlack(level, take, progress);
            return jumps ? Timed{*jumps, wayOf(*level, *parseInputLines(take.inputs)), {}}
                         : Timed{{}, {}, jumps.error().cause};
        },
        [this, take, buttons](Timed timed) {
            const QString name = buttons.empty() ? toQt(inQuotes(take.name)) : tr("this way");
            if (!timed.objection.empty()) {
                m_card.present({ResultCard::Tone::Bad, tr("The jumps of %1 cannot be timed.").arg(name),
                                toQt(timed.objection), buttons});
                return;
            }
            draw({{}, std::move(timed.way), true, {}, {}, std::move(timed.jumps)});
            showJumps(name, *parseInputLines(take.inputs), buttons);
        },
        60);
}

void SolverSession::showJumps(const QString& take, const InputTrack& inputs, std::vector<ResultCard::Button> buttons) {
    const std::vector<JumpSlack>& jumps = m_overlay.drawing().jumps;
    if (jumps.empty()) {
        m_card.present({ResultCard::Tone::Waiting,
                        m_job.wasStopped() ? tr("The timing was cancelled.") : tr("There is no jump in %1.").arg(take),
                        {},
                        buttons});
        return;
    }
    const JumpSlack tightest =
        std::ranges::min(jumps, {}, [](const JumpSlack& jump) { return jump.earlier + jump.later; });
    buttons.push_back({"showTightest", tr("Go to the tightest"), [this, inputs, tightest] {
                           m_replayer.replay(inputs, tightest.tick);
                           m_canvas.reveal(tightest.player.centre());
                       }});
    const Tick window = tightest.earlier + tightest.later + 1;
    m_card.present(
        {ResultCard::Tone::Good,
         tr("The tightest jump of %1 is at tick %2, with a window of %3 (%4 ms).")
             .arg(take, QString::number(tightest.tick), window == 1 ? tr("1 tick") : tr("%1 ticks").arg(window),
                  QString::number((window * 1000 + ticksPerSecond / 2) / ticksPerSecond)),
         tr("Each label says by how many ticks that press can be early or late, from a good run-up.") +
             (m_job.wasStopped() ? tr(" The later jumps were not timed.") : QString()),
         buttons});
}

} // namespace graze::ui
