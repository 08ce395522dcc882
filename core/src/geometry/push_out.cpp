#include "geometry/push_out.h"

#include "geometry/minkowski.h"

// To be clear of a convex piece is to be in front of one of its faces. So the search tries each face of a piece that is
// still in the way, finds the shortest move that is in front of all the faces chosen so far, and goes on from the
// shortest such move. The first one that is free is the answer.

namespace graze::core {
namespace {

constexpr int searchBudget = 200; // moves tried

struct Choice {
    Vec2 move;
    Face face;       ///< Only its line counts.
    int parent = -1; ///< The choice that this one adds a face to.
    bool tried = false;
};

bool isShorter(Vec2 a, Vec2 b) {
    const double difference = length(a) - length(b);
    return std::abs(difference) > tieTolerance ? difference < 0 : isPreferredWayOut(unit(a), unit(b));
}

/// The shortest move on `face`'s line that is in front of the faces of `parent` and its ancestors.
std::optional<Vec2> shortestOnLine(const Face& face, std::span<const Choice> choices, int parent) {
    double from = -infinity;
    double to = infinity;
    for (int at = parent; at > 0; at = choices[at].parent) {
        const Face& earlier = choices[at].face;
        const double height = earlier.heightOf(face.pointAt(0));
        const double slope = cross(face.normal, earlier.normal);
        if (slope > 1e-12) {
            from = std::max(from, -height / slope);
        } else if (slope < -1e-12) {
            to = std::min(to, -height / slope);
        } else if (height < -tieTolerance) {
            return std::nullopt;
        }
    }
    return from <= to ? std::optional(face.pointAt(std::clamp(0.0, from, to))) : std::nullopt;
}

std::optional<Convex> deepestPiece(const Convex& mover, const Placed& obstacle) {
    std::optional<Convex> deepest;
    double least = -touchTolerance;
    obstacle.forPieces(mover.bounds(), [&](const Convex& piece) {
        if (const double distance = separation(mover, piece).distance; distance < least) {
            least = distance;
            deepest = piece;
        }
    });
    return deepest;
}

void branch(std::vector<Choice>& choices, int parent, const Convex& mover, const Convex& piece) {
    const auto add = [&](Vec2 normal, double offset) {
        const Face face{normal, offset + mover.radius + piece.radius};
        if (const std::optional<Vec2> move = shortestOnLine(face, choices, parent)) {
            choices.push_back({*move, face, parent});
        }
    };
    const Minkowski sum(mover, piece);
    for (const Face& face : sum.faces()) {
        add(face.normal, face.offset);
    }
    if (sum.radius() > 0) { // A curve has endless faces: take those that look at the start and at the move so far.
        for (const Vec2 from : {Vec2{}, choices[parent].move}) {
            const Vec2 normal = separation(mover.movedBy(from), piece).normal;
            add(normal, faceOf(piece, normal, mover.core.min).offset + faceOf(mover, -normal, mover.core.min).offset);
        }
    }
}

/// The shortest move that is in front of each nearby piece's tangent as seen from the free move `from`.
Vec2 shortestPastTangents(const Convex& mover, const Placed& obstacle, Vec2 from) {
    std::vector<Choice> chain(1);
    obstacle.forPieces(mover.bounds().grown(length(from)), [&](const Convex& piece) {
        const Separation apart = separation(mover.movedBy(from), piece);
        const Face face{apart.normal, dot(apart.normal, from) - apart.distance};
        const int parent = static_cast<int>(chain.size()) - 1;
        const Vec2 move = chain.back().move;
        chain.push_back(
            {face.heightOf(move) >= 0 ? move : shortestOnLine(face, chain, parent).value_or(from), face, parent});
    });
    return chain.back().move;
}

/// The search cuts a curve into a few faces, and so overshoots. This lets a round mover sink back between the corners.
Vec2 tightened(const Convex& mover, const Placed& obstacle, Vec2 move) {
    constexpr int mostRounds = 32;
    for (int round = 0; round < mostRounds; ++round) {
        const Vec2 next = shortestPastTangents(mover, obstacle, move);
        if (length(next) > length(move) - tieTolerance || overlaps(mover.movedBy(next), obstacle)) {
            break;
        }
        move = next;
    }
    return move;
}

int shortestUntried(std::span<const Choice> choices) {
    int best = -1;
    for (int i = 0; i < std::ssize(choices); ++i) {
        if (!choices[i].tried && (best < 0 || isShorter(choices[i].move, choices[best].move))) {
            best = i;
        }
    }
    return best;
}

} // namespace

Vec2 shortestPushOut(const Convex& mover, const Placed& obstacle) {
    std::vector<Choice> choices(1);
    for (int tries = 0, next = 0; tries < searchBudget && next >= 0; ++tries, next = shortestUntried(choices)) {
        choices[next].tried = true;
        const std::optional<Convex> piece = deepestPiece(mover.movedBy(choices[next].move), obstacle);
        if (!piece) {
            return mover.radius > 0 ? tightened(mover, obstacle, choices[next].move) : choices[next].move;
        }
        branch(choices, next, mover, *piece);
    }
    Vec2 best = upward * exitDistance(mover, upward, obstacle);
    for (const Vec2 way : {downward, leftward, rightward}) {
        if (const Vec2 move = way * exitDistance(mover, way, obstacle); isShorter(move, best)) {
            best = move;
        }
    }
    return best;
}

} // namespace graze::core
