#include "analysis/ghosts.h"
#include "analysis/survey.h"
#include "analysis/takes.h"
#include "formats/graze/scene_file.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/random_scenes.h"
#include "support/suite.h"

// Seeking, changing the past, searching it, and takes.

namespace time_travel_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Run runOf(const Scene& scene, std::string_view inputs) {
    return Run(std::make_shared<Level>(scene), parseInputs(inputs).value());
}

std::vector<Input> inputsOf(const InputTrack& track) {
    std::vector<Input> inputs;
    for (Tick tick = 1; tick <= track.length(); ++tick) {
        inputs.push_back(track.at(tick).input);
    }
    return inputs;
}

/// Seeks, steps, stopped seeks, forks and edits of the input, in any order.
Fault wanderingDiffers(int seed) {
    const Trial trial = busyTrial(seed, 300);
    Run run(std::make_shared<Level>(trial.scene), {}, seed % 2 == 0 ? Run::defaultBudget : 0);
    std::ranges::for_each(trial.inputs, [&](const Input& input) { run.append(input); });
    std::vector<Frame> straight = framesOf(trial.scene, trial.inputs);
    Dice dice(seed);
    Tick tick = 0;
    for (int round = 0; round < 30; ++round) {
        const Tick anywhere = dice.below(static_cast<int>(run.lastTick()) + 1);
        const int deed = dice.below(8);
        tick = std::clamp<Tick>(deed < 3 ? tick + deed - 1 : anywhere, 0, run.lastTick());
        if (deed == 4) {
            std::stop_source stop;
            run.prepare(anywhere, {stop.get_token(), [&](double share) {
                                       if (share > 0.5) {
                                           stop.request_stop();
                                       }
                                   }});
        } else if (deed == 5) {
            Run copy = run;
            copy.prepare(copy.lastTick(), {});
            run.learnFrom(copy);
        } else if (deed == 6) {
            InputTrack inputs = run.inputs();
            const Key key = allKeys.at(dice.below(5));
            inputs.edit(anywhere + 1, anywhere + 1 + dice.below(40),
                        [&](InputTrack::Line& line) { line.input.hold(key); });
            straight = framesOf(trial.scene, inputsOf(inputs));
            run.setInputs(inputs);
            tick = dice.below(static_cast<int>(run.lastTick()) + 1);
        }
        const Frame frame = run.frame(tick);
        const Frame& wanted = straight.at(tick);
        if (frame.bodies != wanted.bodies || frame.contacts != wanted.contacts || frame.events != wanted.events) {
            return fmt::format("round {}: tick {} differs", round, tick);
        }
    }
    return std::nullopt;
}

Scene course() {
    return sceneOf({walker(0, 0), rect("coin", 20, 0, 4, 16).ghostly(), rect("flag", 50, 0, 4, 16).goal(),
                    rect("fire", 80, 0, 4, 16).hazard()});
}

TakeResult checked(const Take& take) {
    return checkTake(std::make_shared<Level>(course()), take);
}

Words logOf(const Survey& survey) {
    Words lines;
    for (const LogLine& line : survey.log().lines()) {
        lines.push_back(fmt::format("{}-{} {}", line.tick, line.until, line.word));
    }
    return lines;
}

} // namespace

class TestTimeTravel : public QObject {
    Q_OBJECT

private slots:
    void anyOrderOfSeeksStepsAndInputEditsGivesAStraightRun() { forSeeds(12, wanderingDiffers); }

    void aSeekSimulatesNoMoreThan120Ticks() {
        Run run = runOf(course(), "5000 down");
        run.prepare(5000, {});
        for (const Tick tick : {4999, 1, 120, 121, 240, 3601, 3600, 5000, 0}) {
            const Tick before = run.ticksSimulated();
            QCOMPARE(run.frame(tick).bodies.front().at.y, 2.0 * static_cast<double>(tick));
            QVERIFY(run.ticksSimulated() - before <= 120);
        }
    }

    void pastItsBudgetARunThinsSnapshotsAndKeepsItsInput() {
        const InputTrack inputs = parseInputs("3000 down; 1 left; 3000 up").value();
        Run run(std::make_shared<Level>(course()), inputs, 2000);
        run.prepare(6001, {});
        QVERIFY(run.snapshotCount() > 2 && run.snapshotCount() < 10 && run.inputs() == inputs);
        CHECK_SAME(run.frame(3001).bodies.front().at, -2, 6000);
    }

    void anInputTrackIsEditedAndWrittenBack() {
        InputTrack track = parseInputs("10 right; 5 fire pointer=1.5,2").value();
        track.edit(4, 12, [](InputTrack::Line& line) { line.input.hold(Key::Jump); });
        track.edit(18, 19, [](InputTrack::Line& line) { line.input.hold(Key::Up); });
        CHECK_SAME(inputLines(track), "3 right", "7 right jump", "2 jump pointer=1.5,2 fire", "3 pointer=1.5,2 fire",
                   "2", "2 up");
        QVERIFY(parseInputLines(inputLines(track)).value() == track);
    }

    void aQueryIsFoundForwardAndBackward() {
        Run run = runOf(course(), "22 right; 2000; 22 left");
        const Query query = parseQuery("begin b=coin").value();
        const MomentTest test = [&](const Moment& moment) { return query.matches(moment); };
        QCOMPARE(findAfter(run, 0, test), 5);
        QCOMPARE(findAfter(run, 5, test), 2033);
        QCOMPARE(findBefore(run, 2034, test), 2033);
        QCOMPARE(findBefore(run, 2033, test), 5);
        QVERIFY(!findBefore(run, 5, test) && !findAfter(run, 2033, test));
    }

    void theGhostMarksTheFirstTickThatDiffers() {
        Scene edited = course();
        edited.objects.insert(0, rect("crate", 40, 0, 4, 16));
        Run old = runOf(course(), "30 right");
        Run now = runOf(edited, "30 right");
        const Ghost ghost = ghostOf(old, now);
        QCOMPARE(ghost.parting.value().tick, 15);
        CHECK_SAME(ghost.ways.at(0).pointAt(30)->at, 60, 0);
        CHECK_SAME(ghost.newWays.at(0).pointAt(30)->at, 28, 0);

        edited.objects.edit(0).shape.at.y = 100;
        Run same = runOf(edited, "30 right");
        QVERIFY(!ghostOf(old, same).parting);

        edited.objects.erase(1);
        Run without = runOf(edited, "30 right");
        QCOMPARE(ghostOf(old, without).parting.value().tick, 0);
    }

    void eachMethodPartsWhereItsFaultShows() {
        Ticks partings;
        for (const Ghost& ghost : compareMethods(runOf(sceneOf({walker(1, 2, 4)}, "..#"), "9 right"), 0)) {
            partings.push_back(ghost.parting ? ghost.parting->tick : -1);
        }
        CHECK_SAME(partings, -1, 5, -1, -1, -1); // Only axis stops short.
    }

    void aSurveyIsTheSameInOnePassOrAfterACut() {
        Run run = runOf(course(), "40 right");
        Survey survey;
        survey.catchUp(run, {});
        CHECK_SAME(logOf(survey), "5-5 touch", "13-13 end", "20-20 touch", "20-20 goal", "28-28 end", "35-35 touch",
                   "35-35 death", "36-36 end");
        QCOMPARE(survey.strip().over(20, 20).marks, TickSummary::InContact | TickSummary::Begins | TickSummary::Wins);
        QCOMPARE(survey.strip().over(3, 9).curves[TickSummary::X].high, 18.0F);

        run.setInputs(parseInputs("15 right; 9 left").value());
        survey.cutAfter(run.frame(15), run);
        survey.catchUp(run, {});
        Survey fresh;
        fresh.catchUp(run, {});
        CHECK_SAME(logOf(survey), logOf(fresh));
        QCOMPARE(survey.strip().over(16, 99).marks, fresh.strip().over(16, 99).marks);
    }

    void aFilteredLogJoinsAMatchThatLasts() {
        Run run = runOf(course(), "30 right");
        Survey survey({.filter = parseQuery("contact").value()});
        survey.catchUp(run, {});
        CHECK_SAME(logOf(survey), "5-12 touch", "20-27 touch");
    }

    void theStripOfALongRunLosesNoMark() {
        TickStrip strip;
        strip.add(-7, {.marks = TickSummary::Jumps});
        strip.add(1'000'000'000, {.marks = TickSummary::Dies});
        QCOMPARE(strip.over(-7, 0).marks, TickSummary::Jumps);
        QCOMPARE(strip.over(1'000'000, 2'000'000'000).marks, TickSummary::Dies);
    }

    void aTakeSaysWhatFailedAndWhere() {
        QVERIFY(checked({"", {"30 right"}, {"goal", "begin b=coin"}, {"death"}}).passed());
        const TakeResult died = checked({"", {"40 right"}, {"goal"}, {"death"}});
        QCOMPARE(died.tick, 35);
        CHECK_SAME(died.problem.cause, "\"death\" must never happen, and does at tick 35: p was killed by fire.");
        CHECK_SAME(checked({"", {"19 right"}, {"goal"}, {}}).problem.cause,
                   "\"goal\" must happen, and does not in its 19 ticks.");
        const TakeResult misspelt = checked({"", {"1"}, {"goal"}, {"goal", "daeth"}});
        QVERIFY(misspelt.verdict == TakeResult::Verdict::Unreadable && misspelt.problem.place == "never[1]");
        QCOMPARE(checked({"", {"1"}, {}, {"begin b=fier"}}).warnings.size(), 1);
    }

    void everyExampleHasTakesThatPass() {
        int examples = 0;
        for (const auto& file : std::filesystem::directory_iterator(GRAZE_RESOURCES "/examples")) {
            if (file.path().extension() != ".graze") {
                continue;
            }
            ++examples;
            const auto level = std::make_shared<Level>(loadScene(file.path()).value().scene);
            QVERIFY2(!level->scene().takes->empty(), file.path().string().c_str());
            for (const Take& take : *level->scene().takes) {
                const TakeResult result = checkTake(level, take);
                QVERIFY2(result.passed() && result.warnings.empty(), (take.name + ": " + result.problem.cause).c_str());
            }
        }
        QVERIFY(examples >= 8);
    }
};

GRAZE_SUITE(time_travel, TestTimeTravel)

} // namespace time_travel_suite

#include "test_time_travel.moc"
