#include "bench/timing.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "sim/step.h"
#include "support/scenes.h"

#include <benchmark/benchmark.h>

// A platformer's tick in the same room of a small level and of a large one. The counters are median µs.

namespace {

using namespace graze;
using namespace graze::testing;

constexpr int roomSide = 8; // cells

/// Rooms with a post in the middle of each of the first `posts` × `posts`. The player's has a hill and a lift, and
/// lies amid the posts.
Scene dungeon(int side, int posts) {
    const int home = posts / 2 * roomSide;
    const double corner = 16.0 * home;
    Scene scene = sceneOf({player(corner + 20, corner + 20, Platformer{}),
                           rect("lift", corner + 88, corner + 124, 32, 4).moving(Path{{{0, -48}}}).oneWay()},
                          ".");
    TileGrid& cells = scene.layers[0].cells;
    for (int line = 0; line < side; line += roomSide) {
        cells.fill({{line, 0}, {line, side - 1}}, '#');
        cells.fill({{0, line}, {side - 1, line}}, '#');
    }
    cells.set({home + 2, home + 7}, 'J');
    cells.set({home + 3, home + 7}, 'L');
    for (int post = 0; post < posts * posts; ++post) {
        const int row = post / posts;
        scene.objects.append(
            circle(std::to_string(post), 16 * roomSide * (post % posts + 0.5), 16 * roomSide * (row + 0.5), 6));
    }
    return scene;
}

/// Round the room, pressing on its walls, with a jump in each round.
class Rounds {
public:
    static constexpr Tick ticks = 200; ///< Of a round.

    explicit Rounds(Scene scene) : m_level(std::move(scene)), m_state(startState(m_level)) {}

    void play() {
        constexpr std::array keys{Key::Up, Key::Right, Key::Down, Key::Left};
        for (Tick tick = 0; tick < ticks; ++tick) {
            Input input;
            input.hold(keys[tick / 50]);
            input.hold(keys[(tick / 50 + 1) % 4]);
            input.hold(Key::Jump, tick < 20);
            step(m_level, m_state, input, m_scratch, nullptr);
        }
    }

private:
    Level m_level;
    State m_state;
    Scratch m_scratch;
};

void platformer(benchmark::State& timer, int side, int posts) {
    Rounds small(dungeon(64, 8));
    Rounds large(dungeon(side, posts));
    for ([[maybe_unused]] auto round : timer) {
        const std::vector<double> seconds = race({[&] { small.play(); }, [&] { large.play(); }}, 500);
        timer.counters["small"] = 1e6 * seconds[0] / Rounds::ticks;
        timer.counters["large"] = 1e6 * seconds[1] / Rounds::ticks;
    }
}

} // namespace

BENCHMARK_CAPTURE(platformer, cells, 4096, 8)->Iterations(1);
BENCHMARK_CAPTURE(platformer, objects, 317 * roomSide, 317)->Iterations(1); // 100,489 of them
