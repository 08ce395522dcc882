#include "peers.h"

#include <box2d/box2d.h>

namespace graze::testing {
namespace {

constexpr double metre = 16;          // px: Box2D is tuned for bodies of about one
constexpr float tickTime = 1.0F / 60; // s

b2Vec2 inMetres(Vec2 pixels) {
    return {static_cast<float>(pixels.x / metre), static_cast<float>(pixels.y / metre)};
}

void add(b2World& world, const PeerShape& shape) {
    b2BodyDef body;
    body.type = shape.velocity ? b2_dynamicBody : b2_staticBody;
    body.position = inMetres(shape.box.centre());
    body.linearVelocity = inMetres(shape.velocity.value_or(Vec2{}) / tickTime);
    body.fixedRotation = true;
    body.allowSleep = false;
    const b2Vec2 half = inMetres(shape.box.size() / 2);
    b2CircleShape circle;
    circle.m_radius = half.x;
    b2PolygonShape box;
    box.SetAsBox(half.x, half.y);
    b2FixtureDef fixture; // With no density, every body has a mass of 1.
    fixture.shape = shape.round ? static_cast<const b2Shape*>(&circle) : &box;
    fixture.friction = 0;
    fixture.restitution = 1;
    fixture.restitutionThreshold = 0;
    world.CreateBody(&body)->CreateFixture(&fixture);
}

} // namespace

Ticker box2dOf(const core::Level& level) {
    const auto world = std::make_shared<b2World>(b2Vec2(0, 0));
    // Its search for times of impact is quadratic in the hits on walls: seconds a tick for 100,000 bodies.
    world->SetContinuousPhysics(false);
    for (const PeerShape& shape : shapesOf(level)) {
        add(*world, shape);
    }
    return [world] { world->Step(tickTime, 8, 3); }; // The iterations that its manual suggests.
}

} // namespace graze::testing
