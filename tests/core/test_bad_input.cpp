#include "formats/graze/scene_file.h"
#include "model/input.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/suite.h"

// Each kind of bad input is refused with its place and its cause. The scenes here are written with ' for ".

namespace bad_input_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Result<LoadedScene> read(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return readScene(std::move(text));
}

std::string scene(const std::string& parts) {
    return "{'graze': 1, " + parts + "}";
}

/// With an object "a" at 0, 0.
std::string object(const std::string& fields, const std::string& others = {}) {
    return scene("'objects': [{'id': 'a', 'x': 0, 'y': 0, " + fields + "}, " + others + "]");
}

std::string disc(const std::string& fields, const std::string& others = {}) {
    return object("'shape': 'circle', 'r': 1, " + fields, others);
}

std::string layer(const std::string& fields) {
    return scene("'layers': [{'id': 'map', " + fields + "}]");
}

std::string repeated(const std::string& text, int times) {
    return QByteArray::fromStdString(text).repeated(times).toStdString();
}

std::string nested(int depth) {
    return scene("'source': " + repeated("[", depth - 1) + repeated("]", depth - 1));
}

std::string zigzag(int points) {
    std::string text = "'shape': 'polyline', 'points': [";
    for (int i = 0; i < points; ++i) {
        text += fmt::format("[{}, {}], ", i, i % 2);
    }
    return object(text + "]");
}

struct Case {
    std::string text;
    const char* place;
    const char* word; ///< Of the cause.
};

void checkRefusals(const std::vector<Case>& cases) {
    for (const auto& [text, place, word] : cases) {
        const Result<LoadedScene> result = read(text);
        const std::string said = result ? "nothing" : result.error().message();
        QVERIFY2(!result && result.error().place == place && result.error().cause.find(word) != std::string::npos,
                 fmt::format("for {:.200} it says {}", text, said).c_str());
    }
}

void checkBadSyntax() {
    checkRefusals({
        {"", "line 1", "empty"},
        {"// only a note", "line 1", "empty"},
        {"{\n'graze': 1\n'name': 'a'}", "line 3", "comma"},
        {"{\r'graze': 1,\r\n/* a\nb */ 'name': a}", "line 4", "not valid JSON"},
        {"{\n'graze': 1,\n'name': 'cut", "line 3", "ends too early"},
        {"{'graze': 1}\n{}", "line 2", "not valid JSON"},
        {"{'graze': 1,\n'name': 'cave”,\n'takes': []}", "line 2", "curly quote"},
        {"{'name': “cave”}", "line 1", "curly quote"},
        {"{'graze': 1, “type”:“platformer2”, 1}", "line 1", "at \"“type”:“platformer2”\""},
        {"{'graze': 1,,}", "line 1", "not valid JSON"},
        {"{'graze': 1}\n/* open", "line 2", "never ends"},
        {"{'graze': 1,\n'name': 'Zo\xEB'}", "line 2", "UTF-8"},
        {std::string("{'graze': 1}\0 x", 15), "line 1", "zero byte"},
        {"[1]", "", "no Graze scene"},
        {"{}", "", "\"graze\" is missing"},
        {"{'graze': 2, 'objects': 7}", "graze", "newer"},
        {"{'graze': 0}", "graze", "no version 0"},
    });
}

void checkBadValues() {
    checkRefusals({
        {object("'shape': 'circle', 'r': 0"), "objects[0].r", "not above 0"},
        {object("'shape': 'capsule', 'w': 1, 'h': -1"), "objects[0].h", "not above 0"},
        {object("'shape': 'spike', 'base': 0"), "objects[0].base", "not above 0"},
        {object("'shape': 'rect', 'w': 1"), "objects[0].h", "missing"},
        {object("'shape': 'cirlce'"), "objects[0].shape", "\"circle\""},
        {object("'shape': 'circle', 'r': 'wide'"), "objects[0].r", "a number"},
        {object("'shape': 'circle', 'r': '1,5'"), "objects[0].r", "a number"},
        {object("'shape': 'circle', 'r': 'NaN'"), "objects[0].r", "not finite"},
        {object("'shape': 'circle', 'r': NaN"), "objects[0].r (line 1)", "not finite"},
        {object("'shape': 'circle', 'r': -Infinity"), "objects[0].r (line 1)", "not finite"},
        {object("'shape': 'circle', 'r': 1e999"), "objects[0].r (line 1)", "not finite"},
        {object("'shape': 'polygon', 'points': [[0, 0], [9, 9], [9, 0], [0, 9]]"), "objects[0].points", "crosses"},
        {object("'shape': 'polygon', 'points': [[0, 0], [1, 1], [2, 2]]"), "objects[0].points", "itself"},
        {object("'shape': 'polygon', 'points': [[0, 0], [1, 1], [0, 0]]"), "objects[0].points", "at least 3"},
        {object("'shape': 'polyline', 'points': []"), "objects[0].points", "at least 2"},
        {object("'shape': 'polyline', 'points': [[0, 0], [1]]"), "objects[0].points[1]", "pair"},
        {object("'shape': 'spike', 'motion': {'type': 'walk'}"), "objects[0].motion", "cannot have"},
        {disc("'solid': 1"), "objects[0].solid", "true or false"},
        {disc("'friction': 2"), "objects[0].friction", "from 0 to 1"},
        {disc("'health': 0"), "objects[0].health", "not above 0"},
        {disc("'hurtbox': [0, 0, 0, 1]"), "objects[0].hurtbox", "not above 0"},
        {disc("'tags': 'a'"), "objects[0].tags", "list"},
        {disc("'motion': {'type': 'wlak'}"), "objects[0].motion.type", "\"walk\""},
        {disc("'motion': {'type': 'walk', 'method': 'snap'}"), "objects[0].motion.method", "axis_snap"},
        {disc("'motion': {'type': 'grid', 'repeat': 0}"), "objects[0].motion.repeat", "from 1"},
        {disc("'motion': {'type': 'grid', 'repeat': 1.5}"), "objects[0].motion.repeat", "whole"},
        {scene("'world': {'bounds': [0, 0, 9, 0]}"), "world.bounds", "not above 0"},
        {scene("'world': {'edges': {'top': 'soft'}}"), "world.edges.top", "solid, open, deadly"},
        {scene("'tile_types': {'ab': {}}"), "tile_types.ab", "one character"},
        {scene("'tile_types': {'.': {}}"), "tile_types..", "not a dot"},
        {scene("'tile_types': {'m': {'polygons': [[[0, 0], [1, 1], [1, 0], [0, 1]]]}}"), "tile_types.m.polygons[0]",
         "crosses"},
        {layer("'cell': [16, 0]"), "layers[0].cell", "not above 0"},
        {layer("'patches': [{'rows': ['#', '..é']}]"), "layers[0].patches[0].rows[1]", "\"é\" in column 2"},
        {layer("'patches': [{'at': [0.5, 0]}]"), "layers[0].patches[0].at[0]", "whole"},
        {scene("'takes': [{'name': 't', 'inputs': ['1', 'right']}]"), "takes[0].inputs[1]", "number of ticks"},
    });
}

void checkBadNames() {
    checkRefusals({
        {disc("'r': 2"), "objects[0]", "duplicate key \"r\""},
        {disc("'R': 2"), "objects[0]", "duplicate key"},
        {scene("'tile_types': {'m': {}, 'm': {}}"), "tile_types", "duplicate key"},
        {disc("", "{'id': 'a', 'shape': 'point', 'x': 0, 'y': 0}"), "objects[1].id", "duplicate id \"a\""},
        {scene("'layers': [{'id': 'a'}, {'id': 'a'}]"), "layers[1].id", "duplicate id"},
        {scene("'layers': [{'id': 'a'}], 'objects': [{'id': 'a', 'shape': 'point', 'x': 0, 'y': 0}]"), "layers[0].id",
         "objects[0]"},
        {scene("'layers': [{'id': 'bounds'}]"), "layers[0].id", "edges"},
        {scene("'layers': [{'id': ''}]"), "layers[0].id", "empty"},
        {scene("'takes': [{'name': 't'}, {'name': 't'}]"), "takes[1].name", "duplicate"},
        {disc("'opens': ['a', 'A']"), "objects[0].opens[1]", "\"A\""},
        {disc("'motion': {'type': 'orbit', 'around': 'sun'}"), "objects[0].motion.around", "\"sun\""},
        {disc("'motion': {'type': 'orbit', 'around': 'a'}"), "objects[0].motion.around", "another circle"},
        {object("'shape': 'spike', 'motion': {'type': 'recycle', 'runner': 'a'}"), "objects[0].motion.runner", "orbit"},
    });
}

void checkLimits() {
    const std::string millionCells = "'" + std::string(1'000'000, '#') + "', ";
    checkRefusals({
        {object("'shape': 'circle', 'r': 10000001"), "objects[0].r", "10,000,000"},
        {scene("'world': {'bounds': [-1e8, 0, 1, 1]}"), "world.bounds", "10,000,000"},
        {layer("'patches': [{'at': [700000, 0], 'rows': ['#']}]"), "layers[0].patches", "10,000,000"},
        {layer("'patches': [{'at': [1e18, 0]}]"), "layers[0].patches[0].at[0]", "10,000,000"},
        {disc("'motion': {'type': 'bounce', 'velocity': [0, -10001]}"), "objects[0].motion.velocity", "10,000 px"},
        {disc("'motion': {'type': 'walk', 'speed': 10001}"), "objects[0].motion.speed", "10,000 px"},
        {zigzag(10'001), "objects[0].points", "10,000"},
        {nested(65), "source[0][0][0][0][0][0][0]…", "64"},
        {scene("'objects': [" + repeated("{},", 1'000'001) + "]"), "objects", "1,000,000"},
        {layer("'patches': [{'rows': [" + repeated(millionCells, 64) + "'#']}]"), "layers[0].patches[0].rows[64]",
         "64 million"},
    });
}

} // namespace

class TestBadInput : public QObject {
    Q_OBJECT

private slots:
    void badSyntaxNamesItsLine() { checkBadSyntax(); }
    void badValuesNameTheirPath() { checkBadValues(); }
    void duplicatesAndReferencesToNothingAreNamed() { checkBadNames(); }
    void whatIsPastALimitNamesIt() { checkLimits(); }

    void whatIsAtALimitIsRead() {
        QVERIFY(read(nested(64)));
        QVERIFY(read(zigzag(10'000)));
        QVERIFY(read(object("'shape': 'circle', 'r': 1e7, 'motion': {'type': 'bounce', 'velocity': [1e4, -1e4]}")));
    }

    void aFileCutAnywhereIsRefusedWithALine() {
        const std::string text = contentOf(sample("scene-v1.graze"));
        for (std::size_t size = 0; size < text.rfind('}'); ++size) {
            const Result<LoadedScene> result = readScene(text.substr(0, size));
            QVERIFY2(!result && result.error().place.starts_with("line "), std::to_string(size).c_str());
        }
    }

    void aDamagedFileIsRefusedOrCanBeSavedAndReadAgain() {
        const std::string text = contentOf(sample("scene-v1.graze"));
        forSeeds(3000, [&](int seed) -> Fault {
            Dice dice(seed);
            std::string damaged = text;
            const char byte = dice.pick({'0', '9', '-', 'e', '.', ' ', '[', '}', ',', '"', '\\', '/', 'X', '\xFF'});
            damaged[dice.below(static_cast<int>(text.size()))] = byte;
            const Result<LoadedScene> first = readScene(damaged);
            if (!first) {
                return first.error().cause.empty() ? Fault("refused with no cause") : std::nullopt;
            }
            const Result<LoadedScene> second = readScene(writeScene(first->scene));
            return second && writeScene(second->scene) == writeScene(first->scene) ? Fault() : "unstable: " + damaged;
        });
    }

    void inputLinesAreReadAsPeopleTypeThem() {
        const InputTrack track = parseInputs(" 2 Right,JUMP ;\r\n0 left; 3\n1 pointer = -4, 5.5 fire;").value();
        CHECK_SAME(track.length(), 6);
        CHECK_SAME(wordsOf(track.at(2).input), "right", "jump");
        CHECK_SAME(wordsOf(track.at(3).input), );
        CHECK_SAME(wordsOf(track.at(6).input), "pointer=-4,5.5");
        CHECK_SAME(track.at(6).otherButtons, "fire");
        CHECK_SAME(wordsOf(track.at(7).input), );
        CHECK_SAME(track.warnings().size(), 1);
    }

    void badInputLinesAreRefused() {
        for (const char* line : {"right", "-1", "1.5 up", "nan", "1e13", "1 pointer=4", "1 pointer=0,1e8"}) {
            const Result<InputTrack> track = parseInputs(std::string("1; ") + line);
            QVERIFY2(!track && track.error().place == "line 2", line);
        }
    }
};

GRAZE_SUITE(bad_input, TestBadInput)

} // namespace bad_input_suite

#include "test_bad_input.moc"
