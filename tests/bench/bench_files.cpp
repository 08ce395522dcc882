#include "bench/timing.h"
#include "formats/formats.h"
#include "formats/import/importer.h"
#include "model/random.h"
#include "support/pngs.h"
#include "support/scenes.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

// Reading and writing a scene, and one ten times as large. The counters are median ms, and the most MB that were
// asked for at once.

namespace {

using namespace graze;
using namespace graze::testing;

struct Heap {
    std::size_t used = 0; ///< bytes
    std::size_t peak = 0;
};
Heap heap;

constexpr std::size_t header = alignof(std::max_align_t); ///< Before each block, for its size.

template <class Work>
double megabytesOf(const Work& work) {
    const std::size_t before = heap.peak = heap.used;
    work();
    return static_cast<double>(heap.peak - before) / 1e6;
}

Scene objects(int tenths) {
    return crowd(10'000 * tenths);
}

/// 4096 × 4100 cells in all, with none empty.
Scene cells(int tenths) {
    Scene scene = sceneOf({}, ".");
    Random random(1);
    std::u32string row(4096, '#');
    for (int index = 0; index < 410 * tenths; ++index) {
        std::ranges::generate(row, [&] { return U"####~=JL"[random.below(8)]; });
        scene.layers[0].cells.overlayRow({0, index}, row);
    }
    return scene;
}

/// Left to itself, the allocator keeps the small scene's pages from call to call, and gives back the large one's.
/// With this both get theirs from the system, as a program that has just started does.
std::function<void()> withFreshPages(const std::function<void()>& work) {
    return [&work] {
        work();
#ifdef __GLIBC__
        malloc_trim(0);
#endif
    };
}

void compare(benchmark::State& timer, const std::function<void()>& small, const std::function<void()>& large,
             int calls = 40) {
    for ([[maybe_unused]] auto round : timer) {
        const std::vector<double> seconds = race({withFreshPages(small), withFreshPages(large)}, calls);
        timer.counters["small"] = 1000 * seconds[0];
        timer.counters["large"] = 1000 * seconds[1];
        timer.counters["small_MB"] = megabytesOf(small);
        timer.counters["large_MB"] = megabytesOf(large);
    }
}

void load(benchmark::State& timer, Scene (*sceneOf)(int)) {
    const auto reader = [&](int tenths) {
        return [text = writeScene(sceneOf(tenths))] { benchmark::DoNotOptimize(readScene(text).value().scene); };
    };
    compare(timer, reader(1), reader(10));
}

void save(benchmark::State& timer, Scene (*sceneOf)(int)) {
    const auto writer = [&](int tenths) {
        return [scene = sceneOf(tenths)] { benchmark::DoNotOptimize(writeScene(scene)); };
    };
    compare(timer, writer(1), writer(10));
}

/// 1,000 × 1,000 cells in all, of 16 tiles.
std::string godotCells(int tenths) {
    std::string text = "[gd_scene format=3]\n[sub_resource type=\"TileSetAtlasSource\" id=\"a\"]\n";
    for (int tile = 0; tile < 16; ++tile) {
        text += fmt::format(
            "{0}:0/0 = 0\n{0}:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, {1}, 8, -8, 8, 8, -8, 8)\n",
            tile, tile - 8);
    }
    text +=
        "[sub_resource type=\"TileSet\" id=\"t\"]\nphysics_layer_0/collision_layer = 1\nsources/0 = "
        "SubResource(\"a\")\n"
        "[node name=\"Map\" type=\"TileMap\"]\ntile_set = SubResource(\"t\")\nlayer_0/tile_data = PackedInt32Array(";
    Random random(1);
    for (int cell = 0; cell < 100'000 * tenths; ++cell) {
        text += fmt::format("{}, {}, 0, ", cell / 1000 << 16 | cell % 1000, random.below(16) << 16);
    }
    return text + ")\n";
}

/// 100,000 nodes in all: instances of a body with a shape.
std::string godotNodes(int tenths) {
    std::string text = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://crate.tscn\" "
                       "id=\"c\"]\n[node name=\"Level\" type=\"Node2D\"]\n";
    for (int crate = 0; crate < 5000 * tenths; ++crate) {
        text += fmt::format(
            "[node name=\"Crate{}\" parent=\".\" instance=ExtResource(\"c\")]\nposition = Vector2({}, {})\n", crate,
            crate % 250 * 32, crate / 250 * 32);
    }
    return text;
}

void importScene(benchmark::State& timer, std::string (*textOf)(int)) {
    MemoryFiles files;
    files.put("crate.tscn",
              "[gd_scene format=3]\n[sub_resource type=\"RectangleShape2D\" id=\"r\"]\n[node name=\"Crate\" "
              "type=\"StaticBody2D\"]\n"
              "[node name=\"Shape\" type=\"CollisionShape2D\" parent=\".\"]\nshape = SubResource(\"r\")\n");
    const auto reader = [&](int tenths) {
        return [&files, text = textOf(tenths)] {
            benchmark::DoNotOptimize(importLevel(text, "level.tscn", {}, {}, files).value().scene);
        };
    };
    compare(timer, reader(1), reader(10));
}

/// Rings and blobs of about 100 px, so that ten times the area has ten times the outline.
std::string blobs(int side) {
    return pngOf(side, side, [](int x, int y) {
        const double height = std::sin(x / 23.0) * std::sin(y / 19.0) + 0.3 * std::sin((x + y) / 7.0);
        return height > 0.2 && height < 1.1;
    });
}

std::function<void()> outlining(int side) {
    return [bytes = blobs(side)] { benchmark::DoNotOptimize(importLevel(bytes, "a.png", {}).value().scene); };
}

void outline(benchmark::State& timer, int side) {
    compare(timer, outlining(static_cast<int>(side / std::sqrt(10))), outlining(side), 10);
}

/// Caves with slopes, 1,000 × 1,000 cells in all.
Scene caves(int tenths) {
    Scene scene = sceneOf({}, ".");
    const auto isRock = [](int x, int y) {
        return std::sin(x / 5.0) * std::sin(y / 3.0) + 0.3 * std::sin((x + y) / 2.0) < 0.2;
    };
    for (int index = 0; index < 100'000 * tenths; ++index) {
        const Cell cell{index % 1000, index / 1000};
        if (isRock(cell.column, cell.row)) {
            const bool isCorner = !isRock(cell.column, cell.row - 1) && !isRock(cell.column - 1, cell.row);
            scene.layers[0].cells.set(cell, isCorner ? 'J' : '#');
        }
    }
    return scene;
}

void exportScene(benchmark::State& timer, Scene (*sceneOf)(int)) {
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("graze-bench-{}.json", getpid());
    const auto writer = [&](int tenths) {
        return [&path, scene = sceneOf(tenths)] {
            benchmark::DoNotOptimize(writerFor(path, &Format::isExported)->write({scene, path}, {}).value());
        };
    };
    compare(timer, writer(1), writer(10), 10);
    std::filesystem::remove(path);
}

} // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    auto* block = static_cast<std::size_t*>(std::malloc(size + header));
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    *block = size;
    heap.used += size;
    heap.peak = std::max(heap.peak, heap.used);
    return block + header / sizeof(std::size_t);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    if (memory != nullptr) {
        std::size_t* block = static_cast<std::size_t*>(memory) - header / sizeof(std::size_t);
        heap.used -= *block;
        std::free(block);
    }
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}

BENCHMARK_CAPTURE(load, objects, objects)->Iterations(1);
BENCHMARK_CAPTURE(load, cells, cells)->Iterations(1);
BENCHMARK_CAPTURE(importScene, nodes, godotNodes)->Iterations(1);
BENCHMARK_CAPTURE(importScene, tiles, godotCells)->Iterations(1);
BENCHMARK_CAPTURE(outline, picture, 4096)->Iterations(1);
BENCHMARK_CAPTURE(outline, sprite, 512)->Iterations(1);
BENCHMARK_CAPTURE(exportScene, caves, caves)->Iterations(1);
BENCHMARK_CAPTURE(save, objects, objects)->Iterations(1);
BENCHMARK_CAPTURE(save, cells, cells)->Iterations(1);
