#include "analysis/audit/audit.h"
#include "motions/grid/grid.h"
#include "motions/platformer/platformer.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/random_scenes.h"
#include "support/suite.h"

// The audit of Graze's own runs: swept ones are clean, and the other methods show their known faults.

namespace audit_of_runs_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// The first that is not the doing of a method with known faults.
Fault firstFinding(const Trial& trial) {
    const Level level(trial.scene);
    const auto isFaulty = [&](const std::string& id) {
        return std::ranges::any_of(
            level.bodies(), [&](const Body& body) { return body.source->id == id && body.method != Method::Swept; });
    };
    Auditor auditor;
    for (const Frame& frame : framesOf(trial.scene, trial.inputs)) {
        // One that is put back into another body, with no way out, has had no free start.
        if (std::ranges::count(frame.events, EventType::Stuck, &Event::type) > 0) {
            break;
        }
        for (const Finding& finding : auditor.add(frame)) {
            if (finding.tick > 0 && !isFaulty(finding.a) && !isFaulty(finding.b)) {
                return fmt::format("{} at {}: {}", keyword(finding.kind), finding.tick, finding.text);
            }
        }
    }
    return std::nullopt;
}

std::vector<Frame> framesFor(const Scene& scene, std::string_view lines) {
    const InputTrack track = parseInputs(lines).value();
    std::vector<Input> inputs;
    for (Tick tick = 1; tick <= track.length(); ++tick) {
        inputs.push_back(track.at(tick).input);
    }
    return framesOf(scene, inputs);
}

/// Such as "snag 5-12".
Words findingsOf(const Scene& scene, std::string_view lines) {
    Auditor auditor;
    for (const Frame& frame : framesFor(scene, lines)) {
        auditor.add(frame);
    }
    Words words;
    for (const Finding& finding : auditor.findings()) {
        words.push_back(fmt::format("{} {}-{}", keyword(finding.kind), finding.tick, finding.until));
    }
    return words;
}

Scene seamScene(Method method) {
    Platformer motion;
    motion.method = method;
    motion.speed = 1;
    motion.gravity = 2;
    return sceneOf({rect("p", 20, 0, 16, 16).moving(motion)}, "... ###");
}

} // namespace

class TestAuditOfRuns : public QObject {
    Q_OBJECT

private slots:
    void sweptWalkersAndBouncersAreClean() {
        forSeeds(100,
                 [](int seed) {
                     Dice dice(seed);
                     const Recipe recipe = randomRecipe(dice);
                     return firstFinding(randomTrial(dice, recipe, 40));
                 },
                 {7419, 9368});
    }

    void sweptPlatformersAreClean() {
        forSeeds(400,
                 [](int seed) {
                     Dice dice(seed);
                     const Recipe recipe = randomRecipe(dice);
                     return firstFinding(platformerTrial(dice, recipe, seed % 3, 150));
                 },
                 {506,   532,   859,   883,   1294,  1772, 2437, 2942, 3523, 4117,  4124,  4318,  5537,  5777, 7430,
                  10493, 10645, 12108, 14594, 20951, 5564, 5942, 7052, 8024, 11860, 20069, 26459, 26543, 5148});
    }

    void sweptBodiesAmongDoorsRunnersAndRestartsAreClean() {
        forSeeds(60, [](int seed) { return firstFinding(busyTrial(seed, 60)); },
                 {177, 343, 1374, 1442, 1914, 2451, 2589, 3299, 3327, 3704});
    }

    void overlapSnagsOnASeam() {
        CHECK_SAME(findingsOf(seamScene(Method::Swept), "12 left"));
        CHECK_SAME(findingsOf(seamScene(Method::Overlap), "12 left"), "snag 5-12");
    }

    void axisStopsShortOfAWall() {
        CHECK_SAME(findingsOf(sceneOf({walker(1, 0, 5, Method::Axis)}, "..#"), "6 right"), "gap 4-6");
        CHECK_SAME(findingsOf(sceneOf({player(2, 2, Grid{})}, "..#"), "20 right"));
    }

    void endPointTestsTunnelAndMissHazards() {
        const auto scene = [](Method method) {
            return sceneOf({walker(0, 0, 30, method), rect("mist", 0, 0, 12, 12).ghostly(),
                            rect("fire", 45, 0, 2, 12).hazard(), rect("wall", 75, -20, 2, 60)});
        };
        CHECK_SAME(findingsOf(scene(Method::AxisSnap), "1; 3 right"), "missed 3-3", "tunnel 4-4");
        CHECK_SAME(findingsOf(scene(Method::Swept), "1; 3 right"));
    }

    void oneStepShowsAFaultThatBeganEarlier() {
        const Level level(seamScene(Method::Overlap));
        const std::vector<Frame> frames = framesFor(level.scene(), "12 left");
        QVERIFY(auditStep(level, frames[3], frames[4]).empty());
        QCOMPARE(auditStep(level, frames[8], frames[9]).at(0).kind, FindingKind::Snag);
    }

    void aCopyGoesOnByItself() {
        const std::vector<Frame> frames = framesFor(seamScene(Method::Overlap), "12 left");
        Auditor auditor;
        for (const Frame& frame : std::span(frames).first(6)) {
            auditor.add(frame);
        }
        Auditor copy = auditor;
        QVERIFY(copy.add(frames[6]).empty());
        QCOMPARE(copy.findings().at(0).until, 6);
        QCOMPARE(auditor.findings().at(0).until, 5);
    }
};

GRAZE_SUITE(audit_of_runs, TestAuditOfRuns)

} // namespace audit_of_runs_suite

#include "test_audit_of_runs.moc"
