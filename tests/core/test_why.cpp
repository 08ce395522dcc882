#include "analysis/explain.h"
#include "analysis/why.h"
#include "motions/platformer/platformer.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/random_scenes.h"
#include "support/story.h"
#include "support/suite.h"

// Why two things met or did not, and the solver's steps in words.

namespace why_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// "reason gap: text", or the problem.
std::string why(const Scene& scene, std::string_view inputs, Tick tick, std::string_view a, std::string_view b) {
    const Play play(scene, inputs);
    const Result<Party> first = findParty(scene, a);
    const Result<Party> second = findParty(scene, b);
    if (!first || !second) {
        return (first ? second : first).error().cause;
    }
    const Frame& now = play.frame(tick);
    const Result<Why> answer =
        whyOf(Level(scene), play.frame(std::max<Tick>(tick - 1, 0)), now, &play.detail(tick), *first, *second);
    return answer ? fmt::format("{} {}: {}", keyword(answer->reason), roundedText(answer->gap), answer->text)
                  : answer.error().cause;
}

std::string whyWalking(const Part& other, Tick tick, const Part& own = walker(0, 0)) {
    return why(sceneOf({own, other}), "20 right", tick, "p", other.id);
}

std::string story(const Scene& scene, std::string_view inputs, Tick tick) {
    const Play play(scene, inputs);
    std::string text;
    for (const std::string& sentence : sentencesOf(scene, play.detail(tick).stepsOf(0))) {
        text += sentence + " ";
    }
    return text;
}

} // namespace

#define CHECK_SAYS(actual, words)                                                                                      \
    do {                                                                                                               \
        const std::string said = (actual);                                                                             \
        QVERIFY2(said.find(words) != std::string::npos, said.c_str());                                                 \
    } while (false)

class TestWhy : public QObject {
    Q_OBJECT

private slots:
    void eachReasonIsGiven() {
        const Part wall = rect("w", 30, 0, 4, 16);
        CHECK_SAYS(whyWalking(wall, 4), "apart 10: p and w are 10 px apart");
        CHECK_SAYS(whyWalking(wall, 9), "flush 0");
        CHECK_SAYS(whyWalking(wall, 10), "blocked 0: p was blocked by w on its right side. Wants to move by (2, 0). "
                                         "Its right side meets w at t = 0");
        CHECK_SAYS(whyWalking(Part(wall).ghostly(), 11), "touched 0");
        CHECK_SAYS(whyWalking(Part(wall).ignoring("p"), 11), "ignored 0: w ignores p");
        CHECK_SAYS(whyWalking(wall, 11, walker(0, 0).ignoring("w")), "ignored 0: p ignores w");
        CHECK_SAYS(whyWalking(Part(wall).marking(), 11), "w is a marker");
        CHECK_SAYS(whyWalking(Part(wall).oneWay(), 11), "one-way 0");
        CHECK_SAYS(whyWalking(Part(wall).oneWay(), 2), "apart 14");
        CHECK_SAYS(whyWalking(wall, 1, walker(0, 0, 40, Method::Axis)), "tunnelled 6: p moved 40 px in one tick");
        CHECK_SAYS(whyWalking(Part(wall).hazard(), 1, walker(0, 0, 40, Method::Overlap)), "tunnelled");
        CHECK_SAYS(why(sceneOf({walker(0, 0), rect("key", 14, 0, 2, 2).opening("w"), wall}), "20 right", 12, "w", "p"),
                   "gone");
    }

    void aOneWayTopIsTunnelledFromAboveAndPassedFromBelow() {
        const Part platform = rect("w", 0, 20, 30, 2).oneWay();
        CHECK_SAYS(why(sceneOf({walker(0, 0, 30, Method::Axis), platform}), "1 down", 1, "p", "w"), "tunnelled");
        CHECK_SAYS(why(sceneOf({walker(0, 30, 30), platform}), "1 up", 1, "w", "p"), "p came from below");
    }

    void goingRoundACornerIsNoTunnel() {
        CHECK_SAYS(
            why(sceneOf({walker(0, 0, 30, Method::Axis), rect("w", 10, 14, 16, 14)}), "1 right down", 1, "p", "w"),
            "apart");
    }

    void aHazardIsMeasuredFromTheHurtbox() {
        CHECK_SAYS(whyWalking(rect("w", 13, 0, 4, 16).hazard(), 1, walker(0, 0).hurtIn({{4, 4}, {4, 4}})),
                   "apart 3: The hurtbox of p");
    }

    void layersCellsAndBoundsCanBeNamed() {
        const Scene scene = bounded(sceneOf({player(10, 4, Platformer{})}, ". ###"), {100, 100});
        CHECK_SAYS(why(scene, "1", 1, "map", "p"), "blocked 0");
        CHECK_SAYS(why(scene, "1", 1, "p", "map[1, 1]"), "blocked 0"); // It shares the contact with its neighbour.
        CHECK_SAYS(why(scene, "1", 1, "p", "map[2,1]"), "apart 10");
        CHECK_SAYS(why(scene, "1", 1, "p", "bounds"), "apart 4: p and the top edge");
        CHECK_SAYS(why(sceneOf({walker(9000, 0)}, "#"), "1", 0, "p", "map"), "apart 8984");
    }

    void aQuestionWithNoAnswerIsRefused() {
        const Scene scene = sceneOf({walker(0, 0)}, "..#");
        CHECK_SAYS(why(scene, "1", 1, "p", "mpa"), "the nearest is \"map\"");
        CHECK_SAYS(why(scene, "1", 1, "p", "map[0,0]"), "is empty");
        CHECK_SAYS(why(scene, "1", 1, "p", "map[x]"), "is no cell");
        CHECK_SAYS(why(scene, "1", 1, "p", "p"), "the same thing");
        CHECK_SAYS(why(scene, "1", 1, "p", "bounds"), "no solid edge");
    }

    void eachMethodGivesItsOwnReason() {
        const auto by = [](Method method) { return story(sceneOf({walker(17, 2, 4, method)}, "..#"), "1 right", 1); };
        CHECK_SAYS(by(Method::Swept), "the move reaches it at t = 0.75");
        CHECK_SAYS(by(Method::Axis), "First x alone: tries 4 px right");
        CHECK_SAYS(by(Method::Axis), "the offsets are x 1 and y 14. Both are above 0");
        CHECK_SAYS(by(Method::AxisSnap), "Backs out of map[2, 0] along x until it is flush: 1 px left");
        CHECK_SAYS(by(Method::Pixel), "moves 3 px right. Tries the next pixel");
        CHECK_SAYS(by(Method::Overlap), "The smaller is x, so it is pushed 1 px left");
        for (const Method method : {Method::Swept, Method::Axis, Method::AxisSnap, Method::Pixel}) {
            QVERIFY(by(method).find("smaller") == std::string::npos);
        }
    }

    void aCircleIsTestedByItsClosestPoint() {
        const Part ball = circle("p", 0, 0, 5).moving(Walk{.method = Method::Overlap, .speed = 7});
        CHECK_SAYS(story(sceneOf({ball, rect("w", 10, -4, 9, 9)}), "1 right", 1),
                   "closest to the circle's centre is (10, 0). That is 3 px away, less than the radius, 5 px");
        CHECK_SAYS(
            story(sceneOf({Part(ball).moving(Walk{.speed = 10}), polyline("w", {{19, -12}, {1, 12}})}), "1 right", 1),
            "when the point of the segment from (1, 12) to (19, -12) closest to the circle's centre is (7.75, 3)");
    }

    void everyBodyOfEveryMotionHasStepsWithFiniteNumbers() {
        forSeeds(30, [](int seed) -> Fault {
            const Trial trial = busyTrial(seed, 60);
            std::vector<Detail> details;
            const std::vector<Frame> frames = framesOf(trial.scene, trial.inputs, &details);
            for (std::size_t tick = 1; tick < frames.size(); ++tick) {
                for (const std::string& text : sentencesOf(trial.scene, details[tick].steps)) {
                    if (text.find("nan") != std::string::npos || text.find("inf") != std::string::npos) {
                        return text;
                    }
                }
                for (const BodyFrame& body : frames[tick].bodies) {
                    if (details[tick].stepsOf(body.object).empty() && !frames[tick].isGone(body.object)) {
                        return fmt::format("tick {}: {} has no steps", tick, trial.scene.objects[body.object].id);
                    }
                }
            }
            return std::nullopt;
        });
    }
};

GRAZE_SUITE(why, TestWhy)

} // namespace why_suite

#include "test_why.moc"
