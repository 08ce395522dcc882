#include "analysis/audit/audit.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/suite.h"
#include "support/traces.h"

// The kinds about how a body moves. Each game is played with its bug, and without it or with a near miss.

namespace audit_of_motion_suite {

using namespace graze;
using namespace graze::testing;

namespace {

const std::string ground = "{'id': 'floor', 'shape': 'rect', 'x': -900, 'y': 64, 'w': 1800, 'h': 16}";
const std::string room = ground + ", {'id': 'wall', 'shape': 'rect', 'x': 40, 'y': 32, 'w': 32, 'h': 32}";
const std::string shaft = ground + ", {'id': 'wall', 'shape': 'rect', 'x': 40, 'y': -900, 'w': 16, 'h': 964}";
const std::string hill = "{'id': 'hill', 'shape': 'polygon', 'x': 0, 'y': 0, 'points': [[0, 0], [800, 400], [0, 400]]}";
const std::string lift = "{'id': 'lift', 'shape': 'rect', 'x': 0, 'y': 64, 'w': 200, 'h': 8}";
const std::string right = "'input': ['right']";

/// A trace of the 12 px square "p".
class Game {
public:
    explicit Game(const std::string& objects, const std::string& header = {})
        : m_lines{fmt::format("{{'graze_trace': 1, 'scene': {{'objects': [{}]}}, {}}}", objects, header)} {}

    /// `body` and `frame` are more members for those, and `others` more entries of `bodies`.
    Game& at(double x, double y, const std::string& body = {}, const std::string& frame = {},
             const std::string& others = {}) {
        m_lines.push_back(fmt::format(
            "{{'tick': {}, 'bodies': [{{'id': 'p', 'x': {}, 'y': {}, {} {}}}, {}], {}}}", m_lines.size() - 1, x, y,
            m_lines.size() == 1 ? "'shape': 'rect', 'w': 12, 'h': 12," : "", body, others, frame));
        return *this;
    }

    [[nodiscard]] Auditor audited() const {
        const TraceFile file(traceOf(m_lines));
        static_cast<void>(file.frame(0));
        TraceRecording recording(file.index, 0);
        Auditor auditor({.ignore = recording.run().header->ignore});
        recording.scan(0, recording.lastTick(), [&](const Frame& frame) {
            auditor.add(frame, recording.levelOf(frame));
            return true;
        });
        return auditor;
    }

    /// Such as "pop 3", or "note slip 1".
    [[nodiscard]] Words found() const {
        Words words;
        for (const Finding& finding : audited().findings()) {
            words.push_back(fmt::format("{}{} {}", finding.note ? "note " : "", keyword(finding.kind), finding.tick));
        }
        return words;
    }

    [[nodiscard]] bool says(std::string_view words) const {
        return audited().findings().at(0).text.find(words) != std::string::npos;
    }

private:
    std::vector<std::string> m_lines;
};

std::string velocity(double x, double y) {
    return fmt::format("'vx': {}, 'vy': {}", x, y);
}

std::string grounded(bool is) {
    return fmt::format("'grounded': {}", is);
}

std::string block(const char* by, int x, int y) {
    return fmt::format("'contacts': [{{'a': 'p', 'b': '{}', 'normal': [{}, {}]}}]", by, x, y);
}

std::string liftAt(double x, double y) {
    return fmt::format("{{'id': 'lift', 'x': {}, 'y': {}}}", x, y);
}

/// Calls `tick(game, number)` so many times.
template <class Play>
Game played(Game game, int ticks, Play tick) {
    for (int number = 0; number < ticks; ++number) {
        tick(game, number);
    }
    return game;
}

/// Two jumps. A `lag` of 1 moves by the velocity after gravity, and one of 0.5 by the mean.
Game jumps(double lag, double secondSpeed = 300) {
    Game game(ground, "'velocity': 'per_second'");
    double time = 0;
    for (const auto& [step, speed] : {std::pair(1.0 / 90, 300.0), std::pair(1.0 / 25, secondSpeed)}) {
        double vy = -speed;
        for (double y = 52; y <= 52; vy += 900 * step) {
            game.at(0, y, {}, fmt::format("'time': {}", time += step));
            y += (vy + 900 * step * lag) * step;
        }
        game.at(0, 52, {}, fmt::format("'time': {}", time += step));
    }
    return game;
}

Game downhill(bool snaps) {
    return played(Game(hill), 90, [snaps, y = -7.0, vy = 0.0](Game& game, int tick) mutable {
        const double top = (10 + 3 * tick) / 2.0 - 12;
        const bool lands = snaps || y + (vy += 0.25) >= top;
        y = lands ? top : y + vy;
        vy = lands ? 0 : vy;
        game.at(10 + 3 * tick, y, grounded(lands), right);
    });
}

} // namespace

class TestAuditOfMotion : public QObject {
    Q_OBJECT

private slots:
    void aThrowOntoALedgeIsAPop() {
        const Game game = Game(room).at(26, 52).at(28, 52).at(30, 20, "'where': 'hero.py:7'").at(32, 20);
        CHECK_SAME(game.found(), "pop 2");
        QVERIFY(game.says("thrown 32 px up by wall") && game.says("See hero.py:7."));
        CHECK_SAME(Game(room).at(26, 52).at(28, 52).at(30, 20).found(), "pop 2");
        CHECK_SAME(Game(room).at(26, 52).at(28, 52).at(30, 18, "'h': 14").found(), "pop 2");
    }

    void aThrowThatASecondPushTakesOffItsFaceIsAPop() {
        const Game game = Game(room).at(28, 52).at(31, 52).at(26, 20, {}, block("wall", 0, -1)).at(24, 21);
        QVERIFY(std::ranges::count(game.found(), "pop 2") == 1);
    }

    void aLostFootingLeadsToTheLineThatLands() {
        const Game game = played(Game(ground), 20, [](Game& own, int tick) {
            const std::string landing =
                "'contacts': [{'a': 'p', 'b': 'floor', 'normal': [0, -1], 'where': 'walls.py:9'}]";
            own.at(0, 52, grounded(tick % 2 == 0) + ", 'where': 'hero.py:3'", tick % 2 == 0 ? landing : "");
        });
        QVERIFY(game.says("See walls.py:9."));
    }

    void aJumpANudgeAndAViaAreNoPop() {
        CHECK_SAME(Game(room).at(26, 52).at(28, 52).at(30, 20).at(32, -10).found());
        CHECK_SAME(Game(room).at(26, 23).at(28, 23).at(30, 20).at(32, 20).found());
        CHECK_SAME(Game(room).at(26, 52).at(28, 52).at(30, 20, "'via': [[28, 20]]").at(32, 20).found());
        CHECK_SAME(Game(room).at(44, 40).at(44, 20).at(44, 20).found(), "note born-inside 0");
    }

    void groundedMayLagButNotFlickerOrStay() {
        const auto standing = [](auto isGrounded, double y = 52) {
            return played(Game(ground), 20, [&](Game& game, int tick) { game.at(0, y, grounded(isGrounded(tick))); });
        };
        CHECK_SAME(standing([](int tick) { return tick % 3 != 2; }).found(), "footing 2");
        CHECK_SAME(standing([](int) { return false; }).found(), "footing 1");
        CHECK_SAME(standing([](int) { return true; }, 20).found(), "footing 1");
        CHECK_SAME(standing([](int tick) { return tick > 1; }).found());
        CHECK_SAME(standing([](int tick) { return tick < 6; }, 20).found());
    }

    void aTouchOrADeathFromAfarIsAPhantom() {
        const std::string level =
            ground + ", {'id': 'fire', 'shape': 'rect', 'x': 40, 'y': 56, 'w': 8, 'h': 8, 'solid': false}";
        const std::string touch = "'contacts': [{'a': 'p', 'b': 'fire'}]";
        const std::string death = "'events': [{'type': 'death', 'a': 'p', 'b': 'fire'}]";
        CHECK_SAME(Game(level).at(18, 52).at(20, 52, {}, touch).found(), "phantom 1");
        CHECK_SAME(Game(level).at(18, 52).at(20, 52, {}, death).found(), "phantom 1");
        CHECK_SAME(Game(level).at(18, 52).at(60, 52, {}, touch).found());
        CHECK_SAME(Game(level).at(26, 52).at(27, 52).at(-300, 52, {}, death).at(-300, 52).found());
    }

    void aFallThatGrowsOnAFloorBuildsUp() {
        const auto standing = [](int period) {
            return played(Game(ground), 30,
                          [=](Game& game, int tick) { game.at(0, 52, velocity(0, tick % period * 0.25)); });
        };
        CHECK_SAME(standing(99).found(), "build-up 1");
        CHECK_SAME(standing(4).found());
    }

    void aRiderKeepsItsPlaceOrSlips() {
        const auto riding = [](double share, const std::string& keys = {}) {
            return played(Game(lift), 24, [&](Game& game, int tick) {
                game.at(90 + 2 * tick * share, 52, {}, keys, liftAt(2 * tick, 64));
            });
        };
        CHECK_SAME(riding(1).found());
        QVERIFY(riding(0).says("nothing carries it") && riding(2).says("twice"));
        CHECK_SAME(riding(2, right).found());
        const auto sinking = [](int lag) {
            return played(Game(lift), 12, [=](Game& game, int tick) {
                game.at(9, 52 + 2 * std::max(0, tick - lag), {}, {}, liftAt(0, 64 + 2 * tick));
            });
        };
        CHECK_SAME(sinking(0).found());
        QVERIFY(sinking(1).says("hangs 2 px above lift"));
    }

    void onlyLikeJumpsShowTheFrameRate() {
        QVERIFY(jumps(1).says("px high at 90 frames a second"));
        CHECK_SAME(jumps(0.5).found());
        CHECK_SAME(jumps(0.5, 450).found());
    }

    void aCutFractionDriftsAndAKeptOneDoesNot() {
        const auto running = [](auto place) {
            return played(Game(ground), 45, [&](Game& game, int tick) { game.at(place(tick), 52, velocity(-2.4, 0)); });
        };
        QVERIFY(running([](int tick) {
                    return -3.0 * tick;
                }).says("went 60 px left in 20 ticks, where its velocity gives 48; its place is cut"));
        CHECK_SAME(running([](int tick) { return std::floor(-2.4 * tick); }).found());
        CHECK_SAME(running([](int) { return 0.0; }).found());
        const auto creeps = [](Game& game, int tick) { game.at(10 + tick, tick / 2.0 - 7, velocity(0, 0)); };
        QVERIFY(played(Game(hill), 6, creeps).says("down hill"));
    }

    void aVelocityForASecondHoldsOverUnlikeSteps() {
        const auto runs = [time = 0.0](Game& game, int tick) mutable {
            time += tick == 0 ? 0 : (tick < 3 ? 0.01 : 0.04);
            game.at(100 * time, 52, tick == 0 ? velocity(100, 0) : "", fmt::format("'time': {}", time));
        };
        CHECK_SAME(played(Game(ground, "'velocity': 'per_second'"), 50, runs).found());
    }

    void aRunDownASlopeHopsUnlessItIsSnapped() {
        CHECK_SAME(downhill(true).found());
        QCOMPARE(downhill(false).found().size(), 1U);
        QVERIFY(downhill(false).says("falls away by 1.5 px a tick"));
    }

    void onlyTheSteeredBodyClingsOrStalls() {
        const auto falling = [](const std::string& keys) {
            return played(Game(shaft), 20, [&](Game& game, int tick) {
                const int flown = std::min(tick, 10);
                game.at(8 + 2 * flown, -200 + flown * flown / 8.0, {}, keys);
            });
        };
        CHECK_SAME(falling(right).found(), "note cling 11");
        CHECK_SAME(falling({}).found());
        const auto running = [](const std::string& level, const std::string& keys) {
            return played(Game(level), 20,
                          [&](Game& game, int tick) { game.at(8 + 2 * std::min(tick, 10), 52, {}, keys); });
        };
        CHECK_SAME(running(ground, right).found(), "note stall 11");
        CHECK_SAME(running(room, right).found());
        CHECK_SAME(running(ground, {}).found());
    }

    void onlyTheNextMoveTellsAWarpFromATunnel() {
        CHECK_SAME(Game(shaft).at(0, 0).at(2, 0).at(200, 0).at(202, 0).found(), "note warp 2");
        CHECK_SAME(Game(shaft).at(0, 0).at(2, 0).at(200, 0).found(), "note warp 2");
        CHECK_SAME(Game(shaft).at(0, 0).at(2, 0).at(200, 0).at(398, 0).found(), "tunnel 2");
        CHECK_SAME(Game(shaft).at(0, 0).at(200, 0).found(), "tunnel 1");
        CHECK_SAME(Game(shaft).at(0, 0).at(2, 0).at(200, 0, "'teleport': true").found());
    }

    void whatIsBornInsideIsSunkOnlyIfItStays() {
        const auto staying = [](int ticks) {
            return played(Game(room), ticks, [](Game& game, int) { game.at(44, 40); });
        };
        CHECK_SAME(staying(30).found(), "note born-inside 0");
        CHECK_SAME(staying(40).found(), "note born-inside 0", "sunk 0");
    }

    void sunkTellsOfItsWorstTick() {
        const Finding sunk = Game(room).at(28, 52).at(29, 53).at(33, 53).at(30, 52).audited().findings().at(0);
        QVERIFY(sunk.tick == 1 && sunk.worst == 2 && sunk.until == 3 && sunk.b == "wall");
        CHECK_SAME(sunk.size, 5);
    }

    void aDipIntoAOneWayTopIsNoTunnel() {
        const std::string ledge = "{'id': 'ledge', 'shape': 'rect', 'x': 0, 'y': 64, 'w': 60, 'h': 4, 'one_way': true}";
        CHECK_SAME(Game(ledge).at(9, 44).at(9, 50).at(9, 56).at(9, 52).at(9, 52).found());
        CHECK_SAME(Game(ledge).at(9, 44).at(9, 50).at(9, 56).at(9, 62).at(9, 68).found(), "tunnel 2");
    }

    void aWayOutOfOneThingMayTunnelThroughAnother() {
        const std::string crate = "{'id': 'crate', 'shape': 'rect', 'x': 10, 'y': 0, 'w': 20, 'h': 20, 'static': true}";
        CHECK_SAME(Game(shaft).at(24, 4).at(24, 4, {}, {}, crate).at(56, 4).found(), "sunk 1", "tunnel 2");
    }

    void aMovingSolidHasGapsAndSeamsToo() {
        CHECK_SAME(Game(lift).at(9, 52).at(9, 54, {}, block("lift", 0, -1), liftAt(0, 66)).found());
        CHECK_SAME(Game(lift).at(9, 48).at(11, 48, {}, block("lift", 0, -1), liftAt(2, 64)).found(), "gap 1");
        const std::string train = lift + ", {'id': 'car', 'shape': 'rect', 'x': 200, 'y': 64, 'w': 50, 'h': 8}";
        CHECK_SAME(Game(train)
                       .at(187, 52)
                       .at(190, 52, {}, block("car", -1, 0), liftAt(2, 64) + ", {'id': 'car', 'x': 202}")
                       .found(),
                   "snag 1");
    }

    void aBounceWithinATickIsNoGapButADroppedMoveIs() {
        CHECK_SAME(Game(shaft).at(-4, 0).at(16, 0).at(20, 0, {}, block("wall", -1, 0)).at(0, 0).found());
        CHECK_SAME(Game(shaft).at(4, 0).at(24, 0).at(24, 0, {}, block("wall", -1, 0)).at(4, 0).found(), "gap 2");
    }

    void jitterHasAnyShortPeriodAndASmallOneIsANote() {
        const auto trembling = [](double size) {
            return played(Game(ground), 40, [=](Game& game, int tick) {
                game.at(0, 52 - size * std::array{0.0, 0.5, 1.0, 0.5}[tick % 4]);
            });
        };
        CHECK_SAME(trembling(1).found(), "jitter 3");
        CHECK_SAME(trembling(0.2).found(), "note jitter 3");
        CHECK_SAME(played(Game(ground), 40, [](Game& game, int tick) { game.at(0, 51.6 + tick * 0.02); }).found());
    }

    void aKindThatCouldNotHaveFiredIsSkipped() {
        const auto isSkipped = [](const Game& game, FindingKind kind) {
            return std::ranges::count(game.audited().skipped(), kind, &Skipped::kind) > 0;
        };
        const Game plain = Game(ground).at(0, 52).at(0, 52, {}, block("floor", 0, -1));
        QVERIFY(isSkipped(plain, FindingKind::Footing) && isSkipped(plain, FindingKind::Missed) &&
                !isSkipped(plain, FindingKind::Pop));
        QVERIFY(isSkipped(Game("").at(0, 0).at(0, 1), FindingKind::Tunnel));
    }

    void idsThatDifferInNumbersAreOneGroup() {
        const auto shot = [](const char* id, int depth) {
            return fmt::format("{{'id': '{}', 'shape': 'rect', 'x': {}, 'y': 0, 'w': 8, 'h': 8}},", id, 32 + depth);
        };
        const std::string shots = shot("Bullet", 1) + shot("Bullet_2", 3) + shot("Bullet17", 2) + shot("a *1", 1);
        const Auditor auditor = Game(shaft).at(0, 52, {}, {}, shots).at(0, 55).audited();
        const std::vector<FindingGroup> groups = auditor.ledger().list().groupsOf(auditor.findings());
        QCOMPARE(groups.size(), 3U);
        QVERIFY(groups[0].a == "p" && groups[1].a == "Bullet*" && groups[1].count == 3 &&
                groups[1].worstMember().a == "Bullet_2");
        for (const FindingGroup& group : groups) {
            const Query query = parseFindingQuery(group.query()).value();
            QCOMPARE(static_cast<std::size_t>(
                         std::ranges::count_if(auditor.findings(), std::bind_front(&Query::picks, query))),
                     group.count);
        }
        const Auditor quiet = Game(shaft, "'ignore': ['finding a=Bullet*']").at(0, 52, {}, {}, shots).audited();
        QVERIFY(quiet.ledger().ignored() == 3 && quiet.findings().size() == 1);
    }

    void aPlayerOfTheLevelThatTheGameNeverMovesIsNoBody() {
        const std::string buried =
            ", {'id': 'spawn', 'shape': 'rect', 'x': 44, 'y': 0, 'w': 8, 'h': 8, 'motion': {'type': 'walk'}}";
        CHECK_SAME(Game(shaft + buried).at(0, 52).at(0, 52).found());
        CHECK_SAME(Game(shaft + buried).at(0, 52).at(0, 52, {}, {}, "{'id': 'spawn', 'x': 45}").found(),
                   "note born-inside 1");
    }
};

GRAZE_SUITE(audit_of_motion, TestAuditOfMotion)

} // namespace audit_of_motion_suite

#include "test_audit_of_motion.moc"
