#include "model/motion_type.h"

namespace graze::core {
namespace {

Motion noMotion() {
    return {};
}

} // namespace

constinit const MotionType noneMotion{.summary = "It stands still.", .defaults = noMotion};

Motion motionOf(MotionKind kind) {
    return typeOf(kind).defaults();
}

Fields fieldsOf(Motion& motion) {
    const MotionType& type = typeOf(kindOf(motion));
    return type.fields != nullptr ? type.fields(motion) : Fields();
}

std::string* linkOf(Motion& motion) {
    const MotionLink* link = typeOf(kindOf(motion)).link;
    return link != nullptr ? &link->id(motion) : nullptr;
}

const std::string* linkOf(const Motion& motion) {
    return linkOf(const_cast<Motion&>(motion));
}

Keys keysOf(const Motion& motion) {
    if (!isPlayer(kindOf(motion))) {
        return 0;
    }
    const MotionType& type = typeOf(kindOf(motion));
    return type.keys != nullptr ? type.keys(motion) : everyKey;
}

Field methodField(Method& method) {
    return Field{"method", &method}.captioned(
        "Method", "How a move is resolved. swept has no faults; the others do what hand-written games do.");
}

Field speedField(double& speed, Quantity quantity) {
    return Field{"speed", &speed, quantity}.captioned("Speed", "There are 60 ticks in a second.");
}

Field accelField(std::optional<double>& accel) {
    return Field{"accel", &accel, Quantity::Acceleration}.captioned(
        "Acceleration", "The most that the speed changes in a tick. If empty, there is no limit.", "instant");
}

Field gravityField(double& gravity) {
    return Field{"gravity", &gravity, Quantity::Acceleration}.captioned("Gravity");
}

Field jumpsField(std::vector<double>& jumps) {
    return Field{"jumps", &jumps, Quantity::Speed}.captioned(
        "Jumps", "The speed of each jump in a row: two numbers make a double jump.");
}

} // namespace graze::core
