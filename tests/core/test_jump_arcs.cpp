#include "analysis/jumps.h"
#include "motions/platformer/platformer.h"
#include "support/checks.h"
#include "support/platformers.h"
#include "support/play.h"
#include "support/suite.h"

// The design aids must say what a real run does.

namespace jump_arcs_suite {

using namespace graze;
using namespace graze::testing;

namespace {

using Kind = JumpArc::Kind;

/// Of the scene's first object.
std::vector<JumpArc> arcsOf(const Scene& scene, Vec2 place, double drop = 0) {
    return JumpTrial(Level(scene), 0).arcsFrom(place, drop);
}

/// Throws if there is no such arc.
JumpArc arcAmong(std::vector<JumpArc> arcs, Kind kind, double way, int jumps = 1) {
    std::erase_if(arcs, [&](const JumpArc& arc) { return arc.kind != kind || arc.way != way || arc.jumps != jumps; });
    return arcs.at(0);
}

/// From the tick `first` to the first block after it.
std::vector<Vec2> flightOf(const Play& play, Tick first = 0) {
    std::vector<Vec2> places{play.at(first)};
    do {
        places.push_back(play.at(++first));
    } while (play.contacts(first).find("block") == std::string::npos);
    return places;
}

} // namespace

class TestJumpArcs : public QObject {
    Q_OBJECT

private slots:
    void theArcsAreThoseOfRealRuns() {
        for (const Method method : allMethods) {
            const Scene scene =
                sceneOf({hero(0, 52, {.method = method, .jumps = {5, 3}}), flatFloor()}, ". . ....# ....#");
            const std::vector<JumpArc> arcs = arcsOf(scene, {0, 52});
            CHECK_SAME(arcs.size(), 7);
            CHECK_SAME(arcAmong(arcs, Kind::Held, 0).places, flightOf(Play(scene, "99 jump")));
            CHECK_SAME(arcAmong(arcs, Kind::Tap, -1).places, flightOf(Play(scene, "1 left jump; 99 left")));
            CHECK_SAME(arcAmong(arcs, Kind::Running, 1).places, flightOf(Play(scene, "99 right jump")));
            CHECK_SAME(arcAmong(arcs, Kind::Extra, -1, 2).places,
                       flightOf(Play(scene, "20 left jump; 1 left; 99 left jump"), 21));
        }
    }

    void anArcStopsWhereItHits() {
        const Scene scene =
            sceneOf({hero(0, 52), flatFloor(), rect("wall", 31, -99, 8, 163), rect("roof", -99, 0, 90, 8)});
        const std::vector<JumpArc> arcs = arcsOf(scene, {0, 52});
        CHECK_SAME(arcAmong(arcs, Kind::Running, 1).places.back(), 19, 13.25);
        CHECK_SAME(arcAmong(arcs, Kind::Running, -1).places.back().y, 8);
        CHECK_SAME(arcAmong(arcs, Kind::Held, 0).places.back(), 0, 52);
    }

    void anArcSaysIfItKills() {
        const Scene scene = sceneOf({hero(0, 52), flatFloor(), rect("fire", 31, -99, 8, 163).hazard()});
        const std::vector<JumpArc> arcs = arcsOf(scene, {0, 52});
        QVERIFY(arcAmong(arcs, Kind::Running, 1).dies && !arcAmong(arcs, Kind::Running, -1).dies);
        CHECK_SAME(arcAmong(arcs, Kind::Running, 1).places.back().x, 20);
    }

    void otherPlayersAndBouncersAreNotInTheWay() {
        const Scene scene = sceneOf({hero(0, 52), flatFloor(), rect("ball", 0, 20, 12, 12).bouncing(0, 0)});
        CHECK_SAME(arcAmong(arcsOf(scene, {0, 52}), Kind::Held, 0).places.size(), 42);
    }

    void arcsBeginOnAFloorOnlyIfItIsNearEnough() {
        const Scene scene = sceneOf({hero(0, 52), flatFloor()});
        CHECK_SAME(arcsOf(scene, {7, 0}, 52).at(0).places.front(), 7, 52);
        CHECK_SAME(arcsOf(scene, {7, 0}, 51).at(0).places.front(), 7, 0);
    }

    void withNoJumpThereIsNothingToShow() {
        QVERIFY(arcsOf(sceneOf({hero(0, 52, {.jumps = {}}), flatFloor()}), {0, 52}).empty());
        QVERIFY(!measureJump({.jumps = {}}));
        QVERIFY(!measureJump({.gravity = 0}));
    }

    void theMeasuresAreThoseOfARealRun() {
        forSeeds(100, [](int seed) -> Fault {
            Dice dice(seed);
            const Platformer settings{.method = allMethods[seed % allMethods.size()],
                                      .speed = dice.pixels(1, dice.pick({4.0, 9000.0})),
                                      .gravity = dice.pixels(1, 8) / 8,
                                      .jumps = {dice.pixels(2, 9)}};
            const JumpMeasures measures = measureJump(settings).value();
            const Play play(sceneOf({hero(0, -12, settings), rect("floor", 0, 0, 9e6, 99)}), "200 right jump");
            const std::vector<Vec2> flight = flightOf(play);
            const double top = std::ranges::min(flight, {}, &Vec2::y).y;
            const bool agrees = std::abs(measures.height - (-12 - top)) < 1e-9 &&
                                std::abs(flight.at(measures.ticksToApex).y - top) < 1e-6 &&
                                measures.airTicks == std::ssize(flight) - 1 &&
                                std::abs(measures.reach - flight.back().x) < 1e-6;
            return agrees
                       ? Fault()
                       : fmt::format("{} px high and {} px far in {} ticks, not {} and {} in {}", measures.height,
                                     measures.reach, measures.airTicks, -12 - top, flight.back().x, flight.size() - 1);
        });
    }

    void aTypedHeightAndTimeAreWhatTheJumpThenHas() {
        for (const double height : {1.0, 48.0, 333.3}) {
            for (const Tick ticks : {1, 2, 17, 600}) {
                const JumpMeasures measures = measureJump(withJumpOf({}, height, ticks)).value();
                CHECK_NEAR(measures.height, height);
                CHECK_SAME(measures.ticksToApex, ticks);
            }
        }
    }

    void aTypedJumpTooLongToMeasureStillHasItsHeight() {
        const Play play(sceneOf({hero(0, 52, withJumpOf({}, 40, 2000)), flatFloor()}), "2000 jump");
        CHECK_NEAR(play.end().y, 12);
    }

    void typingAJumpKeepsAllElse() {
        Platformer settings{.speed = 3, .jumps = {1, 7}};
        const Platformer typed = withJumpOf(settings, 52.5, 20);
        settings.jumps = {5, 7};
        QVERIFY(typed == settings);
    }
};

GRAZE_SUITE(jump_arcs, TestJumpArcs)

} // namespace jump_arcs_suite

#include "test_jump_arcs.moc"
