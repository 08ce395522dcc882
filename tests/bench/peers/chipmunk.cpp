#include "peers.h"

#include <chipmunk/chipmunk.h>

namespace graze::testing {
namespace {

/// As in a game. Its tree widens each box by the way of a tenth of a second, so time must be in seconds.
constexpr double stepTime = 1.0 / 60; // s

class Space {
public:
    Space(const std::vector<PeerShape>& shapes, std::optional<double> hashCell) {
        if (hashCell) {
            cpSpaceUseSpatialHash(m_space, *hashCell, 10 * static_cast<int>(shapes.size()));
        }
        for (const PeerShape& shape : shapes) {
            add(shape);
        }
    }
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space() {
        cpSpaceFree(m_space);
        std::ranges::for_each(m_shapes, cpShapeFree);
        std::ranges::for_each(m_bodies, cpBodyFree);
    }

    void step() { cpSpaceStep(m_space, stepTime); }

private:
    void add(const PeerShape& shape) {
        cpBody* body = m_bodies.emplace_back(shape.velocity ? cpBodyNew(1, core::infinity) : cpBodyNewStatic());
        cpSpaceAddBody(m_space, body);
        cpBodySetPosition(body, cpv(shape.box.centre().x, shape.box.centre().y));
        if (shape.velocity) {
            cpBodySetVelocity(body, cpv(shape.velocity->x / stepTime, shape.velocity->y / stepTime));
        }
        const Vec2 size = shape.box.size();
        cpShape* own =
            shape.round ? cpCircleShapeNew(body, size.x / 2, cpvzero) : cpBoxShapeNew(body, size.x, size.y, 0);
        cpShapeSetElasticity(own, 1);
        m_shapes.push_back(cpSpaceAddShape(m_space, own));
    }

    cpSpace* m_space = cpSpaceNew();
    std::vector<cpBody*> m_bodies;
    std::vector<cpShape*> m_shapes;
};

} // namespace

Ticker chipmunkOf(const core::Level& level, std::optional<double> hashCell) {
    return [space = std::make_shared<Space>(shapesOf(level), hashCell)] { space->step(); };
}

} // namespace graze::testing
