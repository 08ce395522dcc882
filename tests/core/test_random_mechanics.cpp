#include "analysis/audit/audit.h"
#include "analysis/solver/enclosure.h"
#include "analysis/solver/jump_range.h"
#include "formats/trace/writer.h"
#include "replay/run.h"
#include "sim/step.h"
#include "support/checks.h"
#include "support/margins.h"
#include "support/plain_level.h"
#include "support/play.h"
#include "support/random_mechanics.h"
#include "support/suite.h"

// The promises, and the solver's soundness, on random levels with every mechanic.

namespace random_mechanics_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Trial trialOf(int seed, int ticks) {
    Dice dice(seed);
    return mechanicsTrial(dice, dice.pick({4.0, 4.0, 8.0, 40.0}), ticks);
}

/// The still things that are there in a frame.
PlainLevel stillThingsIn(const Frame& frame) {
    Scene scene = *frame.scene;
    for (const int gone : frame.gone.list()) {
        scene.objects.edit(gone).marker = true;
    }
    return PlainLevel(scene);
}

Fault entersASolid(int seed) {
    const Trial trial = trialOf(seed, 150);
    const std::vector<Frame> frames = framesOf(trial.scene, trial.inputs);
    for (std::size_t tick = 1; tick < frames.size(); ++tick) {
        const PlainLevel level = stillThingsIn(frames[tick]);
        for (const BodyFrame& body : frames[tick].bodies) {
            const Object& object = trial.scene.objects[body.object];
            if (!isMover(kindOf(object.motion))) {
                continue;
            }
            std::vector<Vec2> way = body.via;
            way.insert(way.begin(), frames[tick - 1].body(body.object)->at);
            way.push_back(body.at);
            const auto isFreeAt = [&](Vec2 at) {
                return level.isFree(moverAt(object.shape, at, touchTolerance - deepest));
            };
            // Only by being put there can it begin a tick inside, and then it has no way to keep to.
            const bool wasPutIn =
                frames[tick].isGone(body.object) ||
                (tick > 1 &&
                 !stillThingsIn(frames[tick - 1]).isFree(moverAt(object.shape, way.front(), touchTolerance - deepest)));
            if (body.teleported || wasPutIn) {
                continue;
            }
            for (std::size_t leg = 1; leg < way.size(); ++leg) {
                if (!isFreeAt(way[leg]) ||
                    !level.isFree(moverAt(object.shape, way[leg - 1], -wayMargin), way[leg] - way[leg - 1])) {
                    return fmt::format("tick {}: {} goes into a solid from {}", tick, object.id, textOf(way[leg - 1]));
                }
            }
        }
    }
    return std::nullopt;
}

Fault seekingDiffers(int seed) {
    const Trial trial = trialOf(seed, 400);
    const std::vector<Frame> straight = framesOf(trial.scene, trial.inputs);
    InputTrack track;
    std::ranges::for_each(trial.inputs, [&](const Input& input) { track.append(1, input); });
    Run run(std::make_shared<const Level>(trial.scene), track);
    Dice dice(seed);
    for (int seeks = 0; seeks < 30; ++seeks) {
        const Tick tick = dice.below(401);
        static_cast<void>(dice.oneIn(2) ? run.detail(tick, Detail().region) : std::nullopt);
        const Frame frame = run.frame(tick);
        const Frame& wanted = straight[tick];
        if (traceLine(frame, nullptr) != traceLine(wanted, nullptr) || frame.pickups != wanted.pickups ||
            *frame.scene != *wanted.scene) {
            return fmt::format("tick {}", tick);
        }
    }
    return std::nullopt;
}

/// Where the player's centre was, and what it took or made its checkpoint, before it first died.
struct Deeds {
    std::vector<Vec2> places;
    std::vector<Thing> things;
};

Deeds deedsOf(const Trial& trial) {
    const std::optional<int> player = trial.scene.objects.find("p");
    Deeds deeds;
    for (const Frame& frame : player ? framesOf(trial.scene, trial.inputs) : std::vector<Frame>()) {
        if (std::ranges::any_of(frame.events,
                                [&](const Event& own) { return own.type == EventType::Death && own.a == player; })) {
            break;
        }
        if (frame.tick > 0 && !frame.body(*player)->teleported) {
            deeds.places.push_back(moverAt(trial.scene.objects[*player].shape, frame.body(*player)->at).core.centre());
        }
        for (const Event& event : frame.events) {
            if (event.type == EventType::Pickup || event.type == EventType::Checkpoint) {
                deeds.things.push_back(event.b.value());
            }
        }
    }
    return deeds;
}

} // namespace

class TestRandomMechanics : public QObject {
    Q_OBJECT

private slots:
    void noBodyIsInsideOrGoesThroughASolid() { forSeeds(150, entersASolid); }
    void anySeekGivesTheSameBits() { forSeeds(40, seekingDiffers); }

    void theAuditFindsNothing() {
        forSeeds(150,
                 [](int seed) -> Fault {
                     const Trial trial = trialOf(seed, 150);
                     const std::optional<int> player = trial.scene.objects.find("p");
                     Auditor auditor;
                     for (const Frame& frame : player ? framesOf(trial.scene, trial.inputs) : std::vector<Frame>()) {
                         for (const Finding& finding : auditor.add(frame)) {
                             if (finding.kind != FindingKind::BornInside && finding.kind != FindingKind::Sunk &&
                                 finding.kind != FindingKind::Snag && finding.kind != FindingKind::Jitter) {
                                 return fmt::format("{} at {}: {}", keyword(finding.kind), finding.tick, finding.text);
                             }
                         }
                         if (!stillThingsIn(frame).isFree(
                                 moverAt(trial.scene.objects[*player].shape, frame.body(*player)->at, -wayMargin))) {
                             break; // It was put inside, and its way out is no free move.
                         }
                     }
                     return std::nullopt;
                 },
                 {6734, 7144, 13051});
    }

    void theSolverNeverRulesOutWhatRandomPlayDid() {
        int found = 0;
        forSeeds(40, [&](int seed) -> Fault {
            Trial trial = trialOf(seed, 400);
            const Deeds deeds = deedsOf(trial);
            if (deeds.places.empty()) {
                return std::nullopt;
            }
            const Vec2 farthest =
                std::ranges::max(deeds.places, {}, [&](Vec2 at) { return length(at - deeds.places.front()); });
            std::vector<Thing> things = deeds.things;
            things.push_back(Thing::object(trial.scene.objects.size()));
            trial.scene.objects.append(circle("flag", farthest.x, farthest.y, 0.1).goal());
            std::ranges::sort(things);
            things.erase(std::unique(things.begin(), things.end()), things.end());
            const Answer answer =
                solve(Level(trial.scene), {.kind = Target::Kind::Things, .things = things}, {.states = 60'000}).value();
            found += answer.verdict == Verdict::Found ? 1 : 0;
            return answer.verdict == Verdict::None ? Fault("none") : std::nullopt;
        });
        QVERIFY(found >= 25);
    }

    /// With no enemy, which would turn the bounds off.
    void norDoItsBounds() {
        int bounded = 0;
        forSeeds(40, [&](int seed) -> Fault {
            Trial trial = trialOf(seed, 1500);
            if (const std::optional<int> enemy = trial.scene.objects.find("enemy")) {
                trial.scene.objects.erase(*enemy);
            }
            const Deeds deeds = deedsOf(trial);
            const Level level(trial.scene);
            const Target anywhere{Target::Kind::Everywhere};
            SearchProblem problem(level, anywhere);
            problem.aims = {Box::at({roomSize.x / 2, 1})};
            std::ranges::transform(deeds.places, std::back_inserter(problem.aims), Box::at);
            const Enclosure enclosure(problem, Obstruction::Height, [] { return true; });
            bounded += enclosure.obstructionOf(0) ? 1 : 0;
            for (std::size_t aim = 1; aim < problem.aims.size(); ++aim) {
                if (enclosure.obstructionOf(aim)) {
                    return textOf(problem.aims[aim].min);
                }
            }
            return std::nullopt;
        });
        QVERIFY(bounded >= 3);
    }
};

GRAZE_SUITE(random_mechanics, TestRandomMechanics)

} // namespace random_mechanics_suite

#include "test_random_mechanics.moc"
