#include "geometry/trig.h"

#include <algorithm>
#include <numbers>

namespace graze::core {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

/// Cosine and sine by their Taylor series, which nine terms bring to rounding error within ±45°.
Vec2 smallDirection(double degrees) {
    if (std::abs(degrees) == 45) {
        return {std::numbers::sqrt2 / 2, std::copysign(std::numbers::sqrt2 / 2, degrees)};
    }
    const double x = degrees * radiansPerDegree;
    double cosine = 1;
    double sine = 1;
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - cosine * x * x / (n * (n - 1));
        sine = 1 - sine * x * x / (n * (n + 1));
    }
    return {cosine, sine * x};
}

/// The arctangent, in degrees, of a slope from 0 to 1.
double smallAngle(double slope) {
    if (slope == 1) {
        return 45;
    }
    // Halving the angle twice leaves a slope below 0.2, where the series is short.
    for (int halving = 0; halving < 2; ++halving) {
        slope /= 1 + std::sqrt(1 + slope * slope);
    }
    double sum = 0;
    for (int n = 25; n > 0; n -= 2) {
        sum = 1.0 / n - sum * slope * slope;
    }
    return 4 * sum * slope / radiansPerDegree;
}

} // namespace

double wrappedAngle(double degrees) {
    const double rest = std::fmod(degrees, 360.0); // exact by definition
    const double wrapped = rest < 0 ? rest + 360 : rest;
    return wrapped < 360 ? wrapped : 0;
}

double angleBetween(double a, double b) {
    const double apart = wrappedAngle(a - b);
    return std::min(apart, 360 - apart);
}

Vec2 direction(double degrees) {
    const double rest = std::fmod(degrees, 360.0);
    const double quarters = std::round(rest / 90);
    Vec2 result = smallDirection(rest - 90 * quarters);
    for (int turn = (static_cast<int>(quarters) + 4) % 4; turn > 0; --turn) {
        result = perpendicular(result);
    }
    return result;
}

double angleOf(Vec2 vector) {
    const double x = std::abs(vector.x);
    const double y = std::abs(vector.y);
    if (x == 0 && y == 0) {
        return 0;
    }
    const double inQuadrant = y <= x ? smallAngle(y / x) : 90 - smallAngle(x / y);
    const double inHalf = vector.x < 0 ? 180 - inQuadrant : inQuadrant;
    return wrappedAngle(vector.y < 0 ? -inHalf : inHalf);
}

} // namespace graze::core
