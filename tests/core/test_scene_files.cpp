#include "formats/common/files.h"
#include "formats/graze/scene_file.h"
#include "model/fields.h"
#include "model/limits.h"
#include "motions/bounce/bounce.h"
#include "motions/grid/grid.h"
#include "motions/orbit/orbit.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "motions/pointer/pointer.h"
#include "motions/recycle/recycle.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/random_scenes.h"
#include "support/suite.h"

#include <QRegularExpression>
#include <QStringEncoder>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

// Sound scene files: read, written and saved.

namespace scene_files_suite {

using namespace graze;
using namespace graze::testing;
namespace fs = std::filesystem;

// It stands first because moc loses its way in raw strings.
class TestSceneFiles : public QObject {
    Q_OBJECT

private slots:
    void theFrozenSampleIsWrittenBackByteForByte();
    void theFrozenSampleUsesEveryField();
    void theFrozenSampleMeansWhatItSays();
    void defaultsAreLeftOut();
    void randomScenesComeBackEqual();
    void oneEditIsOneLine();
    void aLaterPatchWinsButEmptyNeverErases();
    void unknownKeysAreWarnedOfAndKeptAtEveryLevel();
    void filesAsPeopleSaveThemGiveTheSameScene();
    void commentsAreNoticedButNotInStrings();
    void savingKeepsALinkAndThePermissions();
    void aFailedSaveLeavesTheOldFileAndNoOther();
    void whatIsNoFileIsRefused();
    void aFilePastTheLimitIsRefusedByItsSize();
};

namespace {

std::string sampleText() {
    return contentOf(sample("scene-v1.graze"));
}

LoadedScene loaded(std::string text) {
    Result<LoadedScene> result = readScene(std::move(text));
    if (!result) {
        throw std::invalid_argument(result.error().message());
    }
    return std::move(*result);
}

std::string replaced(const std::string& text, const char* pattern, const char* with) {
    return QString::fromStdString(text).replace(QRegularExpression(pattern), with).toStdString();
}

std::string encoded(const std::string& text, QStringConverter::Encoding encoding, bool withMark) {
    QStringEncoder encoder(encoding, withMark ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
    return QByteArray(encoder(QString::fromStdString(text))).toStdString();
}

/// The keys of a default `Part` that are not in `text`.
template <class Part>
std::string keysMissing(const std::string& text, Part part) {
    std::string missing;
    for (const Field& field : fieldsOf(part)) {
        missing += text.find(fmt::format("\"{}\": ", field.key)) == std::string::npos ? field.key : "";
    }
    return missing;
}

std::size_t linesChanged(const std::string& before, const std::string& after) {
    const std::vector<std::string_view> old = split(before, "\n");
    return std::ranges::count_if(split(after, "\n"),
                                 [&](std::string_view line) { return std::ranges::count(old, line) == 0; });
}

} // namespace

void TestSceneFiles::theFrozenSampleIsWrittenBackByteForByte() {
    const LoadedScene file = loaded(sampleText());
    QVERIFY(file.warnings.empty());
    CHECK_SAME(writeScene(file.scene), sampleText());
}

void TestSceneFiles::theFrozenSampleUsesEveryField() {
    const std::string text =
        sampleText() + contentOf(sample("mechanics-v1/hero.graze")) + contentOf(sample("mechanics-v1/level.graze"));
    std::string missing = keysMissing(text, Object()) + keysMissing(text, Layer()) + keysMissing(text, World()) +
                          keysMissing(text, TileType()) + keysMissing(text, Take()) + keysMissing(text, Breakpoint());
    for (const std::string_view word : Keywords<ShapeKind>::words) {
        missing += keysMissing(text, Shape::of(*parseKeyword<ShapeKind>(word)));
    }
    for (const std::string_view word : Keywords<MotionKind>::words) {
        missing += keysMissing(text, motionOf(*parseKeyword<MotionKind>(word)));
    }
    CHECK_SAME(missing, "");
}

void TestSceneFiles::theFrozenSampleMeansWhatItSays() {
    const Scene scene = loaded(sampleText()).scene;
    using enum EdgeKind;
    QVERIFY(
        (scene.world ==
         World{Rect{{-32, -16}, {800, 600.5}}, {Open, Deadly, Open, Deadly}, 9007199254740993, 24, OnDeath::Restart}));
    QVERIFY(((*scene.tileTypes)[1].surface == Surface{false, true, true, true, true, 2.5, 0.25, 1}));
    QVERIFY(scene.layers[0].cells.at({-1, -1}) == '#' && scene.layers[0].cells.at({3, 2}) == U'🔥');
    CHECK_SAME(scene.layers[1].placeOf({1, 1}), 8.5, 8);
    const std::vector<Motion> motions{Platformer{Method::Pixel, 3, 0.5, 0.25, 0.3, 9, {6, 4}, 0.4, 5, 7, 3, 46, 1},
                                      Walk{Method::AxisSnap, 1.5, 0.1, true},
                                      Grid{Vec2{8, 4}, 3},
                                      Pointer{Method::Axis},
                                      Bounce{Vec2{-1.5, 3}},
                                      Motion(),
                                      Orbit{Method::Overlap, "planet", -2, 0.5, {9}},
                                      Recycle{"runner", 15, 30, true},
                                      Path{{{0, -40}, {30, -40}}, 0.5, true}};
    for (int index = 0; index < std::ssize(motions); ++index) {
        QVERIFY2(scene.objects[index].motion == motions[index], scene.objects[index].id.c_str());
    }
    QVERIFY((scene.objects[0].shape == Shape{ShapeKind::Capsule, {4, 50}, {10, 14}, 0, 15, {}}));
    QVERIFY((scene.objects[0].hurtbox == Rect{{2, 3}, {6, 8}}));
    CHECK_SAME(scene.objects[0].properties.text,
               R"({"Loot": [1, 0.10, null], "loot": {"gold": 12345678901234567890123}})");
    CHECK_SAME(scene.objects[7].shape.size, 10, 20);
}

void TestSceneFiles::defaultsAreLeftOut() {
    const Scene scene =
        loaded(R"({"graze": 1, "name": "", "layers": [], "world": {"seed": 1, "edges": {"top": "solid"}},
        "objects": [{"y": 2.50, "x": 1e0, "shape": "spike", "id": "s", "solid": false, "deadly": true,
                     "base": 25, "height": 50, "angle": -90, "health": 100}]})")
            .scene;
    CHECK_SAME(writeScene(scene), "{\n  \"graze\": 1,\n  \"objects\": [\n"
                                  "    {\"id\": \"s\", \"shape\": \"spike\", \"x\": 1, \"y\": 2.5}\n  ]\n}\n");
}

void TestSceneFiles::randomScenesComeBackEqual() {
    forSeeds(200, [](int seed) -> Fault {
        const Scene scene = busyTrial(seed, 0).scene;
        const std::string text = writeScene(scene);
        const Scene reread = loaded(text).scene;
        return reread == scene && writeScene(reread) == text ? Fault() : "changed: " + text;
    });
}

void TestSceneFiles::oneEditIsOneLine() {
    Scene scene = loaded(sampleText()).scene;
    scene.objects.edit(4).shape.at.x += 1;
    CHECK_SAME(linesChanged(sampleText(), writeScene(scene)), 1);
    scene.layers[0].cells.set({40, 1}, '#');
    CHECK_SAME(linesChanged(sampleText(), writeScene(scene)), 2);
}

void TestSceneFiles::aLaterPatchWinsButEmptyNeverErases() {
    const Scene scene = loaded(R"({"graze": 1, "layers": [{"id": "map", "patches": [
        {"at": [-2, 0], "rows": ["####"]}, {"at": [-2, 0], "rows": [". ~x"]}]}]})")
                            .scene;
    const TileGrid& cells = scene.layers[0].cells;
    QVERIFY((std::u32string{cells.at({-2, 0}), cells.at({-1, 0}), cells.at({0, 0}), cells.at({1, 0})} == U"##~x"));
    CHECK_SAME(cells.filled(), 4);
}

void TestSceneFiles::unknownKeysAreWarnedOfAndKeptAtEveryLevel() {
    const LoadedScene file = loaded(R"({"graze": 1, "nmae": 1,
        "world": {"sead": 2, "edges": {"botom": 3}}, "tile_types": {"m": {"colour": 4}},
        "layers": [{"id": "map", "ofset": 5, "patches": [{"rows": ["m"], "row": 6}]}],
        "objects": [{"id": "p", "shape": "circle", "x": 0, "y": 0, "r": 1, "Radius": {"a": [7]},
                     "motion": {"type": "walk", "sped": 8}}],
        "breakpoints": [{"when": "goal", "enable": 9}], "takes": [{"name": "t", "expects": 10}]})");
    const auto summaryOf = [](const LoadedScene& own) {
        std::string summary;
        for (const Problem& warning : own.warnings) {
            summary += warning.place + replaced(warning.cause, R"(.*nearest known one is "(\w+)\".*)", ">\\1 ");
        }
        return summary;
    };
    CHECK_SAME(summaryOf(file), "world.edges.botom>bottom world.sead>seed tile_types.m.colour>color "
                                "layers[0].patches[0].row>rows layers[0].ofset>offset objects[0].motion.sped>speed "
                                "objects[0].Radius>r breakpoints[0].enable>enabled takes[0].expects>expect "
                                "nmae>name ");
    const LoadedScene again = loaded(writeScene(file.scene));
    CHECK_SAME(summaryOf(again), summaryOf(file));
    QVERIFY(again.scene == file.scene);
    CHECK_SAME(again.scene.objects[0].extras[0].value.text, R"({"a": [7]})");
}

void TestSceneFiles::filesAsPeopleSaveThemGiveTheSameScene() {
    const std::string text = sampleText();
    const std::vector<std::string> forms{
        encoded(text, QStringConverter::Utf8, true),
        encoded(text, QStringConverter::Utf16LE, true),
        encoded(text, QStringConverter::Utf16BE, true),
        encoded(text, QStringConverter::Utf16LE, false),
        encoded(replaced(text, "\n", "\r\n"), QStringConverter::Utf32BE, true),
        replaced(text, "\n", "\r\n"),
        replaced(text, "\n", " // a \"note\", /* \r"),
        replaced(text, "\n", "/* it's\n ] // */"),
        replaced(text, "\n( *[\\]}])", ", /* last */\n\\1"),
        replaced(replaced(text, "\"shape\"", "\"Shape\""), "\"graze\"", "\"GRAZE\""),
        replaced(replaced(text, "\"axis_snap\"", "\"Axis_Snap\""), "\"restart\"", "\"RESTART\""),
        replaced(replaced(text, ": true", ": True"), ": false", ": \"false\""),
        replaced(text, R"re("(graze|x|r|seed|repeat|accel)": (-?[\d.]+))re", R"("\1": " \2")"),
        replaced(text, R"(\[8, (\d+)\])", R"(["8", "\1.0"])"),
        replaced(text, "9007199254740993", "9007199254740993.0"),
        replaced(text, "🔥", "\\ud83d\\udd25"),
    };
    for (const std::string& form : forms) {
        QVERIFY(form != text);
        QCOMPARE(writeScene(loaded(form).scene), text);
    }
}

void TestSceneFiles::commentsAreNoticedButNotInStrings() {
    QVERIFY(loaded("{\"graze\": 1} // mine").hadComments);
    const LoadedScene file = loaded(R"({"graze": 1, "name": "a // b /* True, ] \" \\"})");
    QVERIFY(!file.hadComments);
    CHECK_SAME(file.scene.name, R"(a // b /* True, ] " \)");
}

void TestSceneFiles::savingKeepsALinkAndThePermissions() {
    const Folder folder;
    const fs::path real = folder.write("real.graze", "old");
    const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(real, permissions);
    fs::create_symlink("real.graze", folder.path("link.graze"));
    QVERIFY(saveScene({}, folder.path("link.graze")));
    CHECK_SAME(contentOf(real), "{\n  \"graze\": 1\n}\n");
    QVERIFY(fs::is_symlink(folder.path("link.graze")) && fs::status(real).permissions() == permissions);
    CHECK_SAME(folder.fileCount(), 2);
}

void TestSceneFiles::aFailedSaveLeavesTheOldFileAndNoOther() {
#ifdef Q_OS_UNIX
    const Folder folder;
    const fs::path file = folder.write("level.graze", "old");
    const Scene scene = loaded(sampleText()).scene;
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    const Result<void> saved = saveScene(scene, file);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    QVERIFY(!saved && saved.error().cause.find("Make room") != std::string::npos);
    CHECK_SAME(contentOf(file), "old");
    CHECK_SAME(folder.fileCount(), 1);
#else
    QSKIP("A full disk is played by a Unix limit.");
#endif
}

void TestSceneFiles::whatIsNoFileIsRefused() {
    const Folder folder;
    QVERIFY(loadScene(folder.path()).error().cause.find("folder") != std::string::npos);
    QVERIFY(!loadScene(folder.path("absent.graze")));
    QVERIFY(!saveScene({}, folder.path("absent/level.graze")));
    QVERIFY(!saveScene({}, folder.path()));
    CHECK_SAME(folder.fileCount(), 0);
}

void TestSceneFiles::aFilePastTheLimitIsRefusedByItsSize() {
    const Folder folder;
    const fs::path file = folder.write("huge.graze", "{\"graze\": 1}");
    fs::resize_file(file, limits::fileBytes + 1);
    QVERIFY(loadScene(file).error().cause.find("256 MiB") != std::string::npos);
}

GRAZE_SUITE(scene_files, TestSceneFiles)

} // namespace scene_files_suite

#include "test_scene_files.moc"
