#pragma once

#include "replay/run.h"

// Other ways that a run went or could go, to lay over the one on show.

namespace graze::core {

/// Where one body was in the ticks of a run. A long one keeps only every second tick, or fourth, so it stays small.
class Way {
public:
    struct Point {
        Tick tick = 0;
        Vec2 at;
        bool jumped = false; ///< It did not travel here from the point before.
    };

    Way(const Frame& frame, int object);

    [[nodiscard]] int object() const { return m_object; }

    /// At the origin.
    [[nodiscard]] const Shape& shape() const { return m_shape; }

    /// Those from `first` to `last`.
    [[nodiscard]] std::span<const Point> points(Tick first, Tick last) const;

    /// The last one up to `tick`; null before the way begins, or past its end.
    [[nodiscard]] const Point* pointAt(Tick tick) const;

    void add(const Frame& frame);

private:
    void thin();

    int m_object;
    Shape m_shape;
    std::vector<Point> m_points;
    Tick m_stride = 1;
    bool m_jumped = false;
};

struct Ghost {
    /// Where it first goes another way.
    struct Parting {
        Tick tick = 0;
        std::string id; ///< Of the body.
        Vec2 at;        ///< Its middle.
    };

    std::optional<Method> method; ///< None for the run as it was before an edit.
    std::vector<Way> ways;
    std::optional<Parting> parting;
    std::vector<Way> newWays = {}; ///< For the run before an edit: those that the same bodies take now.
};

/// The `old` run as a ghost, with the first tick in which a player or bouncer, a contact or an event differs from
/// `now`. It has the ways of the first players and of the body that differs. Bodies are matched by id.
[[nodiscard]] Ghost ghostOf(Recording& old, Recording& now, const Progress& progress = {});

/// The way of `object` under each method, with the inputs of `run`. A method parts from the rest when it is over half a
/// pixel from most of those that have kept together so far; on a tie, from the earlier in the list of methods.
[[nodiscard]] std::vector<Ghost> compareMethods(const Run& run, int object, const Progress& progress = {});

} // namespace graze::core
