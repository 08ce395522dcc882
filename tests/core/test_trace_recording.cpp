#include "formats/trace/writer.h"
#include "support/checks.h"
#include "support/suite.h"
#include "support/traces.h"

#include <thread>

// Seeking in a trace, and following one that grows.

namespace trace_recording_suite {

using namespace graze;
using namespace graze::testing;

namespace {

const std::string header =
    traceOf({"{'graze_trace': 1, 'scene': {'layers': [{'id': 'map', 'patches': [{'rows': ['', '####']}]}]}}"});

std::string frameLine(Tick tick, int x = 0) {
    return traceOf({fmt::format(
        "{{'tick': {}, 'bodies': [{{'id': 'p', 'shape': 'rect', 'x': {}, 'y': 4, 'w': 12, 'h': 12}}]}}", tick, x)});
}

/// Ticks that start below 0 and skip, with bodies that come, go and change, in a level that changes too.
std::string restlessTrace(std::vector<Tick>& ticks) {
    Dice dice(1);
    std::string text = header;
    for (Tick tick = -50; ticks.size() < 1500; tick += dice.oneIn(4) ? 2 + dice.below(3) : 1) {
        ticks.push_back(tick);
        const std::array draws{dice.below(12), dice.below(50), dice.below(8), 1 + dice.below(3), dice.below(5)};
        text += traceOf(
            {fmt::format("{{'tick': {}, 'bodies': [{{'id': 'b{}', 'shape': 'circle', 'x': {}, 'y': 13, 'r': {}, "
                         "'gone': {}}}], 'cells': [['map', {}, 1, '{}']]}}",
                         tick, draws[0] + tick / 100, draws[1], draws[3], draws[2] == 0, draws[4],
                         draws[2] % 2 == 0 ? '#' : '.'),
             draws[2] == 1 ? "noise" : ""});
    }
    return text;
}

bool isSame(const Frame& a, const Frame& b) {
    return traceLine(a, nullptr) == traceLine(b, nullptr) && *a.scene == *b.scene && a.log == b.log;
}

std::vector<Frame> allFrames(Recording& recording) {
    std::vector<Frame> frames;
    recording.scan(recording.firstTick(), recording.lastTick(), [&](Frame&& frame) {
        frames.push_back(std::move(frame));
        return true;
    });
    return frames;
}

void append(const std::filesystem::path& path, const std::string& text) {
    std::ofstream(path, std::ios::binary | std::ios::app) << text;
}

} // namespace

class TestTraceRecording : public QObject {
    Q_OBJECT

private slots:
    void seekingGivesTheFramesOfPlayingStraight() {
        std::vector<Tick> ticks;
        const std::string text = restlessTrace(ticks);
        const TraceFile file(text);
        const TraceFile thinned(text, 40'000);
        QVERIFY(thinned.index->runs.at(0).segments.size() < file.index->runs.at(0).segments.size() / 2);
        TraceRecording recording(file.index, 0);
        TraceRecording sparse(thinned.index, 0);
        const std::vector<Frame> frames = allFrames(recording);
        QVERIFY(std::ranges::equal(frames, ticks, {}, &Frame::tick));

        Dice dice(3);
        for (int trial = 0; trial < 200; ++trial) {
            const Frame& wanted = frames[trial < 12 ? 120 * trial : dice.below(1500)];
            const Frame frame = (trial % 5 == 4 ? sparse : recording).frame(wanted.tick);
            QVERIFY(isSame(frame, wanted));
            QVERIFY(std::ranges::equal(recording.levelOf(frame)->bodies(), frame.bodies, {}, &Body::object,
                                       &BodyFrame::object));
        }
        for (Tick tick = ticks.front() + 1; tick < ticks.back(); ++tick) {
            QCOMPARE(sparse.tickAfter(tick), *std::ranges::upper_bound(ticks, tick));
            QCOMPARE(sparse.tickBefore(tick), *(std::ranges::lower_bound(ticks, tick) - 1));
        }
    }

    void aForkScansWhileTheOtherScrubs() {
        std::vector<Tick> ticks;
        const TraceFile file(restlessTrace(ticks));
        TraceRecording recording(file.index, 0);
        std::vector<Frame> scanned;
        std::thread worker([&, fork = recording.fork()] { scanned = allFrames(*fork); });
        const Frame late = recording.frame(ticks[1400]);
        const Frame early = recording.frame(ticks[7]);
        worker.join();
        QVERIFY(isSame(late, scanned[1400]) && isSame(early, scanned[7]));
    }

    void slicesGiveTheFirstFrameAtOnceAndCanBeStopped() {
        std::vector<Tick> ticks;
        const TraceFile file(restlessTrace(ticks));
        TraceIndexer indexer(file.path);
        const auto first = std::make_shared<const TraceIndex>(indexer.read(false, 500));
        QVERIFY(!first->atEnd && first->runs.at(0).frames < 10);
        TraceRecording recording(first, 0);
        QCOMPARE(recording.frame(-50).bodies.size(), 1U);

        std::stop_source stop;
        indexer.read(false, TraceIndexer::all, {stop.get_token(), [&](double share) {
                                                    if (share > 0.5) {
                                                        stop.request_stop();
                                                    }
                                                }});
        QVERIFY(!indexer.index().atEnd && indexer.index().runs[0].frames > 600 && first->runs[0].frames < 10);
        recording.extend(std::make_shared<const TraceIndex>(indexer.read(false)));
        QVERIFY(isSame(recording.frame(ticks.back()), file.frame(ticks.back())));
    }

    void aGrowingFileIsFollowedByteByByte() {
        const Folder folder;
        TraceIndexer indexer(folder.path("live.grazetrace"));
        QVERIFY(!indexer.read(true).error);
        std::optional<TraceRecording> recording;
        std::int64_t lines = 0;
        for (const char byte : header + frameLine(5, 1) + frameLine(6, 2) + frameLine(9, 3)) {
            append(folder.path("live.grazetrace"), {byte});
            lines += byte == '\n' ? 1 : 0;
            const auto index = std::make_shared<const TraceIndex>(indexer.read(true));
            QVERIFY(!index->error && index->warnings.empty() && index->generation == 0);
            QCOMPARE(index->runs.empty() ? 0 : index->runs[0].frames, std::max<std::int64_t>(lines - 1, 0));
            if (!index->runs.empty()) {
                (recording ? *recording : recording.emplace(index, 0)).extend(index);
                CHECK_SAME(recording->frame(recording->lastTick()).bodies.at(0).at.x, static_cast<double>(lines - 1));
            }
        }
    }

    void aFileThatIsWrittenAnewStartsAgain() {
        const Folder folder;
        TraceIndexer indexer(folder.write("live.grazetrace", header + frameLine(0) + frameLine(1)));
        TraceRecording old(std::make_shared<const TraceIndex>(indexer.read(true)), 0);
        static_cast<void>(folder.write("live.grazetrace", header + frameLine(7) + frameLine(8) + frameLine(9)));
        QCOMPARE(old.frame(1).tick, 1);
        QCOMPARE(indexer.read(true).generation, 1);
        QCOMPARE(indexer.index().runs.at(0).firstTick(), 7);

        append(folder.path("live.grazetrace"), frameLine(3));
        QVERIFY(indexer.read(true).error && indexer.index().runs.at(0).frames == 3);
        static_cast<void>(folder.write("live.grazetrace", ""));
        QVERIFY(!indexer.read(true).error && indexer.index().runs.empty() && indexer.index().generation == 2);
    }

    void activeSegmentsAreItsDetail() {
        const TraceFile file(
            header + frameLine(0) +
            traceOf({"{'tick': 1, 'active': [{'id': 'map', 'from': [0, 16], 'to': [16, 16]}, {'id': 'p'}]}"}));
        TraceRecording recording(file.index, 0);
        QVERIFY(!recording.detail(0, {}));
        const std::vector<ActiveSegment> active = recording.detail(1, {}).value().active;
        CHECK_SAME(active.at(0).to, 16, 16);
        QVERIFY(active.at(1).round);
    }
};

GRAZE_SUITE(trace_recording, TestTraceRecording)

} // namespace trace_recording_suite

#include "test_trace_recording.moc"
