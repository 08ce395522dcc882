#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/suite.h"

// Two ways in which a body could get past a solid: up a one-way slope, and out of something that it is in.

namespace ways_through_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// Its top is x + y = 64.
Part ramp(const std::string& id = "ramp", double from = 0, double to = 200) {
    return polygon(id, {{from, 64 - from}, {to, 64 - to}, {to, 68 - to}, {from, 68 - from}}).oneWay();
}

Vec2 afterOneTick(std::vector<Object> objects, Vec2 at, const char* keys = "1") {
    objects.push_back(walker(at.x, at.y));
    return Play(sceneOf(objects), keys).end();
}

/// A corridor of the height of one cell, shut at x = 100.
Scene corridorWith(std::vector<Object> objects) {
    objects.push_back(rect("wall", 100, 0, 4, 16));
    objects.push_back(walker(88, 2));
    return bounded(sceneOf(objects), {160, 16});
}

} // namespace

class TestWaysThrough : public QObject {
    Q_OBJECT

private slots:
    void aHopUphillLandsOnAOneWaySlope() {
        const Play play(sceneOf({player(-12, 52, Platformer{}), ramp(), rect("floor", -500, 64, 1000, 16)}),
                        "20 right; 1 right jump; 50 right");
        for (Tick tick = 0; tick <= 71; ++tick) {
            QVERIFY(play.at(tick).x + play.at(tick).y + 24 <= 64 + touchTolerance);
        }
        CHECK_NEAR(play.end(), 130, -90);
    }

    void aSlopeBlocksAtItsSeamsAndNotAtItsTip() {
        const auto bounceAt = [](const std::vector<Object>& slope) { // Its corner comes to 20, 44.
            std::vector<Object> objects = slope;
            objects.push_back(player(4, 33, Bounce{Vec2{8, -2}}));
            return Play(sceneOf(objects), "1").velocity(1);
        };
        CHECK_NEAR(bounceAt({ramp()}), 2, -8);
        CHECK_NEAR(bounceAt({ramp("low", 0, 20), ramp("high", 20)}), 2, -8);
        CHECK_SAME(bounceAt({ramp("high", 20)}), 8, -2);
    }

    void whatRisesPassesCurvesAndUndersides() {
        CHECK_SAME(Play(sceneOf({player(0, 0, Bounce{Vec2{8, -1}}), circle("dome", 24, 20, 12).oneWay()}), "4").end(),
                   32, -4);
        CHECK_SAME(Play(sceneOf({player(40, 60, Bounce{Vec2{0, -10}}), ramp()}), "9").end(), 40, -30);
    }

    void aOneWaySlopeThatSlidesUnderABodyLiftsIt() {
        const Play play(sceneOf({player(20, 19, Walk{}), ramp().moving(Path{{{-100, 0}}, 2})}), "10");
        CHECK_NEAR(play.end(), 20, 0);
    }

    void aPushedBodySendsNobodyThroughAWall() {
        const Play play(corridorWith({rect("piston", 0, 0, 66, 16).moving(Path{{{16, 0}}}),
                                      circle("ball", 74, 8, 7).bouncing(0, 0)}),
                        "60 right");
        QVERIFY(!play.events(EventType::Stuck).empty());
        for (Tick tick = 0; tick <= 60; ++tick) {
            QVERIFY(play.at(tick).x <= 88);
        }
    }

    void aWayOutEntersNothingNew() {
        const Part crate = rect("crate", -6, -100, 8, 200).moving(Path{{{0, 1}}, 1e-3});
        CHECK_SAME(afterOneTick({crate}, {0, 0}), 2, 0);
        CHECK_SAME(afterOneTick({crate, rect("wall", 12, -100, 1, 200)}, {0, 0}), -18, 0);
        const Part pillar = rect("pillar", -6, -100, 8, 200);
        CHECK_SAME(afterOneTick({pillar, rect("gate", 12, -100, 1, 200).moving(Path{{{0, 1}}, 1e-3})}, {0, 0}), -18, 0);
        CHECK_SAME(afterOneTick({pillar, rect("wall", 12, -100, 1, 200)}, {0, 0}), 13,
                   0); // It was never out of the rock.
    }

    void norDoesItDropThroughAOneWayFloor() {
        const Part lid = rect("lid", -20, -100, 100, 102).moving(Path{{{1, 0}}, 1e-3});
        CHECK_NEAR(afterOneTick({lid, rect("floor", -100, 12, 200, 4).oneWay()}, {0, 0}), -31.999, 0);
    }
};

GRAZE_SUITE(ways_through, TestWaysThrough)

} // namespace ways_through_suite

#include "test_ways_through.moc"
