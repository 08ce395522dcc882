#include "analysis/audit/audit.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/suite.h"
#include "support/traces.h"

// Each kind of finding in a game's trace, and the near misses that must raise no alarm.

namespace audit_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// A floor of cells with its top at 16, and a wall on it at 96; then a plank, a ledge and lava with theirs at 60.
const std::string header =
    "{'graze_trace': 1, 'scene': {'layers': [{'id': 'map', 'patches': [{'rows': ['......#', '#######', '#######']}]}], "
    "'objects': [{'id': 'plank', 'shape': 'rect', 'x': 200, 'y': 60, 'w': 60, 'h': 4}, "
    "{'id': 'ledge', 'shape': 'rect', 'x': 300, 'y': 60, 'w': 60, 'h': 4, 'one_way': true}, "
    "{'id': 'lava', 'shape': 'rect', 'x': 400, 'y': 60, 'w': 60, 'h': 4, 'solid': false, 'deadly': true, "
    "'tags': ['hot']}]}}";

/// Where the 12 px square "p" is in a tick, with more members for it and for the frame.
struct At {
    double x = 0;
    double y = 0;
    std::string body = {};
    std::string frame = {};
};

Auditor audited(const std::vector<At>& places, const AuditOptions& options = {}, Tick step = 1) {
    std::vector<std::string> lines{header};
    for (Tick tick = 0; const At& at : places) {
        lines.push_back(fmt::format("{{'tick': {}, 'bodies': [{{'id': 'p', 'x': {}, 'y': {}, {} {}}}], {}}}", tick,
                                    at.x, at.y, tick == 0 ? "'shape': 'rect', 'w': 12, 'h': 12," : "", at.body,
                                    at.frame));
        tick += step;
    }
    const TraceFile file(traceOf(lines));
    static_cast<void>(file.frame(0));
    TraceRecording recording(file.index, 0);
    Auditor auditor(options);
    recording.scan(0, recording.lastTick(), [&](const Frame& frame) {
        auditor.add(frame, recording.levelOf(frame));
        return true;
    });
    return auditor;
}

/// Such as "sunk 2-4 map".
Words found(const std::vector<At>& places, const AuditOptions& options = {}, Tick step = 1) {
    const Auditor auditor = audited(places, options, step);
    Words words;
    for (const Finding& finding : auditor.findings()) {
        words.push_back(fmt::format("{} {}-{} {}", keyword(finding.kind), finding.tick, finding.until, finding.b));
    }
    return words;
}

/// Of the kinds about where a body is.
Words skippedOf(const Auditor& auditor) {
    Words words;
    for (const Skipped& skipped : auditor.skipped()) {
        if (skipped.kind <= FindingKind::Missed) {
            words.emplace_back(keyword(skipped.kind));
        }
    }
    return words;
}

std::string blocked(int x, int y, const char* by = "map") {
    return fmt::format("'contacts': [{{'a': 'p', 'b': '{}', 'normal': [{}, {}]}}]", by, x, y);
}

std::string touched(const char* thing) {
    return fmt::format("'contacts': [{{'a': 'p', 'b': '{}'}}]", thing);
}

/// Ends the entry of "p" and begins another.
std::string also(const std::string& entry) {
    return "}, {" + entry;
}

std::vector<At> trembling(int ticks, double y, double by) {
    std::vector<At> places(ticks, {0, y});
    for (int tick = 1; tick < ticks; tick += 2) {
        places[tick].y -= by;
    }
    return places;
}

const std::string down = "'input': ['down']";

} // namespace

class TestAudit : public QObject {
    Q_OBJECT

private slots:
    void aTunnelGivesItsNumbers() {
        const Finding finding = audited({{220, 46}, {220, 72}}).findings().at(0);
        CHECK_SAME(finding.text, "p moved 26 px through plank, which is 4 px thick; test the path, not the end point.");
        CHECK_SAME(finding.at, 226, 60);
        CHECK_SAME(found({{30, 4}, {60, 60}}), "tunnel 1-1 map");
    }

    void anyFreeWayIsNoTunnel() {
        CHECK_SAME(found({{250, 46}, {262, 72}}));
        CHECK_SAME(found({{262, 46}, {240, 72}}));
        CHECK_SAME(found({{220, 46}, {220, 72, "'via': [[270, 46], [270, 72]]"}}));
        CHECK_SAME(found({{220, 46}, {220, 72, "'via': [[230, 46], [230, 72]]"}}), "tunnel 1-1 plank");
        CHECK_SAME(found({{259.6, 46}, {259.6, 72}}));
    }

    void someTicksAreNotHeldAgainstABody() {
        CHECK_SAME(found({{220, 46}, {220, 72, "'teleport': true"}}));
        CHECK_SAME(found({{220, 46}, {220, 72, "", "'events': [{'type': 'death', 'a': 'p'}]"}}));
        CHECK_SAME(found({{220, 46}, {220, 72}}, {}, 2));
        CHECK_SAME(found({{220, 46}, {220, 46, "'gone': true"}, {220, 72, "'gone': false"}}));
        CHECK_SAME(found({{220, 46, "'ignores': ['plank']"}, {220, 72}}));
        CHECK_SAME(found({{220, 46, "'marker': true"}, {220, 72}}));
    }

    void onlyWhatStoodStillIsTunnelled() {
        CHECK_SAME(found({{220, 46}, {220, 72, also("'id': 'plank', 'x': 201")}, {220, 46}}), "tunnel 2-2 plank");
        CHECK_SAME(found({{220, 46}, {220, 72, also("'id': 'plank', 'gone': true")}}));
        CHECK_SAME(found({{220, 46}, {220, 72, also("'id': 'plank', 'h': 5")}}));
        CHECK_SAME(found({{128, 0}, {128, 40, "", "'cells': [['map', 8, 1, '#']]"}, {128, 0}}), "tunnel 2-2 map");
    }

    void aTumblingBoxTunnelsToo() { CHECK_SAME(found({{220, 40}, {220, 72, "'angle': 20"}}), "tunnel 1-1 plank"); }

    void deepInAWallIsSunkAndNotThrough() {
        const Auditor auditor = audited({{20, 0}, {20, 33}, {20, 60}});
        QCOMPARE(auditor.findings().size(), 1U);
        QVERIFY(auditor.findings()[0].text.starts_with("p is 12 px deep in map[1, 2];"));
    }

    void aOneWayTopHoldsUnlessDownIsHeld() {
        CHECK_SAME(found({{320, 48}, {320, 48.25}, {320, 48.5}, {320, 48.75}, {320, 70}}), "tunnel 3-3 ledge");
        CHECK_SAME(found({{320, 48}, {320, 48, "", down}, {320, 52}, {320, 70}}));
        CHECK_SAME(found({{320, 30, "", down}, {320, 40}, {320, 70}}));
        CHECK_SAME(found({{320, 48, "", down}, {320, 48}, {320, 70}}), "tunnel 2-2 ledge");
    }

    void aJumpThatFallsShortOfAOneWayTopIsFine() {
        CHECK_SAME(found({{320, 70}, {320, 52}, {320, 48.25}, {320, 52}, {320, 70}}));
        CHECK_SAME(found({{286, 48.25}, {290, 48.4}, {294, 52}}));
    }

    void sinkingIsOneFindingAlongAFloor() {
        CHECK_SAME(found({{0, 4.5}, {10, 7}, {30, 7}, {50, 7}, {50, 4}, {50, 6}}), "sunk 1-3 map", "sunk 5-5 map");
        CHECK_SAME(found({{0, 4}, {0, 7}}, {.tolerance = 3}));
        CHECK_SAME(found({{0, 4}, {0, 4.1}}, {.tolerance = 0}), "sunk 1-1 map");
    }

    void bodiesBlockOnlyIfTheySaySo() {
        const std::string crate = "'id': 'crate', 'shape': 'circle', 'x': 30, 'y': -40, 'r': 6";
        CHECK_SAME(found({{0, -46, also(crate)}, {20, -46}}));
        CHECK_SAME(found({{0, -46, also(crate + ", 'solid': true")}, {20, -46}}), "sunk 1-1 crate");
        CHECK_SAME(found({{0, -46, "'solid': true" + also(crate + ", 'solid': true")}, {20, -46}}), "sunk 1-1 crate");
    }

    void jitterTakesEightTurnsAgainstASolid() {
        CHECK_SAME(found(trembling(9, 4, 0.4)));
        CHECK_SAME(found(trembling(10, 4, 0.4)), "jitter 2-9 map");
        CHECK_SAME(found(trembling(30, 4, 2)));
        CHECK_SAME(found(trembling(30, -20, 0.4)));
    }

    void inputAndMovingSolidsExplainTrembling() {
        std::vector<At> steered = trembling(30, 4, 0.4);
        std::vector<At> carried = trembling(30, 48, 0.4);
        for (std::size_t tick = 0; tick < 30; ++tick) {
            steered[tick].frame = tick % 2 == 0 ? down : "";
            carried[tick].x = 220;
            carried[tick].body = also(fmt::format("'id': 'plank', 'y': {}", carried[tick].y + 12));
        }
        CHECK_SAME(found(steered));
        CHECK_SAME(found(carried));
    }

    void whatIsNotFiniteIsKeptAndFound() {
        CHECK_SAME(found({{0, 4}, {0, 4, "'vy': -Infinity"}, {0, 4}, {0, 4, "'vy': 0"}, {std::nan(""), 4}, {0, 4}}),
                   "not-finite 1-2 ", "not-finite 4-4 ");
        CHECK_SAME(found({{0, 4}, {1e300, 4}, {0, 4, "'vx': 1e999"}}), "not-finite 2-2 ");
    }

    void onlyABuriedFaceSnags() {
        CHECK_SAME(found({{18, 4}, {20, 4, "", blocked(-1, 0)}}), "snag 1-1 map");
        CHECK_SAME(found({{82, 4}, {84, 4, "", blocked(-1, 0)}}));
        CHECK_SAME(found({{18, 4}, {20, 4, "", blocked(0, -1)}}));
    }

    void onlyStillSolidsBury() {
        const auto snags = [](const std::string& left) {
            const std::string neighbour = "'id': 'left', 'shape': 'rect', 'x': 150, 'y': 60, 'w': 50, 'h': 2, " + left;
            return found({{186, 48, also(neighbour)}, {188, 48, "", blocked(-1, 0, "plank")}});
        };
        CHECK_SAME(snags("'static': true"), "snag 1-1 plank");
        CHECK_SAME(snags("'static': true, 'one_way': true"));
        CHECK_SAME(snags("'solid': true"));
    }

    void aGapIsABlockFromAfar() {
        CHECK_SAME(found({{81, 4}, {81, 4, "", blocked(-1, 0)}, {81, 4, "", blocked(-1, 0)}}), "gap 1-2 map");
        CHECK_SAME(found({{220, 40}, {220, 40, "'via': [[220, 48]]", blocked(0, -1, "plank")}}));
        CHECK_SAME(found({{220, 48}, {220, 40, "", blocked(0, -1, "plank")}}));
        CHECK_SAME(found({{220, 40}, {220, 40, "", blocked(0, -1, "something")}}));
        CHECK_SAME(found({{0, 4}, {0, 4, "", blocked(0, 1)}}));
    }

    void aBlockBetweenTheTwoAxesIsNoGap() {
        CHECK_SAME(found({{186, 56}, {188, 40, "", blocked(-1, 0, "plank")}}));
        CHECK_SAME(found({{183, 56}, {185, 40, "", blocked(-1, 0, "plank")}}), "gap 1-1 plank");
    }

    void aTouchIsMissedOnlyByAGameThatReportsContacts() {
        CHECK_SAME(found({{0, 4, "", blocked(0, -1)}, {420, 40, "'teleport': true"}, {420, 80}}), "missed 2-2 lava");
        CHECK_SAME(found({{420, 40, "", touched("coin")}, {420, 52, "", "'events': [{'type': 'damage', 'a': 'p'}]"}}));
        CHECK_SAME(found({{420, 40}, {420, 80}}));
        CHECK_SAME(found({{420, 40, "", touched("coin")}, {420, 80}}), "missed 1-1 lava");
        CHECK_SAME(found({{420, 40, "", touched("coin")}, {420, 52}, {420, 56}}), "missed 1-1 lava");
        CHECK_SAME(found({{420, 40, "", touched("coin")}, {420, 80, "", touched("hot")}}));
        CHECK_SAME(found({{420, 40}, {420, 52, "", touched("lava")}, {420, 56}, {420, 80}}));
        CHECK_SAME(found({{420, 40, "'hurtbox': [4, 4, 4, 4]", touched("coin")}, {420, 52}, {420, 54}}),
                   "missed 2-2 lava");
    }

    void aFastHazardIsMissedByAStillBody() {
        const std::string shot = "'id': 'shot', 'shape': 'circle', 'x': -20, 'y': -40, 'r': 2, 'damage': 5";
        CHECK_SAME(found({{0, -46, also(shot), touched("coin")}, {0, -46, also("'id': 'shot', 'x': 30")}}),
                   "missed 1-1 shot");
    }

    void silenceIsNoCleanBill() {
        CHECK_SAME(skippedOf(Auditor()), "tunnel", "sunk", "jitter", "not-finite", "snag", "gap", "missed");
        CHECK_SAME(skippedOf(audited({{0, 4}, {0, 4}})), "snag", "gap", "missed");
        CHECK_SAME(skippedOf(audited({{0, 4}, {0, 4, "", blocked(0, -1)}})));
        CHECK_SAME(skippedOf(audited({{0, 4}, {0, 4, "", blocked(0, -1)}}, {}, 5)), "tunnel", "jitter", "gap",
                   "missed");
        CHECK_SAME(skippedOf(audited({{0, 4}, {0, 4, "", "'contacts': [{'a': 'p', 'b': 'map', 'kind': 'block'}]"}})),
                   "snag");
    }

    void findingsPastTheLimitAreCounted() {
        const Auditor auditor = audited({{0, 4}, {0, 7}, {0, 4}, {0, 7}, {0, 7}, {0, 4}, {0, 7}}, {.mostKept = 1});
        QCOMPARE(auditor.findings().size(), 1U);
        QCOMPARE(auditor.omitted(), 2U);
        QCOMPARE(auditor.ledger().list().groupsOf(auditor.findings()).at(0).count, 3U);
    }
};

GRAZE_SUITE(audit, TestAudit)

} // namespace audit_suite

#include "test_audit.moc"
