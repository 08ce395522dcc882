#include "sim/body_grid.h"
#include "support/checks.h"
#include "support/crowds.h"
#include "support/play.h"
#include "support/suite.h"

// What makes a crowd fast, against the obvious way.

namespace broad_phase_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// A grid, and the same boxes in a plain list.
class Boxes {
public:
    explicit Boxes(int seed) : m_dice(seed) {
        m_boxes.resize(m_dice.pick({1, 16, 17, 100, 300}));
        m_field = m_dice.pick({Vec2{300, 300}, Vec2{20'000, 20}, Vec2{20, 20'000}, Vec2{1, 1}});
        m_far = m_dice.pick({0.0, -1e7, 1e12});
        std::ranges::generate(m_boxes, [&] { return anyBox(); });
        m_grid.fill(count(), [&](int body) { return m_boxes[body]; });
    }

    void widenSome() {
        for (int left = m_dice.below(count() / 2 + 2); left > 0; --left) {
            const int body = m_dice.below(count());
            const Box box = m_dice.oneIn(3) ? anyBox() : m_boxes[body].movedBy(m_dice.pair(-8, 8));
            m_boxes[body] = m_boxes[body].joined(box);
            m_grid.cover(body, box);
        }
    }

    bool answersAQuery() {
        const Box region = anyBox();
        std::vector<int> found;
        m_grid.query(region, [&](int body) { found.push_back(body); });
        std::ranges::sort(found);
        return found == meeting(region, 0);
    }

    bool findsThePairs() const {
        std::vector<std::pair<int, int>> wanted;
        for (int body = 0; body < count(); ++body) {
            for (const int other : meeting(m_boxes[body], body + 1)) {
                wanted.emplace_back(body, other);
            }
        }
        std::vector<std::pair<int, int>> found;
        m_grid.findPairs(found);
        std::ranges::sort(found);
        return found == wanted;
    }

private:
    int count() const { return static_cast<int>(m_boxes.size()); }

    Box anyBox() {
        const Vec2 at = m_dice.pointIn({-m_field, m_field});
        const double largest = m_dice.pick({8.0, 16.0, 16.0, 64.0, 1000.0});
        const Box box{at, at + m_dice.pair(0, largest)};
        return m_dice.oneIn(2) ? box.movedBy({m_far, m_far}) : box;
    }

    std::vector<int> meeting(const Box& region, int first) const {
        std::vector<int> found;
        for (int body = first; body < count(); ++body) {
            if (m_boxes[body].meets(region)) {
                found.push_back(body);
            }
        }
        return found;
    }

    Dice m_dice;
    Vec2 m_field;
    double m_far = 0;
    std::vector<Box> m_boxes;
    BodyGrid m_grid;
};

} // namespace

class BroadPhaseTest : public QObject {
    Q_OBJECT

private slots:
    void theGridFindsWhatAListDoes() {
        forSeeds(150, [](int seed) -> Fault {
            Boxes boxes(seed);
            for (int round = 0; round < 3; ++round, boxes.widenSome()) {
                if (!boxes.findsThePairs()) {
                    return "the pairs differ";
                }
                for (int query = 0; query < 30; ++query) {
                    if (!boxes.answersAQuery()) {
                        return "a query differs";
                    }
                }
            }
            return std::nullopt;
        });
    }

    void leavingOutTestsChangesNoBit() {
        forSeeds(40, [](int seed) -> Fault {
            const Scene scene = jumble(seed);
            const std::vector<Input> inputs(20);
            std::vector<Detail> details;
            const std::vector<Frame> thorough = framesOf(scene, inputs, &details);
            const std::vector<Frame> quick = framesOf(scene, inputs);
            for (std::size_t tick = 0; tick < quick.size(); ++tick) {
                if (quick[tick].bodies != thorough[tick].bodies || quick[tick].contacts != thorough[tick].contacts ||
                    quick[tick].events != thorough[tick].events) {
                    return fmt::format("tick {} differs", tick);
                }
            }
            return std::nullopt;
        });
    }

    void theBenchmarksCrowdsStartClearOfEachOther() {
        for (const Scene& scene : {crowdOfMixedSizes(300), crowdInTwoClusters(300), crowdAmongStillShapes(300)}) {
            const std::vector<Frame> frames = framesOf(scene, std::vector<Input>(1));
            QCOMPARE(frames[1].bodies.size(), 300U);
            QCOMPARE(std::ranges::count(frames[1].contacts, 0.0, &Contact::time), 0);
        }
    }
};

GRAZE_SUITE(broad_phase, BroadPhaseTest)

} // namespace broad_phase_suite

#include "test_broad_phase.moc"
