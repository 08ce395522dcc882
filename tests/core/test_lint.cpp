#include "analysis/lint/lint.h"
#include "formats/graze/scene_file.h"
#include "model/validate.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/courses.h"
#include "support/random_scenes.h"
#include "support/suite.h"

namespace lint_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// Such as "crack floor next; lip map".
std::string findingsOf(const Scene& scene) {
    std::string text;
    for (const LintFinding& finding : lint(Level(scene))) {
        text.append(text.empty() ? "" : "; ").append(keyword(finding.kind));
        for (const std::string& id : finding.ids) {
            text += " " + id;
        }
    }
    return text;
}

Part ground() {
    return rect("floor", 0, 16, 64, 16);
}

/// With a walker that stands on `ground`.
std::string onGround(std::vector<Object> objects) {
    objects.insert(objects.begin(), {walker(0, 4), ground()});
    return findingsOf(sceneOf(objects));
}

} // namespace

class TestLint : public QObject {
    Q_OBJECT

private slots:
    void aPileHidesNoFaultOnItsOutside() {
        Dice dice(1);
        std::vector<Object> objects{rect("next", 100.5, 40, 8, 8), rect("flag", 48, 48, 4, 4).goal(),
                                    rect("ledge", 0, 40, 100, 8)};
        for (int i = 0; i < 300; ++i) {
            const Vec2 at = dice.pair(10, 30);
            objects.push_back(rect(std::to_string(i), at.x, at.y, 60, 60));
        }
        const QString found = findingsOf(sceneOf(objects)).c_str();
        QVERIFY2(found.startsWith("crack next ledge") && found.endsWith("buried flag"), qPrintable(found));
    }

    void everyStepOfAFineStairIsALip() {
        std::vector<Object> objects(100);
        for (int i = 0; i < 100; ++i) {
            objects[i] = rect(std::to_string(i), i * 0.01, i * 0.01, 64, 64);
        }
        QCOMPARE(QString(findingsOf(sceneOf(objects)).c_str()).count("lip"), 99);
    }

    void aFineStairHidesNoGapBesideIt() {
        std::vector<Object> objects{walker(-90, -90), rect("side", -8.5, 20, 8, 8)};
        objects.push_back(rect("roof", 8, -7 - objects[0].shape.size.y, 40, 8));
        for (int i = 0; i < 100; ++i) {
            objects.push_back(rect(std::to_string(i), i * 0.01, i * 0.01, 64, 64));
        }
        const QString found = findingsOf(sceneOf(objects)).c_str();
        const QString tooNarrow = QString("too-narrow %1 roof 0").arg(objects[0].id.c_str());
        QVERIFY2(found.contains("crack side 0;") && found.contains(tooNarrow), qPrintable(found));
    }

    void soundLevelsAreQuiet() {
        for (const auto& entry : std::filesystem::directory_iterator(GRAZE_RESOURCES "/examples")) {
            if (entry.path().extension() == ".graze") {
                CHECK_SAME(findingsOf(loadScene(entry.path()).value().scene), "");
            }
        }
        CHECK_SAME(findingsOf(longCourse(1)), "");
        CHECK_SAME(findingsOf(Scene{}), "");
    }

    void aBodyStartsInsideWhatBlocksOrHurtsIt() {
        CHECK_SAME(findingsOf(sceneOf({walker(0, 8), ground()})), "starts-inside p floor");
        CHECK_SAME(findingsOf(sceneOf({walker(10, 2)}, "##")), "starts-inside p map");
        CHECK_SAME(findingsOf(bounded(sceneOf({walker(-2, 2)}), {64, 64})), "starts-inside p bounds");
        CHECK_SAME(onGround({circle("ball", 40, 16, 4).bouncing(1, 1)}), "starts-inside ball floor");
        CHECK_SAME(onGround({circle("ball", 6, 6, 4).bouncing(1, 1)}), "starts-inside ball p");
        CHECK_SAME(onGround({rect("fire", 0, 0, 5, 5).hazard()}), "starts-inside p fire");
        CHECK_SAME(onGround({rect("ledge", 0, 0, 30, 8).oneWay()}), "");
        CHECK_SAME(findingsOf(sceneOf({walker(0, 8).ignoring("floor"), ground()})), "");
        CHECK_SAME(findingsOf(sceneOf({walker(0, 0).hurtIn({{4, 4}, {4, 4}}), rect("fire", 0, 0, 3, 3).hazard()})), "");
    }

    void aCrackIsAnOpenGapUnderAPixel() {
        CHECK_SAME(onGround({rect("next", 64.25, 16, 64, 16)}), "crack floor next");
        CHECK_SAME(onGround({circle("post", 40, 7.5, 8)}), "crack floor post");
        CHECK_SAME(onGround({polyline("wire", {{64.5, 16}, {64.5, 32}})}), "crack floor wire");
        CHECK_SAME(onGround({rect("next", 64, 16, 64, 16)}), "");
        CHECK_SAME(onGround({rect("next", 65, 16, 64, 16)}), "");
        CHECK_SAME(onGround({rect("next", 64.25, 32.25, 64, 16)}), "");
        CHECK_SAME(onGround({rect("next", 64.25, 16, 64, 16), rect("patch", 60, 16, 8, 16)}), "");
        CHECK_SAME(findingsOf(sceneOf({rect("slab", 0, -8.5, 320, 8)}, "####################")), "crack map slab");
    }

    void aWedgeIsNoCrackAndNoPassage() {
        const Part roof = polygon("roof", {{0, 0}, {320, -14}, {0, -20}});
        CHECK_SAME(findingsOf(sceneOf({walker(0, -40), roof}, "####################")), "");
    }

    void aLipIsAStepUnderAPixel() {
        CHECK_SAME(onGround({rect("next", 64, 15.75, 64, 16)}), "lip floor next");
        CHECK_SAME(onGround({rect("next", 50, 16.5, 64, 8)}), "lip floor next");
        CHECK_SAME(onGround({rect("mat", 30, 15.5, 20, 0.5)}), "lip floor mat");
        CHECK_SAME(onGround({rect("ledge", 64, 16.5, 64, 4).oneWay()}), "lip floor ledge");
        CHECK_SAME(onGround({polygon("ramp", {{64, 16.25}, {128, 32}, {64, 32}})}), "lip floor ramp");
        CHECK_SAME(onGround({rect("next", 64, 15, 64, 17)}), "");
        CHECK_SAME(onGround({polygon("ramp", {{64, 16}, {128, 32}, {64, 32}})}), "");
        // The seam of a wall is half a pixel above the floor, but the wall goes on up.
        CHECK_SAME(findingsOf(sceneOf({rect("floor", 16, 16.5, 64, 8)}, "# # #")), "");
    }

    void aPassageIsTooNarrowByTwoPixelsOrLess() {
        const auto under = [](double gap) { return onGround({rect("roof", 30, -gap, 20, 16)}); };
        CHECK_SAME(under(12), "");
        CHECK_SAME(under(11.9), "too-narrow p floor roof");
        CHECK_SAME(under(10), "too-narrow p floor roof");
        CHECK_SAME(under(9.9), "");
        CHECK_SAME(onGround({rect("door", 30, -11, 20, 16), rect("key", 90, 0, 4, 4).opening("door")}), "");
        const Part wide = rect("p", 0, -40, 17, 17).moving(Walk{});
        CHECK_SAME(findingsOf(sceneOf({wide}, "############ . ############")), "too-narrow p map");
        CHECK_SAME(findingsOf(sceneOf({wide}, "#.# ###")), "");
        CHECK_SAME(
            findingsOf(sceneOf({circle("p", 0, -40, 6).moving(Walk{}), circle("a", 0, 0, 5), circle("b", 15, 15, 5)})),
            "too-narrow p a b");
    }

    void buriedMeansWhollyInsideLastingSolids() {
        CHECK_SAME(onGround({flag(20, 16)}), "buried flag");
        CHECK_SAME(onGround({flag(20, 15)}), "");
        CHECK_SAME(onGround({circle("mine", 32, 24, 8).hazard()}), "buried mine");
        CHECK_SAME(findingsOf(sceneOf({flag(12, 8)}, "## ##")), "buried flag");
        CHECK_SAME(findingsOf(sceneOf({rect("flag", 8, 8, 32, 32).goal()}, "### #.# ###")), "");
        CHECK_SAME(findingsOf(sceneOf({}, "### #x# ###")), "");
        CHECK_SAME(findingsOf(sceneOf({rect("rock", 0, 0, 200, 16)}, "xxxxxxxxxx")), "buried map");
        CHECK_SAME(findingsOf(sceneOf({flag(12, 8)}, "== ==")), "");
        CHECK_SAME(onGround({flag(20, 16), rect("key", 90, 0, 4, 4).opening("floor")}), "");
        CHECK_SAME(onGround({rect("plate", 20, 16, 8, 8).with({.deadly = true})}), "");
        CHECK_SAME(onGround({rect("plate", 20, 20, 8, 8).with({.deadly = true})}), "buried plate");
        CHECK_SAME(findingsOf(bounded(sceneOf({flag(0, 24)}, ". #"), {64, 32})), "");
    }

    void duplicatesAndOutsiders() {
        CHECK_SAME(onGround({rect("copy", 0, 16, 64, 16)}), "duplicate floor copy");
        CHECK_SAME(onGround({polygon("copy", {{64, 32}, {64, 16}, {0, 16}, {0, 32}})}), "duplicate floor copy");
        CHECK_SAME(onGround({capsule("pill", 0, 16, 64, 16)}), "");
        const auto note = [](const char* id, const char* tag) -> Object {
            return rect(id, 0, 16, 64, 16).marking().tagged(tag);
        };
        CHECK_SAME(onGround({note("a", "sign"), note("b", "sound"), note("c", "sign")}), "duplicate a c");
        CHECK_SAME(findingsOf(bounded(sceneOf({flag(64, 0), walker(-40, 0)}), {64, 64})), "outside flag; outside p");
        CHECK_SAME(findingsOf(bounded(sceneOf({flag(63, 0), lift(100, 0, {{-90, 0}}, 1)}), {64, 64})), "");
        CHECK_SAME(findingsOf(bounded(sceneOf({circle("moon", -8, -8, 10)}), {64, 64})), "outside moon");
    }

    void tooFastNeedsAMethodThatTunnelsAndAThinSolid() {
        const auto at = [](double speed, Method method) {
            return findingsOf(sceneOf({walker(0, 4, speed, method), rect("thin", 40, 0, 2, 16)}));
        };
        CHECK_SAME(at(14.5, Method::Axis), "too-fast p thin");
        CHECK_SAME(at(14, Method::Axis), "");
        CHECK_SAME(at(20, Method::Overlap), "too-fast p thin");
        CHECK_SAME(at(20, Method::Swept), "");
        CHECK_SAME(at(20, Method::Pixel), "");
        CHECK_SAME(findingsOf(sceneOf({walker(-40, 0, 30, Method::Axis)}, "## ##")), "");
        CHECK_SAME(findingsOf(sceneOf({walker(-40, 0, 30, Method::Axis)}, "# #")), "too-fast p map");
        CHECK_SAME(findingsOf(sceneOf({hero(0, -40, {.method = Method::AxisSnap, .maxFall = 30})}, "##")),
                   "too-fast p map");
    }

    void eachFixEndsItsFindingAndMakesNoOther() {
        const std::vector<std::vector<Object>> faults{
            {circle("ball", 40, 16, 4).bouncing(1, 1)},
            {rect("next", 64.25, 16, 64, 16)},
            {rect("next", 64, 15.75, 64, 16)},
            {rect("next", 64, 15.75, 64, 16.25)},
            {rect("roof", 30, -11, 20, 16)},
            {flag(20, 16)},
            {rect("copy", 0, 16, 64, 16)},
            {flag(500, 0)},
            {rect("fast", 100, 0, 12, 12).moving(Walk{Method::Axis, 40, {}, false})},
        };
        for (std::vector<Object> objects : faults) {
            objects.insert(objects.begin(), {walker(0, 4), ground()});
            Scene scene = sceneOf(objects);
            scene.world.bounds = Rect{{-100, -100}, {400, 400}};
            const std::vector<LintFinding> findings = lint(Level(scene));
            QVERIFY2(findings.size() == 1 && findings[0].fix, findingsOf(scene).c_str());
            QVERIFY(findings[0].fix->applyTo(scene));
            QVERIFY(!findFault(scene));
            CHECK_SAME(findingsOf(scene), "");
            QVERIFY(!findings[0].fix->applyTo(scene));
        }
    }

    void fixesKeepRandomScenesSound() {
        forSeeds(150, [](int seed) -> Fault {
            const Scene scene = busyTrial(seed, 0).scene;
            for (const LintFinding& finding : lint(Level(scene))) {
                Scene fixed = scene;
                if (finding.fix && (!finding.fix->applyTo(fixed) || findFault(fixed))) {
                    return finding.text;
                }
            }
            return std::nullopt;
        });
    }
};

GRAZE_SUITE(lint, TestLint)

} // namespace lint_suite

#include "test_lint.moc"
