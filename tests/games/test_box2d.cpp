#include "commands/audit.h"
#include "support/checks.h"
#include "support/suite.h"

#include <box2d/box2d.h>

#include <sstream>

// A correct engine must come out clean: Box2D, recorded in its own metres, radians and seconds, with y up.

namespace box2d_suite {

using namespace graze;
using namespace graze::testing;

namespace {

class Yard {
public:
    explicit Yard(int seed) {
        m_trace = R"({"graze_trace": 1, "anchor": "center", "y_up": true, "scale": 16, "angle_unit": "radians", )"
                  "\"velocity\": \"per_second\"}\n";
        addBox(b2_staticBody, {0, -1}, {21, 1}, 0);
        addBox(b2_staticBody, {-21, 10}, {1, 12}, 0);
        addBox(b2_staticBody, {21, 10}, {1, 12}, 0);
        addBox(b2_staticBody, {-9, 8}, {9, 0.25F}, -0.4F);
        addBox(b2_staticBody, {8, 4}, {7, 0.25F}, 0.3F);
        Random random(static_cast<std::uint64_t>(seed));
        const auto draw = [&](double least, double most) { return static_cast<float>(random.between(least, most)); };
        for (int i = 0; i < 10; ++i) {
            const b2Vec2 at{-16 + 3.2F * static_cast<float>(i), draw(13, 16)};
            const b2Vec2 half{draw(0.4, 0.9), draw(0.4, 0.9)};
            b2Body& body = i % 2 == 0 ? addCircle(at, half.x) : addBox(b2_dynamicBody, at, half, draw(0, 3));
            body.SetAngularVelocity(draw(-6, 6));
        }
    }

    double turnedBoxes = 0; ///< Radians, summed.

    /// `sink` is added to every height that is recorded, in metres, as a bug would.
    std::string play(int ticks, float sink = 0) {
        for (int tick = 0; tick <= ticks; ++tick) {
            std::vector<std::string> entries;
            for (std::size_t i = 0; i < m_bodies.size(); ++i) {
                const b2Body& body = *m_bodies[i];
                const bool moves = body.GetType() == b2_dynamicBody;
                if (tick == 0 || moves) {
                    entries.push_back(fmt::format(
                        R"({{"id": "b{}", "x": {}, "y": {}, "angle": {}, "vx": {}, "vy": {}{}}})", i,
                        body.GetPosition().x, body.GetPosition().y - (moves ? sink : 0), body.GetAngle(),
                        body.GetLinearVelocity().x, body.GetLinearVelocity().y, tick == 0 ? m_forms[i] : ""));
                }
                if (body.GetFixtureList()->GetType() == b2Shape::e_polygon) {
                    turnedBoxes += std::abs(body.GetAngularVelocity()) / 60;
                }
            }
            m_trace += fmt::format("{{\"tick\": {}, \"bodies\": [{}]}}\n", tick, fmt::join(entries, ", "));
            m_world.Step(1.0F / 60, 8, 3);
        }
        return m_trace;
    }

private:
    b2Body& add(b2BodyType type, b2Vec2 at, float angle, const b2Shape& shape, const std::string& form) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = at;
        definition.angle = angle;
        b2Body& body = *m_bodies.emplace_back(m_world.CreateBody(&definition));
        body.CreateFixture(&shape, 1)->SetFriction(0.6F);
        m_forms.push_back(", " + form + (type == b2_staticBody ? R"(, "static": true)" : ""));
        return body;
    }

    b2Body& addBox(b2BodyType type, b2Vec2 at, b2Vec2 half, float angle) {
        b2PolygonShape box;
        box.SetAsBox(half.x, half.y);
        return add(type, at, angle, box, fmt::format(R"("shape": "rect", "w": {}, "h": {})", 2 * half.x, 2 * half.y));
    }

    b2Body& addCircle(b2Vec2 at, float radius) {
        b2CircleShape circle;
        circle.m_radius = radius;
        return add(b2_dynamicBody, at, 0, circle, fmt::format(R"("shape": "circle", "r": {})", radius));
    }

    b2World m_world{b2Vec2(0, -10)};
    std::vector<b2Body*> m_bodies;
    std::vector<std::string> m_forms;
    std::string m_trace;
};

/// What `graze-cli audit` prints, unless it finds nothing.
Fault findingsOf(const std::string& trace) {
    std::istringstream input(trace);
    std::ostringstream out;
    AuditCommandOptions options;
    options.trace.path = "-";
    options.trace.input = &input;
    Meter silent;
    const bool clean = auditCommand(options, {out, out, silent}) == Exit::Fine;
    return clean && out.str().ends_with("0 findings in 901 frames, with 10 of 19 kinds checked.\n") ? std::nullopt
                                                                                                    : Fault(out.str());
}

} // namespace

class TestBox2d : public QObject {
    Q_OBJECT

private slots:
    void rollingCirclesAndTumblingBoxesAreClean() {
        forSeeds(20, [](int seed) {
            Yard yard(seed);
            const std::string trace = yard.play(900);
            return yard.turnedBoxes > 10 ? findingsOf(trace) : "the boxes do not tumble";
        });
    }

    void theSameSceneRecordedTooLowIsNot() {
        QVERIFY(findingsOf(Yard(0).play(900, 0.1F)).value_or("").find("[sunk]") != std::string::npos);
    }
};

GRAZE_SUITE(box2d, TestBox2d)

} // namespace box2d_suite

#include "test_box2d.moc"
