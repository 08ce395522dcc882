#include "sim/step.h"
#include "support/scenes.h"

#include <benchmark/benchmark.h>

namespace {

using namespace graze;
using namespace graze::testing;

/// Rooms of 8 × 8 cells, `side` cells in all each way, with a post in each and a player in the first.
Scene dungeon(int side, const Motion& motion) {
    Scene scene = sceneOf({player(20, 20, motion)}, ".");
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            if (row % 8 == 0 || column % 8 == 0) {
                scene.layers[0].cells.set({column, row}, '#');
            } else if (row % 8 == 4 && column % 8 == 4) {
                scene.objects.append(circle(std::to_string(scene.objects.size()), 16 * column, 16 * row, 6));
            }
        }
    }
    return scene;
}

/// The same, with a hill and a lift in the first room.
Scene platformDungeon(int side) {
    Scene scene = dungeon(side, Platformer{});
    scene.layers[0].cells.set({2, 7}, 'J');
    scene.layers[0].cells.set({3, 7}, 'L');
    scene.objects.append(rect("lift", 88, 124, 32, 4).moving(Path{{{0, -48}}}).oneWay());
    return scene;
}

/// Round the room, pressing on its walls, with a jump in each round.
Input roundTheRoom(Tick tick) {
    constexpr std::array keys{Key::Up, Key::Right, Key::Down, Key::Left};
    Input input;
    input.hold(keys[tick / 50 % 4]);
    input.hold(keys[(tick / 50 + 1) % 4]);
    if (tick % 200 < 20) {
        input.hold(Key::Jump);
    }
    return input;
}

void timeTicks(benchmark::State& timer, Scene scene) {
    constexpr Tick warmUp = 30; // ticks for a crowd to leave its rows
    const Level level(std::move(scene));
    State state = startState(level);
    Scratch scratch;
    while (state.tick < warmUp) {
        step(level, state, roundTheRoom(state.tick), scratch, nullptr);
    }
    for ([[maybe_unused]] auto round : timer) {
        step(level, state, roundTheRoom(state.tick), scratch, nullptr);
    }
}

void bouncers(benchmark::State& timer) {
    timeTicks(timer, crowd(static_cast<int>(timer.range())));
}

void walkerAmongCells(benchmark::State& timer) {
    timeTicks(timer, dungeon(static_cast<int>(timer.range()), Walk{}));
}

void platformerAmongCells(benchmark::State& timer) {
    timeTicks(timer, platformDungeon(static_cast<int>(timer.range())));
}

} // namespace

BENCHMARK(bouncers)->Arg(1'000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(walkerAmongCells)->ArgName("side")->Arg(16)->Arg(4096);
BENCHMARK(platformerAmongCells)->ArgName("side")->Arg(16)->Arg(4096);
