#include "motions/platformer/platformer.h"
#include "query/hints.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/suite.h"

namespace queries_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Scene course() {
    return sceneOf({walker(0, 2), rect("the wall", 60, 0, 8, 16), rect("coin*", 20, 0, 4, 16).ghostly(),
                    rect("flag", 50, 0, 4, 16).goal()},
                   ".. x");
}

/// The ticks of a walk to the right that match.
Ticks matching(std::string_view text) {
    static const Play play(course(), "26 right");
    const Query query = parseQuery(text).value();
    Ticks ticks;
    for (Tick tick = 1; tick <= 26; ++tick) {
        ticks.insert(ticks.end(), query.matches({play.frame(tick - 1), play.frame(tick)}) ? 1 : 0, tick);
    }
    return ticks;
}

std::string faultOf(std::string_view text) {
    const Result<Query> query = parseQuery(text);
    return query ? "none" : query.error().message();
}

Words completing(std::string_view text) {
    return completionsOf(text, course()).words;
}

} // namespace

class TestQueries : public QObject {
    Q_OBJECT

private slots:
    void contactsBeginLastAndEnd() {
        CHECK_SAME(matching("contact b=coin*"), 5, 6, 7, 8, 9, 10, 11, 12);
        CHECK_SAME(matching("begin"), 5, 20, 25);
        CHECK_SAME(matching("end b=coin*"), 13);
        CHECK_SAME(matching("contact kind!=touch"), 25, 26);
        CHECK_SAME(matching("contact with=p b=coin* depth>=4 depth<=4"), 6, 10);
        CHECK_SAME(matching("begin with!=flag"), 5, 25);
    }

    void aFloorOfCellsDoesNotEndAtItsSeams() {
        const Play play(sceneOf({player(0, 4, Platformer{})}, ". ###"), "30 right");
        const Query query = parseQuery("end side=bottom").value();
        Ticks ended;
        for (Tick tick = 1; tick <= 30; ++tick) {
            ended.insert(ended.end(), query.matches({play.frame(tick - 1), play.frame(tick)}) ? 1 : 0, tick);
        }
        CHECK_SAME(ended, 25);
    }

    void tickStandsOutsideNo() {
        CHECK_SAME(matching("no contact tick>5 tick<15"), 13, 14);
        CHECK_SAME(matching("tick>=25"), 25, 26);
    }

    void aStateThatLastsStartsToMatchOnce() {
        const Play play(course(), "26 right");
        const auto starts = [&](std::string_view text) {
            Ticks ticks;
            for (Tick tick = 1; tick <= 26; ++tick) {
                const bool found = parseQuery(text)->startsToMatch({play.frame(tick - 1), play.frame(tick)}, 0);
                ticks.insert(ticks.end(), found ? 1 : 0, tick);
            }
            return ticks;
        };
        CHECK_SAME(starts("contact"), 5, 20, 25);
        CHECK_SAME(starts("no contact"), 1, 13);
        CHECK_SAME(starts("tick>=7"), 7);
        CHECK_SAME(starts("body x>=0"), 1);
    }

    void bodiesAndEventsHaveTheirFields() {
        CHECK_SAME(matching("body id=p x>=48"), 24, 25, 26);
        CHECK_SAME(matching("body speed=0"), 25, 26);
        QVERIFY(matching("body grounded=false").empty()); // A walker has no such field.
        CHECK_SAME(matching("goal"), 20);
        CHECK_SAME(matching("event type=go* a=p b=flag"), 20);
        QVERIFY(matching("event type=dash").empty());
    }

    void keywordsFoldAndIdsDoNot() {
        CHECK_SAME(matching("BEGIN  Side = RIGHT b='the wall'"), 25);
        QVERIFY(matching("begin b=FLAG").empty());
    }

    void anyIdCanBeWrittenAsAValue() {
        for (const std::string id : {"coin*", "the wall", "and", "a\"b", "a\\", "x=1", "[3]", "'", "Door#41"}) {
            const Pattern pattern = parseQuery("contact b=" + queryValue(id)).value().conditions.front().pattern;
            QVERIFY2(pattern.isPlain() && pattern.matches(id), id.c_str());
        }
    }

    void starsStandForAnyLetters() {
        const Pattern pattern = parseQuery("contact b=a*b*ba").value().conditions.front().pattern;
        QVERIFY(pattern.matches("abba") && pattern.matches("a-b-ba") && !pattern.matches("aba") &&
                !pattern.matches("abbax"));
    }

    void faultsNameTheirColumnAndTheCure() {
        const std::initializer_list<std::pair<const char*, const char*>> faults{
            {"", "the query is empty"},
            {"contcat", "column 1: \"contcat\" is no subject; the nearest known one is \"contact\""},
            {"contact dpeth>2", "column 9: \"dpeth\" is no field here; the nearest known one is \"depth\""},
            {"contact side=lfet", "nearest known one is \"left\""},
            {"finding kind=tunel", "nearest known one is \"tunnel\""},
            {"depth>2", "is a field. Put a subject before it"},
            {"contact depth>deep", "is no number"},
            {"contact depth>nan", "is no number"},
            {"contact side>left", "Compare it with = or !="},
            {"contact depth==2", "is no operator"},
            {"contact depth", "needs an operator and a value"},
            {"contact a=p and b=q", "column 13: \"and\" is reserved"},
            {"(goal)", "brackets are reserved"},
            {"contact b=\"open", "never closed"},
            {"goal death", "one subject"},
            {"no tick>3", "needs a subject"},
            {"body grounded=1", "neither"}};
        for (const auto& [text, words] : faults) {
            QVERIFY2(faultOf(text).find(words) != std::string::npos, faultOf(text).c_str());
        }
    }

    void namesThatTheSceneLacksAreWarnedOf() {
        CHECK_SAME(warningsOf(parseQuery("contact a=p b=falg tile=lava*").value(), course()).size(), 2);
        QVERIFY(warningsOf(parseQuery("contact a=p b=fl* with=bounds tile=wall").value(), course()).empty());
    }

    void queriesFollowANewId() {
        Scene scene;
        scene.breakpoints.edit().push_back({"begin a=p with!='p' b=p* tile=p"});
        scene.takes.edit().push_back({.expect = {"body id=p"}, .never = {"death a=pp"}});
        renameInQueries(scene, "p", "my hero");
        CHECK_SAME(scene.breakpoints->front().when, "begin a=\"my hero\" with!=\"my hero\" b=p* tile=p");
        CHECK_SAME(scene.takes->front().expect, "body id=\"my hero\"");
        CHECK_SAME(scene.takes->front().never, "death a=pp");
    }

    void theLastWordIsCompleted() {
        CHECK_SAME(completing("b"), "begin", "body");
        CHECK_SAME(completing("no contact s"), "side=");
        CHECK_SAME(completing("contact side="), "left", "right", "top", "bottom");
        CHECK_SAME(completing("begin a=p b=th"), "\"the wall\"");
        CHECK_SAME(completionsOf("begin a=p b=th", course()).start, 12);
        QVERIFY(completing("contact depth>").empty());
    }
};

GRAZE_SUITE(queries, TestQueries)

} // namespace queries_suite

#include "test_queries.moc"
