#include "formats/trace/line_json.h"
#include "formats/trace/writer.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/random_scenes.h"
#include "support/suite.h"
#include "support/traces.h"

// What the lines of a trace mean, and what is said of bad ones.

namespace trace_files_suite {

using namespace graze;
using namespace graze::testing;

namespace {

const std::string header = "{'graze_trace': 1}";
const std::string room = "{'graze_trace': 1, 'scene': {'world': {'bounds': [0, 0, 64, 64]}, 'layers': [{'id': 'map', "
                         "'patches': [{'rows': ['...x', '####']}]}]}}";
const std::string start = "{'tick': 0, 'bodies': [{'id': 'p', 'shape': 'rect', 'x': 2, 'y': 4, 'w': 12, 'h': 12}]}";

std::string errorOf(const std::vector<std::string>& lines) {
    return TraceFile(traceOf(lines)).index->error.value_or(Problem{{}, "no error"}).message();
}

/// A trace calls all four "bounds", and the reader drops a point on one that lies far past the limit.
Frame withEdgesAlike(Frame frame) {
    for (Contact& contact : frame.contacts) {
        if (contact.b.isEdge()) {
            contact.b = Thing::edge(Side::Left);
            contact.point = {};
        }
    }
    for (Event& event : frame.events) {
        event.b = event.b && event.b->isEdge() ? Thing::edge(Side::Left) : event.b;
    }
    return frame;
}

std::string widened(std::string_view ascii, bool bigEndian) {
    std::string bytes = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : ascii) {
        bytes += bigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return bytes;
}

} // namespace

#define CHECK_REFUSED(words, ...)                                                                                      \
    do {                                                                                                               \
        const std::string error = errorOf({__VA_ARGS__});                                                              \
        QVERIFY2(error.starts_with(words), error.c_str());                                                             \
    } while (false)

class TestTraceFiles : public QObject {
    Q_OBJECT

private slots:
    void grazesOwnTracesReadBack() {
        forSeeds(20, [](int seed) -> Fault {
            const Trial trial = busyTrial(seed, 40);
            const std::vector<Frame> frames = framesOf(trial.scene, trial.inputs);
            std::string text = traceHeader(trial.scene);
            for (const Frame& frame : frames) {
                text += traceLine(frame, nullptr);
            }
            const TraceFile file(text);
            TraceRecording recording(file.index, 0);
            const auto told = [](const Contact& c) {
                return std::tie(c.a, c.b, c.kind, c.normal, c.depth, c.point, c.isNew);
            };
            for (const Frame& written : frames) {
                const Frame frame = withEdgesAlike(written);
                Frame read = withEdgesAlike(recording.frame(frame.tick));
                std::erase_if(read.contacts, [](const Contact& contact) { return contact.derived; });
                if (read.bodies != frame.bodies || read.gone != frame.gone || read.returned != frame.returned ||
                    read.input != frame.input || read.events != frame.events ||
                    !std::ranges::is_permutation(read.contacts, frame.contacts, {}, told, told)) {
                    return fmt::format("tick {} differs", frame.tick);
                }
            }
            return file.index->warnings.empty() ? Fault() : file.index->warnings[0].message();
        });
    }

    void theFastParserAgreesWithTheGeneralOne() {
        const std::string line = R"({"tick": 12, "list": [1.5e-3, -77.5, 0.25, 1e308, [], {}, true, false, null], )"
                                 R"("id": "a b", "ie": "é\n\ud83d\ude00", "in": {"a": 1, "0": {"e": 2}}})";
        LineJsonParser parser;
        QVERIFY(parser.parseStrict(line));
        forSeeds(8000, [&](int seed) -> Fault {
            Dice dice(seed);
            std::string text = seed % 2 == 0 ? line : std::string(line).erase(line.find('\\'), 14);
            const auto at = static_cast<std::size_t>(dice.below(static_cast<int>(text.size())));
            const char letter = dice.pick({'"', ',', ':', '{', '}', '[', ']', '0', '.', '+', '-', 'e', ' ', '\\', '\0',
                                           '\t', '\f', '\x1A', '\xFF'});
            text.replace(at, dice.below(3), seed % 3 == 0 ? 0 : 1, letter);
            const std::optional<JsonDocument> fast = parser.parseStrict(text);
            const Result<JsonDocument> general = parseJson(text);
            bool agrees = !fast || (general && Json(*general).written() == Json(*fast).written());
            for (std::uint32_t node = 0; fast && agrees && node < fast->nodes.size(); ++node) {
                agrees = Json(*fast, node).number() == Json(*general, node).number();
            }
            return agrees ? Fault() : text;
        });
    }

    void bothParsersRefuse_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("a key twice") << QByteArray(R"({"own": {"a": 1, "b": 2, "a": 3}})");
        QTest::newRow("a key twice, once escaped") << QByteArray(R"({"a": 1, "\u0061": 2})");
        QTest::newRow("a number past a double") << QByteArray(R"({"a": 1e999})");
        QTest::newRow("many digits past a double") << "[" + QByteArray(400, '9') + "]";
        QTest::newRow("a lone lead surrogate") << QByteArray(R"(["\ud83d"])");
        QTest::newRow("a lone trail surrogate") << QByteArray(R"(["\ude00"])");
        QTest::newRow("too deep") << QByteArray(65, '[') + QByteArray(65, ']');
        QTest::newRow("never closed") << QByteArray(R"({"a": {"b": 1})");
        QTest::newRow("two objects") << QByteArray(R"({"a": 1} {"a": 1})");
    }

    void bothParsersRefuse() {
        QFETCH(QByteArray, text);
        QVERIFY(!parseJson(text.toStdString()));
        QVERIFY(!LineJsonParser().parseStrict(text.toStdString()));
    }

    void theFrozenSampleReads() {
        const TraceFile file(contentOf(sample("trace-v1.grazetrace")));
        QVERIFY(file.index->warnings.empty());
        CHECK_SAME(file.frame(1).contacts.at(0).offsets(), 0, 14);
        QVERIFY(file.frame(2).isGone(2) && !file.frame(5).isGone(2));
        QVERIFY(file.frame(5).input.holds(Key::Dash));
    }

    void anEntryChangesOnlyWhatItNames() {
        const TraceFile file(traceOf({header, start, "{'tick': 2, 'bodies': [{'id': 'p', 'x': 8, 'teleport': true}]}",
                                      "{'tick': 4, 'bodies': [{'id': 'p', 'y': 10, 'h': 6, 'tags': ['low']}]}"}));
        QVERIFY(file.frame(2).bodies[0].teleported && !file.frame(4).bodies[0].teleported);
        CHECK_SAME(file.frame(4).bodies[0].at, 8, 10);
        CHECK_SAME(file.frame(4).bodies[0].velocity, 0, 3);
        CHECK_SAME(file.frame(4).scene->objects[0].shape.size, 12, 6);
        CHECK_SAME(file.frame(2).scene->objects[0].shape.size, 12, 12);
    }

    void aGamesUnitsAreConverted() {
        const TraceFile file(traceOf(
            {"{'graze_trace': 1, 'anchor': 'bottom-center', 'y_up': true, 'scale': 10, 'angle_unit': 'radians', "
             "'velocity': 'per_second', 'tick_rate': 50}",
             "{'tick': 0, 'time': 0, 'bodies': [{'id': 7, 'shape': 'rect', 'x': 3, 'y': 5, 'w': 2, 'h': 4, 'vy': 10}], "
             "'marks': [{'shape': 'polyline', 'x': 1, 'y': 1, 'points': [[0, 0], [1, 2]], 'label': 'ray'}]}",
             "{'tick': 1, 'time': 0.5, 'bodies': [{'id': 7, 'angle': 1.5707963267948966, 'vx': 1}], "
             "'contacts': [{'a': 7, 'b': 'floor', 'normal': [0, 2], 'depth': 0.5, 'point': [1, 2]}]}"}));
        const Frame upright = file.frame(0);
        CHECK_SAME(upright.bodies[0].at, 20, -90);
        CHECK_SAME(upright.bodies[0].velocity, 0, -2);
        CHECK_SAME(upright.marks.at(0).shape.at + upright.marks[0].shape.points[1], 20, -30);
        const Frame turned = file.frame(1);
        CHECK_NEAR(turned.bodies[0].angle, -90);
        CHECK_NEAR(turned.bodies[0].at, -10, -40);
        CHECK_SAME(turned.bodies[0].velocity.x, 5);
        CHECK_SAME(turned.contacts.at(0).normal, 0, -1);
        CHECK_SAME(turned.contacts[0].point, 10, -20);
        CHECK_SAME(turned.contacts[0].depth, 5);
    }

    void whatIsGoneCostsNoBodyAndComesBack() {
        const TraceFile file(traceOf({header, start, "{'tick': 1, 'bodies': [{'id': 'p', 'x': 9, 'gone': true}]}",
                                      "{'tick': 2}", "{'tick': 3, 'bodies': [{'id': 'p', 'gone': false}]}"}));
        QVERIFY(file.frame(2).bodies.empty() && file.frame(2).isGone(0));
        CHECK_SAME(file.frame(3).bodies.at(0).at, 9, 4);
        QVERIFY(file.frame(3).returned == std::vector{0} && file.frame(3).bodies[0].recorded);
    }

    void anyKindOfBodyComesBackAsItWas() {
        for (const char* more :
             {"'visible': false", "'marker': true", "'ignores': ['x']", "'motion': {'type': 'bounce'}"}) {
            const TraceFile file(
                traceOf({header, start, fmt::format("{{'tick': 1, 'bodies': [{{'id': 'p', 'gone': true, {}}}]}}", more),
                         "{'tick': 2}", "{'tick': 3, 'bodies': [{'id': 'p', 'gone': false}]}"}));
            QVERIFY(file.frame(2).bodies.empty());
            QVERIFY(file.frame(3).scene->objects[0] == file.frame(1).scene->objects[0]);
        }
    }

    void positionsAloneGiveGrazesOwnContacts() {
        const TraceFile file(traceOf({room, start, "{'tick': 1, 'bodies': [{'id': 'p', 'x': 40, 'y': 6}]}",
                                      "{'tick': 2, 'contacts': [{'a': 'p', 'b': 'wind'}]}", "{'tick': 3}"}));
        const std::vector<Contact> contacts = file.frame(1).contacts;
        QCOMPARE(contacts.size(), 2U);
        QVERIFY(contacts[0].derived && contacts[0].isNew && contacts[0].kind == ContactKind::Touch);
        QVERIFY(contacts[1].derived && !contacts[1].isNew && contacts[1].side() == Side::Bottom);
        CHECK_SAME(contacts[1].offsets().y, 2);
        QVERIFY(!file.frame(2).contacts.at(0).derived && !file.frame(2).contacts[0].hasNormal());
        QVERIFY(file.frame(3).contacts.empty());
    }

    void aGamesContactsAreFilledIn() {
        const Frame frame =
            TraceFile(
                traceOf({room, start,
                         "{'tick': 1, 'bodies': [{'id': 'p', 'x': 52}], 'contacts': [{'a': 'map', 'b': 'p', "
                         "'normal': [0, 1]}, {'a': 'p', 'b': 'map'}, {'a': 'p', 'b': 'bounds', 'kind': 'block'}], "
                         "'events': [{'type': 'Roll'}, {'type': 'DEATH', 'a': 'p', 'b': 'boss'}]}"}))
                .frame(1);
        QCOMPARE(frame.contacts.size(), 3U);
        QVERIFY(frame.contacts[0].b == Thing::edge(Side::Right) && frame.contacts[0].side() == Side::Right);
        QVERIFY(frame.contacts[1].b == Thing::tile(0, {3, 0}, 'x') && frame.contacts[1].kind == ContactKind::Touch);
        QVERIFY(frame.contacts[2].b == Thing::tile(0, {3, 1}, '#') && frame.contacts[2].side() == Side::Bottom);
        QVERIFY(typeOf(frame.events[0]) == "Roll" && frame.events[0].a == -1);
        QVERIFY(frame.events[1].type == EventType::Death && idOf(*frame.scene, frame.events[1].b.value()) == "boss");
    }

    void otherOutputGoesToTheLog() {
        const TraceFile file(traceOf({"Engine \xFF", header, "{ loading }", "{'level': 'info'}", start,
                                      "{'tick': 1, 'log': ['own']}", "Segmentation fault", header, start, "bye"}));
        CHECK_SAME(file.frame(0).log, "Engine \xEF\xBF\xBD", "{ loading }", "{\"level\": \"info\"}");
        CHECK_SAME(file.frame(1).log, "own");
        CHECK_SAME(file.index->runs[0].lastOutput, "Segmentation fault");
        CHECK_SAME(file.index->runs[1].lastOutput, "bye");
        QVERIFY(file.frame(0, 1).log.empty() && file.index->warnings.empty());
    }

    void aCrashCostsOneLine() {
        const std::string crashed = traceOf({header, start}) + "{\"tick\": 1, \"bod";
        const TraceFile file(crashed);
        QVERIFY(file.index->runs.at(0).frames == 1 && !file.index->error);
        QVERIFY(file.index->warnings.at(0).message().starts_with("line 3: the line is cut short"));
        QCOMPARE(TraceFile(crashed + traceOf({header, start})).index->runs.size(), 2U);
    }

    void anyEncodingLineEndAndLetterCaseReads() {
        const std::string text =
            traceOf({"{'GRAZE_TRACE': '1'}", start, "{'Tick': '1', 'Bodies': [{'ID': 'p', 'X': '8',}]}"});
        std::string returns = text;
        std::ranges::replace(returns, '\n', '\r');
        const std::string windows = fmt::format("{}", fmt::join(split(text, "\n"), "\r\n"));
        for (const std::string& bytes :
             {"\xEF\xBB\xBF" + text, returns, widened(windows, false), widened(text, true)}) {
            CHECK_SAME(TraceFile(bytes).frame(1).bodies[0].at, 8, 4);
        }
    }

    void aLevelIsFoundFromTheTracesFolder() {
        const Folder folder;
        static_cast<void>(folder.write("room.graze", R"({"graze": 1, "name": "Room"})"));
        const std::string named = "{'graze_trace': 1, 'scene': 'room.graze'}";
        const TraceIndex index =
            TraceIndexer(folder.write("t.jsonl", traceOf({named, start, named, start}))).read(false);
        CHECK_SAME(index.runs.at(0).header->start->level->scene().name, "Room");
        QVERIFY(index.runs[0].header->start == index.runs.at(1).header->start);
    }

    void aSlipInEveryFrameIsWarnedOfOnce() {
        const TraceFile file(traceOf({header, start, "{'tick': 1, 'bodies': [{'id': 'p', 'grunded': true}]}",
                                      "{'tick': 2, 'bodies': [{'id': 'p', 'grunded': true}]}"}));
        QCOMPARE(file.index->warnings.size(), 1U);
        CHECK_SAME(file.index->warnings[0].message(),
                   "line 3, bodies[0].grunded: unknown key \"grunded\"; the nearest known one is \"grounded\". It does "
                   "nothing.");
    }

    void badTracesAreRefusedWithAPlace() {
        CHECK_REFUSED("this is no Graze trace", "hello");
        CHECK_REFUSED("line 1: a frame comes before any header", start);
        CHECK_REFUSED("line 1, graze_trace: the trace is of version 2", "{'graze_trace': 2}");
        CHECK_REFUSED("line 1, anchor: \"centre\" is unknown", "{'graze_trace': 1, 'anchor': 'centre'}");
        CHECK_REFUSED("line 1, scale: 0 is not above 0", "{'graze_trace': 1, 'scale': 0}");
        CHECK_REFUSED("line 1, scene: ", "{'graze_trace': 1, 'scene': 'absent.graze'}");
        CHECK_REFUSED("line 1, scene.objects[0].id: ", "{'graze_trace': 1, 'scene': {'objects': [{}]}}");
        CHECK_REFUSED("line 3, tick: tick 0 comes after tick 0", header, start, start);
        CHECK_REFUSED("line 2, bodies[0]: the new id \"q\" has no shape", header,
                      "{'tick': 0, 'bodies': [{'id': 'q'}]}");
        CHECK_REFUSED("line 3, bodies[0].w: -1 is not above 0", header, start,
                      "{'tick': 1, 'bodies': [{'id': 'p', 'w': -1}]}");
        CHECK_REFUSED("line 2: duplicate key", header, "{'tick': 0, 'tick': 1}");
        CHECK_REFUSED("line 2, cells[0][0]: no layer", room, "{'tick': 0, 'cells': [['sky', 0, 0, '#']]}");
        CHECK_REFUSED("line 2, cells[0][3]: unknown glyph", room, "{'tick': 0, 'cells': [['map', 0, 0, '?']]}");
        CHECK_REFUSED("line 2, log[0]", header, "{'tick': 0, 'log': " + std::string(100, '[') + "}");
        CHECK_REFUSED("line 2: the line is longer than the limit of 64 MiB", header,
                      std::string(longestTraceLine + 1, 'x'));
    }
};

GRAZE_SUITE(trace_files, TestTraceFiles)

} // namespace trace_files_suite

#include "test_trace_files.moc"
