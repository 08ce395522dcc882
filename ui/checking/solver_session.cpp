#include "checking/solver_session.h"

#include "analysis/solver/report.h"
#include "canvas/canvas.h"
#include "formats/import/link.h"
#include "workbench/replayer.h"
#include "workbench/scene_editor.h"

#include <QElapsedTimer>
#include <QPointer>

namespace graze::ui {
namespace {

using Tone = ResultCard::Tone;

constexpr std::int64_t reachStates = 150'000;

constexpr double placeRadius = 2; // px by which a player may miss the place that was clicked

/// A click just below the surface of a floor means standing on it.
Vec2 liftedToSurface(const Level& level, Vec2 place) {
    constexpr int deepest = 24; // px
    for (int height = 0; height <= deepest; ++height) {
        const Vec2 point = place + upward * height;
        bool inside = false;
        level.forStill(Box::at(point), [&](const Obstacle& obstacle) {
            inside =
                inside || (obstacle.surface->solid && !obstacle.surface->oneWay && contains(obstacle.shape, point));
        });
        if (!inside) {
            return point;
        }
    }
    return place;
}

QString reachText(const Answer& answer) {
    return answer.exhausted ? SolverSession::tr("The search ran out of new places. Its rim can be a few pixels short.")
                            : SolverSession::tr("The search was cut short, so it may get to more.");
}

std::string roomOf(const Scene& scene) {
    return linkOf(scene).value_or(SourceLink()).options.level;
}

} // namespace

SolverSession::SolverSession(const Document& document, SceneEditor& editor, const Debugger& debugger,
                             Replayer& replayer, Canvas& canvas, Jobs& jobs, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_editor(editor),
      m_replayer(replayer),
      m_canvas(canvas),
      m_card(*new ResultCard(canvas,
                             [self = QPointer(this)](const QRectF& area) {
                                 return self ? self->m_overlay.hiddenBy(area, self->m_canvas.camera()) : 0;
                             })),
      m_job(jobs) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(400);
    connect(&m_delay, &QTimer::timeout, this, &SolverSession::askAgain);
    m_reachTimer.setInterval(100);
    connect(&m_reachTimer, &QTimer::timeout, this, &SolverSession::showReachSoFar);
    m_card.setWording([&document](const QString& text) { return document.readable(text); });
    connect(&canvas, &Canvas::cameraChanged, &m_card, &ResultCard::place);
    connect(&m_card, &ResultCard::closed, this, &SolverSession::close);
    connect(&document, &Document::wasReset, this, &SolverSession::close);
    connect(&document, &Document::sceneChanged, this, &SolverSession::followEdit);
    connect(&jobs, &Jobs::failed, this, [this] { m_job.isRunning() || m_delay.isActive() ? void() : close(); });
    connect(&debugger, &Debugger::modeChanged, this,
            [this, &debugger] { m_card.follow(debugger.mode() == Debugger::Mode::Playing); });
    canvas.addOverlay([self = QPointer(this)](QPainter& painter, Labels& labels) {
        if (self) {
            self->m_overlay.paint(painter, self->m_card.isVisible() ? &labels : nullptr, self->m_canvas.camera());
        }
    });
}

void SolverSession::ask(const Target& target) {
    close();
    m_question = target;
    search(false);
}

void SolverSession::askAboutPlace(Vec2 place) {
    ask({Target::Kind::Place, {}, Box::at(liftedToSurface(*m_document.level(), place)).grown(placeRadius)});
}

void SolverSession::timeJumpsOf(const std::string& take) {
    close();
    m_question = take;
    askAgain();
}

void SolverSession::close() {
    m_delay.stop();
    m_reachTimer.stop();
    m_job.drop();
    m_question = {};
    m_found.reset();
    m_card.dismiss();
    draw({});
}

void SolverSession::followEdit(const SceneChange& change) {
    if (m_found && roomOf(m_document.scene()) != m_foundIn) {
        m_found.reset();
    }
    const bool matters = change.affectsRuns() || (change.checks && std::holds_alternative<std::string>(m_question));
    if (matters && !std::holds_alternative<std::monostate>(m_question)) {
        m_job.drop();
        if (!m_delay.isActive()) {
            m_card.present({Tone::Waiting, tr("The level has changed. Checking again…")});
            draw({});
        }
        m_delay.start();
    }
}

void SolverSession::askAgain() {
    if (m_document.hasGesture()) {
        m_delay.start();
    } else if (const auto* name = std::get_if<std::string>(&m_question)) {
        const std::vector<Take>& takes = *m_document.scene().takes;
        const auto take = std::ranges::find(takes, *name, &Take::name);
        take != takes.end() ? timeJumps(*take, {}) : close();
    } else {
        search(true);
    }
}

SolverSession::Solved SolverSession::work(const Level& level, const Target& target, const std::optional<Answer>& old,
                                          ReachSoFar& reach, const Progress& progress) {
    QElapsedTimer clock;
    clock.start();
    Budget budget;
    budget.states = target.kind == Target::Kind::Everywhere ? reachStates : budget.states;
    budget.timeSpent = [&] { return static_cast<double>(clock.elapsed()) / 1000 / defaultSolveSeconds; };
    budget.showReach = [&](const std::function<std::vector<Box>()>& boxes) {
        if (const std::scoped_lock lock(reach.mutex); !reach.boxes) { // Not before the last was picked up.
            reach.boxes = boxes();
        }
    };
    const std::optional<Answer> again = old ? replayed(level, target, *old) : std::nullopt;
    Solved solved{again ? *again : solve(level, target, budget, progress)};
    solved.isOld = again.has_value();
    if (const Result<Answer>& answer = solved.answer) {
        solved.way = wayOf(level, answer->nearest ? answer->nearest->inputs : answer->inputs);
        for (const std::string& line : assumptionsOf(level, target, *answer)) {
            solved.assumptions << toQt(line);
        }
    }
    return solved;
}

void SolverSession::wait(const QString& text) {
    m_card.present({Tone::Waiting, text, {}, {{"cancelSolve", tr("Cancel"), [this] { m_job.stop(); }}}});
}

void SolverSession::search(bool afterEdit) {
    auto& target = std::get<Target>(m_question);
    target = target.kind == Target::Kind::Things ? Target::eachIn(*m_document.level()) : target;
    m_reach = std::make_shared<ReachSoFar>();
    m_reachTimer.start();
    const bool isReach = target.kind == Target::Kind::Everywhere;
    wait(isReach                    ? tr("Finding everywhere that the player can get to…")
         : target.things.size() > 1 ? tr("Looking for a way to each of %1 targets…").arg(target.things.size())
                                    : tr("Looking for a way…"));
    m_job.start(
        isReach ? tr("Finding the reach") : tr("Solving"),
        [level = m_document.level(), target, old = m_found, reach = m_reach](const Progress& progress) {
            return work(*level, target, old, *reach, progress);
        },
        [this, afterEdit](Solved solved) { show(std::move(solved), afterEdit); }, 60);
}

void SolverSession::showReachSoFar() {
    std::unique_lock lock(m_reach->mutex);
    std::optional<std::vector<Box>> boxes = std::exchange(m_reach->boxes, std::nullopt);
    lock.unlock();
    if (!m_job.isRunning()) {
        m_reachTimer.stop();
    } else if (boxes) {
        m_overlay.show({.reach = std::move(*boxes)}); // The card stays, so that Cancel does not run from the pointer.
        m_canvas.refresh();
    }
}

void SolverSession::show(Solved solved, bool afterEdit) {
    m_reachTimer.stop();
    if (!solved.answer) {
        draw({});
        ResultCard::Content content{Tone::Bad, tr("This level cannot be searched."),
                                    capitalised(toQt(solved.answer.error().cause))};
        if (content.detail.contains("has no goal.")) {
            content.buttons.push_back(
                {"solveEach", tr("Solve for each target"), [this] { ask({Target::Kind::Things}); }});
        }
        m_card.present(content);
        return;
    }
    Answer& answer = *solved.answer;
    const Target& target = std::get<Target>(m_question);
    if (target.kind == Target::Kind::Things) {
        showTarget(std::make_shared<const Answer>(std::move(answer)), solved.assumptions, std::nullopt);
        return;
    }
    const ResultCard::Content content = contentOf(solved, afterEdit);
    m_card.present(content);
    if (answer.verdict != Verdict::Found && answer.limit != Limit::Cancelled &&
        target.kind != Target::Kind::Everywhere) {
        lookForHelp(answer, content);
    }
    ResultOverlay::Drawing drawing{{}, std::move(solved.way), answer.verdict == Verdict::Found, answer.nearest, {}, {}};
    if (target.kind == Target::Kind::Place) {
        drawing.place = target.place.centre();
    }
    if (drawing.arrives) {
        answer.reach.clear();
        m_found = std::move(answer);
        m_foundIn = roomOf(m_document.scene());
    } else {
        drawing.reach = std::move(answer.reach);
    }
    if (drawing.nearest && !afterEdit) {
        m_canvas.reveal(drawing.nearest->player.centre());
    }
    draw(std::move(drawing));
}

void SolverSession::lookForHelp(const Answer& answer, ResultCard::Content content) {
    const auto find = [level = m_document.level(), target = std::get<Target>(m_question),
                       answer](const Progress& progress) {
        QElapsedTimer clock;
        clock.start();
        const auto timeSpent = [&] { return static_cast<double>(clock.elapsed()) / 1000 / helpSeconds; };
        return findWhatWouldHelp(*level, target, answer, timeSpent, progress);
    };
    m_job.start(tr("Looking for what would help"), find, [this, content = std::move(content)](std::vector<Help> helps) {
        ResultCard::Content full = content;
        for (const Help& help : helps) {
            const bool isJump = help.key == "jumps";
            full.detail += "\n" + toQt(help.text);
            if (!m_document.scene().playerFrom.empty()) {
                continue;
            }
            full.buttons.push_back(
                {isJump ? "useJump" : "useSpeed", isJump ? tr("Use the jump") : tr("Use the speed"), [this, help] {
                     m_editor.edit(tr("Raise %1").arg(toQt(help.key)), [&](Draft& draft) {
                         draft.scene = withHelp(*m_document.level(), help.key, help.value);
                     });
                 }});
        }
        if (!helps.empty()) {
            const std::string& hero = m_document.scene().playerFrom;
            full.detail +=
                hero.empty() ? QString() : "\n" + tr("The player comes from %1, so change it there.").arg(toQt(hero));
            m_card.present(full);
            ResultOverlay::Drawing drawing = m_overlay.drawing();
            drawing.helps = std::move(helps);
            draw(std::move(drawing));
        }
    });
}

/// With an `index`, it also shows that thing's own answer.
void SolverSession::showTarget(const std::shared_ptr<const Answer>& answer, const QStringList& assumptions,
                               std::optional<std::size_t> index) {
    const Level& level = *m_document.level();
    const std::array tones{Tone::Good, Tone::Bad, Tone::Waiting};
    ResultCard::Content content{tones[static_cast<std::size_t>(answer->verdict)],
                                toQt(verdictText(std::get<Target>(m_question), *answer)),
                                {},
                                {},
                                assumptions};
    ResultOverlay::Drawing drawing{.reach = answer->verdict == Verdict::Found ? std::vector<Box>() : answer->reach,
                                   .arrives = true};
    for (const ThingAnswer& own : answer->things) {
        drawing.targets.emplace_back(level.boundsOf(own.thing), own.verdict);
    }
    const auto unfound =
        std::ranges::find_if(answer->things, [](const ThingAnswer& own) { return own.verdict != Verdict::Found; });
    const std::size_t next =
        (index ? *index + 1 : static_cast<std::size_t>(unfound - answer->things.begin())) % answer->things.size();
    content.buttons.push_back({"nextTarget", index ? tr("Next") : tr("Go through them"),
                               [=, this] { showTarget(answer, assumptions, next); }});
    if (index) {
        const ThingAnswer& own = answer->things[*index];
        content.detail = tr("%1: %2 (%3 of %4)")
                             .arg(toQt(targetIdOf(level.scene(), own.thing)), toQt(verdictText(own)),
                                  QString::number(*index + 1), QString::number(answer->things.size()));
        if (own.verdict == Verdict::Found) {
            drawing.way = wayOf(level, own.inputs);
            content.buttons.push_back(
                {"watchWay", tr("Watch it"), [this, inputs = own.inputs] { m_replayer.watch(inputs); }});
        }
        drawing.place = level.boundsOf(own.thing).centre();
        m_canvas.reveal(*drawing.place);
    }
    m_card.present(content);
    draw(std::move(drawing));
}

ResultCard::Content SolverSession::contentOf(const Solved& solved, bool afterEdit) {
    const Answer& answer = *solved.answer;
    const Target& target = std::get<Target>(m_question);
    if (target.kind == Target::Kind::Everywhere) {
        return {Tone::Good, tr("The player can get to all that is shaded."), reachText(answer), {}, solved.assumptions};
    }
    ResultCard::Content content{Tone::Good, toQt(verdictText(target, answer)), {}, {}, solved.assumptions};
    if (answer.verdict == Verdict::Found) {
        content.buttons = buttonsForWay();
        if (afterEdit && m_found && !solved.isOld) {
            content.detail = tr("The way from before your edit no longer works. This is a new one.");
        }
        return content;
    }
    content.tone = answer.verdict == Verdict::None ? Tone::Bad : Tone::Waiting;
    QStringList details;
    if (m_found) {
        details << tr("The way from before your edit no longer works.");
    }
    details << (answer.exhausted && answer.verdict == Verdict::None ? tr("The player can get to what is shaded.")
                                                                    : tr("The search got to what is shaded."));
    content.detail = details.join(' ');
    if (answer.nearest && answer.nearest->inputs.length() > 0) {
        content.buttons.push_back({"watchNearest", tr("Watch the nearest try"),
                                   [this, inputs = answer.nearest->inputs] { m_replayer.watch(inputs); }});
    }
    if (m_found) {
        content.buttons.push_back({"watchOld", tr("Watch the old way"), [this] { m_replayer.watch(m_found->inputs); }});
    }
    return content;
}

std::vector<ResultCard::Button> SolverSession::buttonsForWay() {
    std::vector<ResultCard::Button> buttons{
        {"watchWay", tr("Watch it"), [this] { m_replayer.watch(m_found->inputs); }}};
    // A place is not a query, so no take can expect it.
    if (std::get<Target>(m_question).kind == Target::Kind::Place) {
        return buttons;
    }
    buttons.push_back({"saveWay", tr("Save as take"), [this] {
                           const Take take = foundTake();
                           m_editor.edit(tr("Save take"),
                                         [&](Draft& draft) { draft.scene.takes.edit().push_back(take); });
                           emit takeSaved();
                       }});
    const std::span<const Body> bodies = m_document.level()->bodies();
    if (std::ranges::any_of(bodies,
                            [](const Body& b) { return (keysOf(b.source->motion) & bitsOf(Key::Jump)) != 0; })) {
        buttons.push_back({"timeWay", tr("Jump timing"), [this, buttons] { timeJumps(foundTake(), buttons); }});
    }
    return buttons;
}

Take SolverSession::foundTake() const {
    const std::vector<Take>& takes = *m_document.scene().takes;
    std::string name = tr("Solution").toStdString();
    for (int number = 2; std::ranges::count(takes, name, &Take::name) > 0; ++number) {
        name = tr("Solution %1").arg(number).toStdString();
    }
    return takeOf(*m_document.level(), std::get<Target>(m_question), *m_found, std::move(name));
}

void SolverSession::draw(ResultOverlay::Drawing drawing) {
    m_overlay.show(std::move(drawing));
    m_card.place();
    m_canvas.refresh();
}

} // namespace graze::ui
