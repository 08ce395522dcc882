#include "canvas/layers/tile_painter.h"
#include "common/theme.h"
#include "common/waiting.h"
#include "document/tile_edits.h"
#include "driver.h"

#include "support/suite.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QProgressDialog>
#include <QPushButton>
#include <QTest>
#include <QThread>
#include <QTimer>

#include <atomic>

namespace large_suite {

using namespace graze;
using namespace graze::ui;

namespace {

/// Presses Cancel in the progress dialog that shows while `act` runs, and says whether one did.
bool cancelling(const std::function<void()>& act) {
    bool shown = false;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget())) {
            shown = true;
            dialog->findChild<QPushButton*>()->click();
        }
    });
    poll.start(5);
    act();
    return shown;
}

void runUntilStopped(const Progress& progress) {
    while (progress.reach(0.5)) {
        QThread::msleep(1);
    }
}

QImage pictureBy(TilePainter& tiles, const Camera& camera, const Layer& layer) {
    QImage image(400, 300, QImage::Format_RGB32);
    image.fill(Qt::black);
    QPainter painter(&image);
    tiles.paint(painter, camera, layer, TileSet({}, layer.cellSize));
    return image;
}

/// Counts the timers that fire, and the widgets that are painted.
class Activity final : public QObject {
public:
    Activity() { qApp->installEventFilter(this); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        count += event->type() == QEvent::Timer || event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

    int count = 0;
};

bool fallsAsleep() {
    for (int tries = 0; tries < 20; ++tries) {
        const Activity activity;
        QTest::qWait(400);
        if (activity.count == 0) {
            return true;
        }
    }
    return false;
}

QByteArray frameLine(int tick) {
    return R"({"tick": )" + QByteArray::number(tick) + R"(, "bodies": [{"id": "a", "x": 1, "y": 0}]})" + "\n";
}

} // namespace

/// What keeps the window quick with large scenes, and quiet when it has nothing to do.
class LargeTest : public QObject {
    Q_OBJECT

private slots:
    void smallCellsHaveNoSeamsAndFollowEdits_data() {
        QTest::addColumn<double>("zoom");
        for (const double zoom : {0.02, 0.05, 0.07, 0.21, 0.25, 0.37, 0.93}) {
            QTest::addRow("%g", zoom) << zoom;
        }
    }

    void smallCellsHaveNoSeamsAndFollowEdits() {
        QFETCH(double, zoom);
        const Camera camera{{3.3, -7.1}, zoom, {400, 300}};
        Layer layer;
        layer.cells.fill(layer.cellsIn(camera.visible(40)), '#');
        TilePainter kept;
        QImage wall(400, 300, QImage::Format_RGB32);
        wall.fill(Theme::current().solid);
        QCOMPARE(pictureBy(kept, camera, layer), wall);

        layer.cells.fill(layer.cellsIn({camera.toWorld({100, 100}), camera.toWorld({220, 200})}), emptyGlyph);
        layer.cells.fill(layer.cellsIn({camera.toWorld({300, 20}), camera.toWorld({350, 60})}), 'I');
        const QImage edited = pictureBy(kept, camera, layer);
        QCOMPARE(edited.pixel(102, 102), qRgb(0, 0, 0));
        QCOMPARE(edited.pixel(82, 82), wall.pixel(0, 0));
        QVERIFY(edited.pixel(325, 40) != wall.pixel(0, 0));
        TilePainter fresh;
        QCOMPARE(edited, pictureBy(fresh, camera, layer));
    }

    void aFillGoesRoundWallsAndCanBeStopped() {
        TileGrid cells;
        cells.fill({{-40, 3}, {38, 3}}, '#');
        const CellRange limit{{-40, -20}, {39, 19}};
        const TileGrid filled = floodFilled(cells, {0, 0}, '~', limit, {}).value();
        QCOMPARE(filled.filled(), 80U * 40U);
        QCOMPARE(filled.at({0, 3}), U'#');
        QCOMPARE(floodFilled(filled, {0, 0}, emptyGlyph, CellRange::all(), {}).value(), cells);
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(!floodFilled(cells, {0, 0}, '~', limit, {stop.get_token(), {}}));
    }

    void cancelDoesNotWaitForWorkThatCannotStop() {
        const auto mayEnd = std::make_shared<std::atomic<bool>>(false);
        Driver user;
        user.newScene();
        const std::string before = user.text();
        QVERIFY(cancelling([&] {
            user.workbench().editor.editOnWorker("Rename", [mayEnd](Draft& draft) {
                mayEnd->wait(false);
                draft.scene.name = "late";
            });
        }));
        *mayEnd = true;
        mayEnd->notify_all();
        QTest::qWait(50);
        QCOMPARE(user.text(), before);
        QCOMPARE(user.document().history().count(), 0);
    }

    void aWriteThatWasCancelledTooLateCounts() {
        for (const bool gotThrough : {false, true}) {
            std::optional<Result<void>> written;
            QVERIFY(cancelling([&] {
                written = waitForWriting("Saving", [gotThrough](const Progress& progress) {
                    runUntilStopped(progress);
                    return gotThrough ? Result<void>() : failure({}, "stopped.");
                });
            }));
            QCOMPARE(written.has_value(), gotThrough);
        }
    }

    void aCrowdIsEditedAtOnce() {
        Driver user;
        Scene scene;
        for (int i = 0; i < 2500; ++i) {
            Object object = Object::of(i % 2 == 0 ? ShapeKind::Rect : ShapeKind::Circle);
            object.id = std::to_string(i);
            object.shape.at = {100.0 * i, 0};
            if (i % 2 == 0) {
                object.shape.size = {8, 8};
            } else {
                object.shape.radius = 4;
            }
            scene.objects.append(object);
        }
        user.workbench().files.start(scene);
        user.actions().edit.selectAll.trigger();
        QCoreApplication::processEvents();
        QCOMPARE(user.widget<QLineEdit>("shape.x/1").placeholderText(), "mixed");
        user.enter("shape.x/1", "7");
        QCOMPARE(user.object("2499").shape.at, (Vec2{249'900, 7}));
    }

    void anIdleWindowSleeps() {
        Driver user;
        user.openScene(
            R"("objects": [{"id": "a", "shape": "circle", "x": 0, "y": 0, "r": 4, "motion": {"type": "bounce"}}])");
        QVERIFY(fallsAsleep());
        user.key(Qt::Key_F5);
        QTRY_VERIFY(user.frame().tick > 3);
        user.key(Qt::Key_F5);
        QVERIFY(fallsAsleep());
    }

    void aFollowedTraceWaitsSleepsAndWakes() {
        Driver user;
        const QByteArray header =
            R"({"graze_trace": 1, "scene": {"graze": 1, "objects": [{"id": "a", "shape": "circle", "x": 0, "y": 0, "r": 4}]}})"
            "\n";
        user.window().traces().open(user.path("game.grazetrace"), true);
        QCOMPARE(user.widget<QLabel>("mode").text(), "Waiting");
        QFile file(user.write("game.grazetrace", header + frameLine(0) + frameLine(1)));
        QTRY_COMPARE(user.workbench().debugger.lastTick(), 1);
        user.workbench().debugger.pause();
        QVERIFY(fallsAsleep());
        QVERIFY(file.open(QIODevice::Append) && file.write(frameLine(2)) > 0 && file.flush());
        QTRY_COMPARE(user.workbench().debugger.lastTick(), 2);
    }

    void aPictureOfTheCanvasHasNoBanner() {
        Driver user;
        user.openScene(R"("objects": [])");
        user.actions().view.grid.trigger(); // It would shift with the layout.
        const QImage plain = user.picture();
        user.key(Qt::Key_F10);
        const QRect corner(0, 0, 300, 50);
        QVERIFY(user.picture().copy(corner) != plain.copy(corner));
        QCOMPARE(user.workbench().canvas.picture().copy(corner), plain.copy(corner));
    }
};

GRAZE_SUITE(large, LargeTest)

} // namespace large_suite

#include "large_test.moc"
