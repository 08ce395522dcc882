// What the real window's canvas costs at 1600 × 900. Each time is the median of many rounds, in CPU time of the
// window's thread; the counter "longest" is the worst round, in ms.

#include "canvas/painting/looks.h"
#include "replay/run.h"
#include "support/scenes.h"
#include "ui/driver.h"

#include <benchmark/benchmark.h>

#include <QApplication>
#include <QDockWidget>
#include <QGraphicsItem>
#include <QTest>

#include <ctime>

namespace {

using namespace graze;
using namespace graze::testing;
using namespace graze::ui;

constexpr QSize viewSize(1600, 900);
constexpr int bodyCount = 10'000;
constexpr int warmUp = 30; // ticks for a crowd to leave its rows
constexpr int frames = 41;
constexpr Cell largeLevel{4096, 4096};
constexpr Cell smallLevel{102, 59}; // Just fills the view at 100%.

double threadSeconds() {
#ifdef CLOCK_THREAD_CPUTIME_ID
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
#else
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

/// Times `round(index)`, each after an untimed `prepare()`.
void measure(
    benchmark::State& timer, int rounds, const std::function<void(int)>& round,
    const std::function<void()>& prepare = [] {}) {
    for ([[maybe_unused]] auto once : timer) {
        std::vector<double> times;
        for (int index = 0; index < rounds; ++index) {
            prepare();
            const double start = threadSeconds();
            round(index);
            times.push_back(threadSeconds() - start);
        }
        std::ranges::sort(times);
        timer.SetIterationTime(times[times.size() / 2]);
        timer.counters["longest"] = 1000 * times.back();
    }
}

Canvas& show(Driver& user, const Scene& scene) {
    Canvas& canvas = user.workbench().canvas;
    user.newScene();
    canvas.setFixedSize(viewSize + (canvas.size() - canvas.viewport()->size())); // The scroll bars are extra.
    user.window().resize(viewSize + QSize(600, 400));
    QTest::qWait(50);
    user.workbench().files.start(scene);
    return canvas;
}

/// Every cell is filled: patches of 5 × 3 cells of wall, water, ice and spikes, with a slope on half of the walls.
Scene filledLevel(Cell size) {
    constexpr std::u32string_view patches = U"###~~*x~";
    Scene scene = sceneOf({walker(18, 18)}, ".");
    std::u32string glyphs(size.column, emptyGlyph);
    for (int row = 0; row < size.row; ++row) {
        for (int column = 0; column < size.column; ++column) {
            const std::uint32_t draw = (column / 5 * 7919U + row / 3 * 104'729U + 3) * 2'654'435'761U >> 16U;
            const Glyph glyph = patches[draw % patches.size()];
            glyphs[column] = glyph == '#' && (draw & 8U) != 0 && column % 5 == 0 && row % 3 == 0 ? U'J' : glyph;
        }
        scene.layers[0].cells.overlayRow({0, row}, glyphs);
    }
    return scene;
}

const Scene& theLargeLevel() {
    static const Scene scene = filledLevel(largeLevel);
    return scene;
}

/// The whole crowd is in view, in a new tick each frame, with all nine overlays.
void crowdOnCanvas(benchmark::State& timer) {
    Driver user;
    Canvas& canvas = show(user, crowd(bodyCount));
    user.workbench().runMode.overlays() = {.closestPoint = true, .velocity = true, .testedCells = true};
    Debugger& debugger = user.workbench().debugger;
    while (debugger.tick() < warmUp) {
        debugger.step();
    }
    for (QDockWidget* dock : user.window().findChildren<QDockWidget*>()) {
        dock->hide(); // Or it would be painted along with the canvas.
    }
    QCoreApplication::processEvents();
    canvas.fit();
    measure(
        timer, frames, [&](int) { canvas.viewport()->repaint(); }, [&] { debugger.step(); });
}

/// The same bodies in the same look, with no overlays. The index is off, which is faster for items that move.
void crowdAsItems(benchmark::State& timer) {
    const auto level = std::make_shared<Level>(crowd(bodyCount));
    QGraphicsScene scene;
    scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    std::vector<QGraphicsItem*> items;
    for (const Body& body : level->bodies()) {
        const Look look = lookOf(*body.source, false);
        const QRectF box(toQt(body.box.min), toQt(body.box.max));
        const QPen pen(look.edge, 0);
        items.push_back(body.source->shape.kind == ShapeKind::Rect
                            ? static_cast<QGraphicsItem*>(scene.addRect(box, pen, look.fill))
                            : scene.addEllipse(box, pen, look.fill));
    }
    const core::Box extent = level->scene().extent();
    scene.setSceneRect({toQt(extent.min), toQt(extent.max)});
    QGraphicsView view(&scene);
    view.setFrameShape(QFrame::NoFrame);
    view.setRenderHint(QPainter::Antialiasing);
    view.setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    view.setFixedSize(viewSize);
    view.show();
    QTest::qWait(50);
    view.fitInView(scene.sceneRect(), Qt::KeepAspectRatio);

    InputTrack inputs;
    inputs.resize(warmUp + frames);
    Run run(level, inputs);
    Frame frame = run.frame(warmUp);
    const auto draw = [&](int) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i]->setPos(toQt(frame.bodies[i].at));
        }
        view.viewport()->repaint();
    };
    measure(timer, frames, draw, [&] { frame = run.frame(frame.tick + 1); });
}

/// Each frame has another zoom and place, so no picture of the view can be used again.
void timeLevelFrames(benchmark::State& timer, const Scene& scene, double zoom, double pan) {
    Driver user;
    Canvas& canvas = show(user, scene);
    const Vec2 centre = scene.extent().centre();
    measure(timer, frames, [&](int index) {
        canvas.lookAt(centre + Vec2{1, 0.5} * ((index - frames / 2.0) * pan / zoom), zoom * (1 + 0.001 * index));
        canvas.viewport()->repaint();
    });
}

void frameOfSmallLevel(benchmark::State& timer) {
    timeLevelFrames(timer, filledLevel(smallLevel), 1, 0.7);
}

void frameOfLargeLevel(benchmark::State& timer) {
    constexpr double pan = 20; // screen px a frame
    timeLevelFrames(timer, theLargeLevel(), static_cast<double>(timer.range()) / 1000, pan);
}

/// A press, ten moves, a release and Ctrl+Z, with the window redrawn after each, and then a rest in which the lint
/// starts. The scene has unsaved work, so a copy against a crash is made every few seconds.
void timeStrokes(benchmark::State& timer, const Scene& scene, double zoom) {
    constexpr int strokes = 21;
    constexpr int moves = 10;
    constexpr int rest = 200; // ms
    Driver user;
    Canvas& canvas = show(user, scene);
    const Vec2 centre = scene.extent().centre();
    canvas.lookAt(centre, zoom);
    user.workbench().tools.chooseGlyph('I');
    user.click(centre);
    measure(timer, strokes, [&](int index) {
        const auto placeOf = [&](int move) {
            return centre + Vec2{30.0 * move - 150, 10.0 * (index + move) - 150} / zoom;
        };
        user.press(placeOf(0));
        for (int move = 1; move <= moves; ++move) {
            QCoreApplication::processEvents();
            user.move(placeOf(move));
        }
        QCoreApplication::processEvents();
        user.release(placeOf(moves));
        QCoreApplication::processEvents();
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QTest::qWait(rest);
    });
    if (user.document().history().index() != 1 || user.document().history().count() != 2) {
        timer.SkipWithError("the strokes were not painted and undone");
    }
}

void strokeInSmallLevel(benchmark::State& timer) {
    timeStrokes(timer, filledLevel(smallLevel), 1);
}

void strokeInLargeLevel(benchmark::State& timer) {
    timeStrokes(timer, theLargeLevel(), static_cast<double>(timer.range()) / 1000);
}

void once(benchmark::internal::Benchmark* own) {
    own->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

/// In thousandths, with those at which the way of drawing changes and the most cells are in view.
void everyZoom(benchmark::internal::Benchmark* own) {
    for (const int zoom :
         {1, 4, 8, 13, 16, 24, 32, 45, 63, 90, 125, 180, 240, 250, 330, 500, 750, 950, 1000, 2000, 8000, 100'000}) {
        own->Arg(zoom);
    }
}

BENCHMARK(crowdOnCanvas)->Apply(once);
BENCHMARK(crowdAsItems)->Apply(once);
BENCHMARK(frameOfSmallLevel)->Apply(once);
BENCHMARK(frameOfLargeLevel)->ArgName("zoom")->Apply(everyZoom)->Apply(once);
BENCHMARK(strokeInSmallLevel)->Apply(once);
BENCHMARK(strokeInLargeLevel)->ArgName("zoom")->Arg(13)->Arg(63)->Arg(250)->Arg(1000)->Apply(once);

} // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
