#include "analysis/contact_changes.h"
#include "analysis/explain.h"
#include "motions/pointer/pointer.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/random_scenes.h"
#include "support/story.h"
#include "support/suite.h"

// Contacts and their fields, who meets whom, and what the debugger is told.

namespace contacts_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// A touch that was there from the start of the tick may lie deep inside, with no edge to it.
Fault aContactHasNoActiveSegment(int seed) {
    const Trial trial = busyTrial(seed, 20);
    std::vector<Detail> details;
    for (const Frame& frame : framesOf(trial.scene, trial.inputs, &details)) {
        for (const Contact& contact : frame.contacts) {
            const bool withBody = contact.b.isObject() && frame.body(contact.b.index) != nullptr;
            if ((contact.kind == ContactKind::Block || (withBody && contact.time > 0)) &&
                std::ranges::count(details[frame.tick].active, contact.b, &ActiveSegment::thing) == 0) {
                return fmt::format("tick {}: {} {} {}", frame.tick, trial.scene.objects[contact.a].id,
                                   keyword(contact.kind), nameOf(trial.scene, contact.b));
            }
        }
    }
    return std::nullopt;
}

} // namespace

class TestContacts : public QObject {
    Q_OBJECT

private slots:
    void aSweptBlockHasEveryField() {
        const Play play(sceneOf({walker(15, 2, 8)}, "..#"), "2 right");
        const Contact& hit = play.contact(1);
        CHECK_SAME(play.contacts(1), "p block map right");
        QVERIFY(hit.b == Thing::tile(0, {2, 0}, '#'));
        CHECK_SAME(hit.normal, -1, 0);
        CHECK_SAME(hit.depth, 3);
        CHECK_SAME(hit.offsets(), 3, 14);
        CHECK_SAME(hit.point, 32, 8);
        CHECK_SAME(hit.time, 0.625);
        CHECK_SAME(play.contact(2).depth, 8);
        CHECK_SAME(play.contact(2).time, 0);
        CHECK_SAME(play.newContacts(), 1);
    }

    void depthOnASlopeIsAlongTheNormalAndEqualPartsAreVertical() {
        const Play play(sceneOf({walker(4, 4, 4)}, ".J ##"), "1 right");
        CHECK_SAME(play.contacts(1), "p block map bottom");
        CHECK_NEAR(play.contact(1).depth, std::sqrt(8.0));
        CHECK_NEAR(play.contact(1).normal, -std::sqrt(0.5), -std::sqrt(0.5));
    }

    void aCornerIsOneContactForEachSide() {
        const Play play(bounded(sceneOf({walker(1, 2, 4)}), {99, 99}), "2 left up");
        CHECK_SAME(play.contacts(1), "p block bounds left; p block bounds top");
        CHECK_SAME(play.contacts(2), "p block bounds left; p block bounds top");
        CHECK_SAME(play.newContacts(), 1, 1);
    }

    void eachTileTypeIsItsOwnContact() {
        const Play play(sceneOf({walker(0, 4)}, ". ##II"), "20 right down");
        CHECK_SAME(play.newContacts(), 1, 12);
        CHECK_SAME(play.contacts(13), "p block map bottom; p block map bottom");
    }

    void restingFlushIsNoContact() {
        const Play play(sceneOf({walker(0, 4), rect("zone", 0, -8, 99, 12).goal()}, ". ####"), "9 right");
        CHECK_SAME(play.newContacts(), );
    }

    void aTouchHasTheDepthOfItsEndAndTheTimeOfItsStart() {
        const Play play(sceneOf({walker(0, 0, 10), rect("zone", 17, -20, 40, 60).ghostly()}), "2 right");
        CHECK_SAME(play.contacts(1), "p touch zone");
        CHECK_SAME(play.contact(1).time, 0.5);
        CHECK_SAME(play.contact(1).depth, 5);
        CHECK_SAME(play.contact(1).normal, -1, 0);
        CHECK_SAME(play.contact(2).time, 0);
        CHECK_SAME(play.newContacts(), 1);
    }

    void aTouchThatIsLeftAgainHasNoDepth() {
        const Play play(sceneOf({walker(0, 0, 100), polyline("wire", {{50, -9}, {50, 30}}).ghostly()}), "2 right");
        CHECK_SAME(play.contact(1).depth, 0);
        CHECK_SAME(play.contact(1).offsets(), 0, 21);
        CHECK_SAME(play.contacts(2), "");
    }

    void theStartOfAMoveTouchesToo() {
        const Play play(sceneOf({walker(0, 0, 50), rect("zone", 0, 0, 4, 4).ghostly()}), "1 right");
        CHECK_SAME(play.contacts(1), "p touch zone");
    }

    void touchesFollowABentWay() {
        const Part onTheWay = rect("on", 40, 31, 2, 2).ghostly();
        const Part onTheChord = rect("off", 70, 18, 2, 2).ghostly();
        const Play play(sceneOf({walker(0, 0, 100), rect("floor", -9, 40, 200, 9), onTheWay, onTheChord}),
                        "1 right down");
        CHECK_SAME(play.contacts(1), "p block floor bottom; p touch on");
        CHECK_NEAR(play.body(1).via.at(0), 28, 28);
    }

    void movingThingsTouchByRelativeMotion() {
        const auto shot = [](double y) { return circle("shot", 56, y, 2).bouncing(0, 1000).hazard(); };
        CHECK_SAME(Play(sceneOf({shot(-494), walker(0, 0, 100)}), "1 right").contacts(1), "p touch shot");
        CHECK_SAME(Play(sceneOf({shot(-100), walker(0, 0, 100)}), "1 right").contacts(1), "");
    }

    void ofTwoBodiesThePlayerIsAElseTheEarlier() {
        const Play hit(sceneOf({rect("ball", 13, 0, 4, 4).bouncing(-2, 0), walker(0, 0)}), "1");
        CHECK_SAME(hit.contacts(1), "p block ball right");
        CHECK_SAME(hit.contact(1).normal, -1, 0);
        CHECK_SAME(hit.at(1), 0, 0);
        const Play pair(sceneOf({player(0, 0, Walk{.speed = 0}), rect("q", 13, 0, 9, 9).moving(Walk{})}), "1 left");
        CHECK_SAME(pair.contacts(1), "p block q right");
    }

    void playersMoveInSceneOrder() {
        const Part ahead = rect("q", 12, 0, 12, 12).moving(Walk{});
        CHECK_SAME(Play(sceneOf({walker(0, 0), ahead}), "1 right").end(), 0, 0);
        CHECK_SAME(Play(sceneOf({ahead, walker(0, 0)}), "1 right").end(), 2, 0);
    }

    void aBodyThatIsNotSolidTouchesBodiesButIsBlockedByWalls() {
        const Play play(sceneOf({walker(0, 0, 40).ghostly(), rect("q", 14, 0, 2, 2).bouncing(0, 0)}, "..#"), "1 right");
        CHECK_SAME(play.contacts(1), "p touch q; p block map right");
    }

    void idsTagsAndTileNamesCanBeIgnoredFromEitherSide() {
        const auto endOf = [](const Part& body, const Part& wall) {
            Scene scene = sceneOf({body, wall}, "...#");
            scene.layers[0].tags = {"ground"};
            return Play(scene, "40 right").end().x;
        };
        const Part pane = rect("pane", 20, 0, 4, 16).tagged("glass");
        CHECK_SAME(endOf(walker(0, 0).ignoring("Glass"), pane), 8);
        CHECK_SAME(endOf(walker(0, 0).ignoring("glass"), pane), 36);
        CHECK_SAME(endOf(walker(0, 0).ignoring("pane"), pane), 36);
        CHECK_SAME(endOf(walker(0, 0), Part(pane).ignoring("p")), 36);
        for (const char* tag : {"wall", "map", "ground"}) {
            CHECK_SAME(endOf(walker(0, 0).ignoring(tag), Part(pane).ignoring("p")), 80);
        }
    }

    void anyOfSeveralTagsWillDo() {
        Part body = walker(0, 0);
        Part pane = rect("pane", 20, 0, 4, 16);
        body.ignores = {"d", "b", "e", "a"};
        pane.tags = {"c", "a", "f"};
        pane.ignores = {"f", "c"};
        CHECK_SAME(Play(sceneOf({pane, body}), "20 right").end(), 40, 0);
    }

    void markersMeetNothing() {
        CHECK_SAME(Play(sceneOf({walker(0, 0), rect("note", 14, 0, 4, 4).marking()}), "9 right").newContacts(), );
        CHECK_SAME(Play(sceneOf({walker(0, 0).marking()}, ".#"), "9 right").end(), 18, 0);
    }

    void activeSegmentsAreTheExposedEdgesWithinWatch() {
        Scene scene = sceneOf({walker(18, 2)}, ". ##### #####");
        scene.world.watch = 3;
        CHECK_SAME(Play(scene, "1").active(1, "map"), "0,16-16,16; 16,16-32,16; 32,16-48,16");
        scene.world.watch = 2;
        CHECK_SAME(Play(scene, "1").active(1, "map"), "16,16-32,16");
        scene.world.watch = 1;
        CHECK_SAME(Play(scene, "1").active(1, "map"), "");
    }

    void watchIsRoundAllThatIsSwept() {
        const Play play(sceneOf({walker(0, 0, 500), circle("post", 250, 30, 4)}), "2 right");
        CHECK_SAME(play.active(1, "post"), "round");
        CHECK_SAME(play.active(2, "post"), "");
        CHECK_SAME(play.active(1, "p"), "");
    }

    void aSpikeOnTheGroundHasNoBase() {
        Scene scene = sceneOf({walker(0, 0), spike("s", 40, 16)}, ". #####");
        scene.world.watch = 99;
        CHECK_SAME(Play(scene, "1").active(1, "s"), "27.5,16-40,-34; 40,-34-52.5,16");
    }

    void anEdgeIsBuriedOnlyIfAllOfItIs() {
        const auto activeOf = [](double secondFrom) {
            const Scene scene = sceneOf(
                {walker(0, -14), rect("a", 0, 0, 10, 10), rect("b", 10, 0, 9, 5), rect("c", 10, secondFrom, 9, 9)});
            return Play(scene, "1").active(1, "a");
        };
        CHECK_SAME(activeOf(5), "0,0-0,10; 0,0-10,0; 0,10-10,10");
        CHECK_SAME(activeOf(6), "0,0-0,10; 0,0-10,0; 0,10-10,10; 10,0-10,10");
    }

    void whatIsIgnoredIsNotActiveAndBuriesNothing() {
        const Scene scene =
            sceneOf({walker(0, -14).ignoring("rock"), circle("gem", 5, 5, 2), rect("rock", 0, 0, 10, 10)});
        CHECK_SAME(Play(scene, "1").active(1, "rock"), "");
        CHECK_SAME(Play(scene, "1").active(1, "gem"), "round");
        CHECK_SAME(Play(sceneOf({walker(0, -14), scene.objects[1], scene.objects[2]}), "1").active(1, "gem"), "");
    }

    void aWorldEdgeIsOneSegment() {
        CHECK_SAME(Play(bounded(sceneOf({walker(1, 44)}), {99, 99}), "1").active(1, "bounds"), "0,0-0,99");
    }

    void aSnagShowsItsBuriedEdge() {
        const Play play(sceneOf({player(0, 0, Pointer{})}, ". ###"), "1 pointer=15,9");
        CHECK_SAME(play.contacts(1), "p block map left; p block map bottom");
        QVERIFY(play.active(1, "map").find("16,16-16,32") != std::string::npos);
    }

    void whatMakesAContactIsActive() { forSeeds(60, aContactHasNoActiveSegment, {71, 131, 155}); }

    void aBodyThatHasFlownOnShowsTheEdgeThatMet() {
        const Part shot = rect("shot", -50, 4, 4, 4).bouncing(500, 0);
        CHECK_SAME(Play(sceneOf({walker(0, 0), shot}), "1").active(1, "shot"), "-454,4--454,8");
        CHECK_SAME(Play(sceneOf({walker(0, 0), Part(shot).ghostly()}), "1").active(1, "shot"), "454,4-454,8");
    }

    void theNearestMissIsMeasured() {
        const Play play(sceneOf({walker(0, 0), rect("near", 15, 0, 4, 4), rect("far", -9, 0, 4, 4)}), "1");
        CHECK_SAME(play.detail(1).nearMisses.size(), 1);
        CHECK_SAME(play.detail(1).nearMisses[0].thing.index, 1);
        CHECK_SAME(play.detail(1).nearMisses[0].distance, 3);
    }

    void theSolverTellsItsSteps() {
        const Play play(sceneOf({walker(18, 0, 4)}, "..#"), "1 right down");
        const Words told = sentencesOf(*play.frame(1).scene, play.detail(1).steps);
        CHECK_SAME(told, "The keys make its velocity (4, 4).", "Wants to move by (4, 4).",
                   "Finds 1 solid to test along the way.", "Tests map[2, 0]: the move reaches it at t = 0.5.",
                   "Its right side meets map[2, 0] at t = 0.5, and would have gone 2 px in.",
                   "Drops the part that points into the surface, and slides on by (0, 2).",
                   "Finds 1 solid to test along what is left of the move, (0, 2).",
                   "Tests map[2, 0] again: it has met that already, and now only moves along it.", "Ends at (20, 4).");
    }

    void aFloorOfTwoCellsIsMetOnce() {
        const Play play(sceneOf({walker(10, 4, 4)}, ".. ##"), "1 right down");
        const Words told = sentencesOf(*play.frame(1).scene, play.detail(1).steps);
        QCOMPARE(std::ranges::count(told, "In the same moment, that side meets map[1, 1] too."), 1);
        QCOMPARE(
            std::ranges::count(told, "Tests map[0, 1] again: it has met that already, and now only moves along it."),
            1);
    }

    void aHitOnTheSameSideOfSomethingFarOffBegins() {
        const Play play(sceneOf({player(0, 0, Pointer{}), rect("near", 20, 0, 30, 30), rect("far", 200, 0, 30, 30)}),
                        "1 pointer=10,9; 1 pointer=190,9");
        CHECK_SAME(play.contacts(2), "p block far right");
        CHECK_SAME(begunContacts(play.frame(1), play.frame(2)).size(), 1);
    }

    void aFloorOfManyPiecesBeginsAndEndsOnce() {
        const Play play(sceneOf({walker(0, 4), rect("slab", 48, 16, 32, 9)}, ". #I#"), "30 right down; 2 up");
        Ticks begun;
        Ticks ended;
        for (Tick tick = 1; tick <= 32; ++tick) {
            begun.insert(begun.end(), begunContacts(play.frame(tick - 1), play.frame(tick)).size(), tick);
            ended.insert(ended.end(), endedContacts(play.frame(tick - 1), play.frame(tick)).size(), tick);
        }
        CHECK_SAME(begun, 1);
        CHECK_SAME(ended, 31);
    }

    void aSecondTouchBeginsWhileTheFirstStays() {
        const Play play(sceneOf({walker(0, 0), rect("a", 0, 0, 40, 4).ghostly(), rect("b", 15, 0, 4, 4).ghostly()}),
                        "2 right");
        const std::vector<const Contact*> begun = begunContacts(play.frame(1), play.frame(2));
        CHECK_SAME(begun.size(), 1);
        CHECK_SAME(begun[0]->b.index, 2);
    }
};

GRAZE_SUITE(contacts, TestContacts)

} // namespace contacts_suite

#include "test_contacts.moc"
