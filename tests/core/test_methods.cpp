#include "motions/grid/grid.h"
#include "motions/pointer/pointer.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/suite.h"

// Each way to move a player, with the faults that it is meant to have.

namespace methods_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// Where a pointer body of 12 × 12 px at `from` ends when it is sent `to`.
Vec2 sent(Method method, Vec2 from, Vec2 to, std::vector<Object> others, std::string_view rows = {}) {
    others.push_back(player(from.x, from.y, Pointer{method}));
    return Play(sceneOf(others, rows), fmt::format("1 pointer={},{}", to.x, to.y)).end();
}

} // namespace

class TestMethods : public QObject {
    Q_OBJECT

private slots:
    void sweptEndsAtTheFaceLessItsSizeAndKeepsTheFreeAxis() {
        const Part wall = rect("wall", 30.1, -999, 9, 2000);
        CHECK_SAME(sent(Method::Swept, {0.3, 0.7}, {77.7, 33.3}, {wall}), 30.1 - 12, 33.3);
    }

    void sweptKeepsEvenATinyMoveOnTheFreeAxis() {
        CHECK_SAME(sent(Method::Swept, {0, 0}, {9000, 0.001}, {rect("wall", 12, -9, 9, 99)}), 0, 0.001);
    }

    void sweptLosesOnlyTheVelocityIntoTheSurface() {
        CHECK_SAME(Play(sceneOf({walker(4, 0)}, ".#"), "1 right down").velocity(1), 0, 2);
        CHECK_NEAR(Play(sceneOf({walker(4, 4)}, ".J ##"), "1 right").velocity(1), 1, -1);
    }

    void sweptNeverSlidesBackwards() {
        const Part hook = polyline("hook", {{-50, 20}, {50, 20}, {0, -30}});
        const Play play(sceneOf({walker(0, 0, 9), hook}), "9 right");
        CHECK_NEAR(play.at(8), 26, 8);
        CHECK_NEAR(play.at(9), 26, 8);
        CHECK_SAME(play.velocity(9), 0, 0);
    }

    void aCornerHitIsVerticalUnlessThatFaceIsBuried() {
        CHECK_SAME(sent(Method::Swept, {0, 0}, {8, 8}, {}, ". .#"), 8, 4);
        CHECK_SAME(sent(Method::Swept, {0, 0}, {8, 8}, {}, ".# .#"), 4, 8);
        CHECK_SAME(sent(Method::Swept, {0, 0}, {8, 8}, {}, ".# #."), 4, 4);
    }

    void anOuterCornerOfTwoCellsIsOneCorner() {
        const Vec2 end = sent(Method::Swept, {4, 4}, {12, 6}, {}, ".J .#");
        CHECK_NEAR(end, 7, 1);
    }

    void anInnerEdgeOfAPolygonIsNoFace() {
        const Part crag =
            polygon("crag", {{26, 0}, {24, 18}, {2, 8}, {-4, 12}, {-8, 0}, {-22, -16}, {4, -14}, {8, -6}});
        for (const double side : {1, -1}) {
            Part mirrored = crag;
            for (Vec2& point : mirrored.shape.points) {
                point.x *= side;
            }
            CHECK_NEAR(sent(Method::Swept, {34 * side - 6, 0}, {28 * side - 6, 0}, {mirrored}).y, 4 * 9.0 / 82);
        }
    }

    void roundingFarFromTheOriginIsNoAdvance() {
        for (int tenths = 101; tenths < 120; ++tenths) {
            Scene scene = sceneOf({walker(9'900'004, 35, tenths / 10.0)}, ". 7# .#");
            scene.layers[0].offset.x = 9'900'000;
            CHECK_SAME(Play(scene, "1 right up").end().x, 9'900'004);
        }
    }

    void aSlideEndsWhereOnlyRoundingWouldLeadOn() {
        const Part chute = polyline("chute", {{-20, 10}, {20, 50}, {99, 50}});
        CHECK_NEAR(sent(Method::Swept, {0, 0}, {1e-14, 150}, {chute}), 20, 38);
    }

    void aCircleRoundsACornerIntoAGapOfItsDiameter() {
        const Play play(sceneOf({circle("p", 4, 21, 8).moving(Walk{})}, ".#### ..... .####"), "40 right");
        QVERIFY(play.end().x > 60);
        CHECK_NEAR(play.end().y, 24);
    }

    void aBodyInsideLeavesByTheShortestFreeWayAndKeepsItsVelocity() {
        const Play play(sceneOf({rect("p", 1, 4, 4, 4).bouncing(0, 0.5), rect("rock", 0, 0, 20, 20)}), "1");
        CHECK_SAME(play.end(), -4, 4.5);
        CHECK_SAME(play.velocity(1), 0, 0.5);
        CHECK_SAME(play.contacts(1), "p block rock right");
        CHECK_SAME(play.contact(1).depth, 5);
    }

    void waysOutTieAsUpLeftRightDown() {
        const auto leaves = [](std::string_view rows) { return Play(sceneOf({walker(18, 18)}, rows), "1").end(); };
        CHECK_SAME(leaves("... .#. ..."), 18, 4);
        CHECK_SAME(leaves(".#. .#. ..."), 4, 18);
        CHECK_SAME(leaves(".#. ##. ..."), 32, 18);
        CHECK_SAME(leaves(".#. ### ..."), 18, 32);
    }

    void theWayOutIsAtMost256Px() {
        const auto inRock = [](double depth) {
            return Play(sceneOf({walker(0, 0), rect("rock", -999, 12 - depth, 2000, 2000)}), "3");
        };
        CHECK_SAME(inRock(256).end(), 0, -256);
        CHECK_SAME(inRock(257).end(), 0, 0);
        CHECK_SAME(inRock(257).events(EventType::Stuck), 1);
    }

    void anglesOfMoversAreOnlyDrawn() {
        const Play play(sceneOf({walker(0, 0).turned(45)}, "..#"), "20 right");
        CHECK_SAME(play.end(), 20, 0);
        CHECK_SAME(play.body(20).angle, 45);
    }

    void axisStopsShortAndMovesXFirst() {
        CHECK_SAME(sent(Method::Axis, {0, 0}, {5, 3}, {}, ".#"), 0, 3);
        CHECK_SAME(sent(Method::Axis, {0, 0}, {8, 8}, {}, ". .#"), 8, 0);
        const Play play(sceneOf({walker(1, 0, 4, Method::Axis)}, ".#"), "1 right down");
        CHECK_SAME(play.velocity(1), 0, 4);
        CHECK_SAME(play.contact(1).normal, -1, 0);
        CHECK_SAME(play.contact(1).depth, 1);
    }

    void theNormalOfAnAxisStepIsAgainstTheStep() {
        for (const Method method : {Method::Axis, Method::AxisSnap, Method::Pixel}) {
            CHECK_SAME(Play(sceneOf({walker(4, 4, 2, method)}, ".J"), "1 right").contact(1).normal, -1, 0);
        }
    }

    void axisSnapBacksUpUntilFlush() {
        CHECK_SAME(sent(Method::AxisSnap, {0.3, 0}, {9, 3}, {}, ".#"), 4, 3);
        CHECK_NEAR(sent(Method::AxisSnap, {0, 0}, {12, 0}, {}, ".J"), 8, 0);
    }

    void pixelKeepsARemainderThatABlockClears() {
        const Play play(sceneOf({walker(0, 0, 0.5, Method::Pixel)}), "4 left");
        CHECK_SAME(play.at(1), -1, 0);
        CHECK_SAME(play.at(2), -1, 0);
        CHECK_SAME(play.at(4), -2, 0);
        const Play blocked(sceneOf({walker(4, 0, 1.25, Method::Pixel)}, ".#"), "1 right; 2 left");
        CHECK_SAME(blocked.end(), 1, 0);
    }

    void onlySweptAndPixelDoNotTunnel() {
        const Part wire = polyline("wire", {{30, -9}, {30, 30}});
        for (const Method method : {Method::Axis, Method::AxisSnap, Method::Overlap}) {
            CHECK_SAME(sent(method, {0, 0}, {60, 0}, {wire}), 60, 0);
        }
        for (const Method method : {Method::Swept, Method::Pixel}) {
            CHECK_SAME(sent(method, {0, 0}, {60, 0}, {wire}), 18, 0);
        }
    }

    void onlySweptTouchesAlongTheWay() {
        for (const Method method : {Method::Axis, Method::AxisSnap, Method::Pixel, Method::Overlap}) {
            const Part shot = circle("shot", 66, -50, 2).bouncing(0, 100).hazard();
            const Scene scene = sceneOf({walker(0, 0, 60, method), rect("fire", 30, 0, 2, 2).hazard(), shot});
            CHECK_SAME(Play(scene, "1 right").contacts(1), "");
        }
    }

    void overlapPushesOutTheShortestWay() {
        const Part block = rect("block", 100, 100, 12, 12);
        CHECK_SAME(sent(Method::Overlap, {}, {110, 103}, {block}), 112, 103);
        CHECK_SAME(sent(Method::Overlap, {}, {108, 108}, {block}), 108, 112);
        CHECK_SAME(sent(Method::Overlap, {}, {100, 100}, {block}), 100, 88);
        CHECK_SAME(sent(Method::Overlap, {}, {100, 100}, {rect("post", 104, 0, 4, 212)}), 92, 100);
        CHECK_NEAR(sent(Method::Overlap, {}, {103, 104}, {circle("dot", 100, 100, 10)}), 106, 108);
    }

    void overlapLeavesAConcaveShapeAsAWhole() {
        const Part bend = polygon("bend", {{0, 0}, {20, 0}, {20, 40}, {60, 40}, {60, 60}, {0, 60}});
        CHECK_NEAR(sent(Method::Overlap, {30, 0}, {18, 31}, {bend}), 20, 28);
    }

    void overlapRestsACircleOnBothCornersOfANotch() {
        const Part notch = polygon("notch", {{-50, 0}, {-3, 0}, {0, 40}, {3, 0}, {50, 0}, {50, 99}, {-50, 99}});
        const Play play(sceneOf({circle("p", 0, -20, 5).moving(Pointer{}), notch}), "1 pointer=0.5,1");
        CHECK_NEAR(play.end(), 0, -4);
    }

    void overlapSnagsOnASeam() { CHECK_SAME(sent(Method::Overlap, {}, {15, 9}, {}, ". ###"), 16, 4); }

    void aStepAlongAWorldEdgeFromInsideItMeetsItBesideTheBody() {
        const auto pointOf = [](const Part& body) {
            return Play(bounded(sceneOf({body}), {100, 100}), "1 down").contact(1).point;
        };
        CHECK_NEAR(pointOf(player(-2, 20, Grid{})), 0, 42);
        CHECK_NEAR(pointOf(walker(90, 20, 2, Method::Axis)), 100, 28);
        CHECK_NEAR(pointOf(walker(90, 20, 2, Method::AxisSnap)), 100, 28);
        CHECK_NEAR(pointOf(walker(90, 20, 2, Method::Pixel)), 100, 27);
    }

    void overlapBringsABodyBackIntoTheWorld() {
        const Scene scene = bounded(sceneOf({player(0, 0, Pointer{})}), {100, 100});
        CHECK_SAME(Play(scene, "1 pointer=5000,-7000").end(), 88, 0);
    }
};

GRAZE_SUITE(methods, TestMethods)

} // namespace methods_suite

#include "test_methods.moc"
