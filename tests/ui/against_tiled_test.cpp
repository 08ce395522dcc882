#include "canvas/layers/art.h"
#include "formats/import/link.h"
#include "support/levels.h"
#include "support/suite.h"

#include <QPainter>
#include <QProcess>
#include <QStandardPaths>

namespace against_tiled_suite {

using namespace graze;
using namespace graze::ui;
using namespace graze::testing;

namespace {

constexpr const char* drawnScene = "{'graze': 1, 'name': 'n', 'world': {'bounds': [0, 0, 96, 64]}, 'tile_types': {'m': "
                                   "{'polygons': [[[0, 0.5], [1, 0.25], [1, 1], [0, 1]]]}},"
                                   "'layers': [{'id': 'a', 'patches': [{'at': [0, 1], 'rows': ['J#L.^', '7F.m#=']}]}, "
                                   "{'id': 'b', 'cell': [32, 8], 'patches': [{'at': [1, 7], 'rows': ['#J']}]}],"
                                   "'objects': [{'id': 'p', 'shape': 'capsule', 'x': 1, 'y': 2, 'w': 6, 'h': 9, "
                                   "'motion': {'type': 'walk'}, 'visible': false},"
                                   "{'id': 'c', 'shape': 'circle', 'x': 30.1, 'y': 5, 'r': 3.3, 'visible': false}, "
                                   "{'id': 's', 'shape': 'spike', 'x': 9, 'y': 9, 'visible': false}]}";

/// Where the cells and the still objects of a scene are.
QImage collisionOf(const Scene& scene, QSize size) {
    QImage image(size, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    const auto fill = [&](const Outline& outline, Vec2 at) {
        QPolygonF polygon;
        for (const Vec2 point : outline.points) {
            polygon << toQt(at + point);
        }
        painter.drawPolygon(polygon);
    };
    const Level level(scene);
    level.forStill(Box::at({}).grown(1e4), [&](const Obstacle& obstacle) {
        const Thing& thing = obstacle.thing;
        if (thing.isCell()) {
            for (const Outline& outline : level.tilesOf(thing.index)[thing.glyph].outlines) {
                fill(outline, obstacle.shape.at);
            }
        } else if (!thing.isEdge() && scene.objects[thing.index].visible) {
            fill(outlineOf(scene.objects[thing.index].shape), obstacle.shape.at);
        }
    });
    return image;
}

/// How many pixels are drawn in `a` with none drawn at or beside that place in `b`. Edges may differ by one.
int strays(const QImage& a, const QImage& b) {
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            bool isMatched = qAlpha(a.pixel(x, y)) < 128;
            for (int near = 0; near < 9 && !isMatched; ++near) {
                const QPoint at(x + near % 3 - 1, y + near / 3 - 1);
                isMatched = b.valid(at) && qAlpha(b.pixel(at)) >= 128;
            }
            count += isMatched ? 0 : 1;
        }
    }
    return count;
}

} // namespace

/// Tiled's own programs as the judge of where things are.
class AgainstTiledTest : public QObject {
    Q_OBJECT

    Levels m_levels;

    QString file(const char* name) const { return QString::fromStdU16String(m_levels.path(name).u16string()); }

    [[nodiscard]] bool run(const QString& program, const QStringList& arguments) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        environment.insert("XDG_CONFIG_HOME", file("config"));
        environment.insert("XDG_DATA_HOME", file("data"));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(program, arguments);
        return process.waitForFinished() && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    }

    void compareWithTiled(const char* map, const std::function<QImage(QSize)>& draw) const {
        QVERIFY(run("tmxrasterizer", {"--no-smoothing", file(map), file("drawn.png")}));
        const QImage tiled = QImage(file("drawn.png")).convertToFormat(QImage::Format_ARGB32);
        const QImage graze = draw(tiled.size());
        QVERIFY(strays(tiled, {}) > 500);
        QCOMPARE(strays(tiled, graze), 0);
        QCOMPARE(strays(graze, tiled), 0);
    }

private slots:
    void initTestCase() {
        if (QStandardPaths::findExecutable("tiled").isEmpty() ||
            QStandardPaths::findExecutable("tmxrasterizer").isEmpty()) {
            QSKIP("Tiled is missing.");
        }
    }

    void anExportIsDrawnWhereGrazeHasItAndSurvivesBeingSaved() {
        const Scene scene = m_levels.open("in.graze", drawnScene).scene;
        for (const auto& [name, resaved] : {std::pair("out.tmx", "again.tmj"), {"out.tmj", "again.tmx"}}) {
            QVERIFY(writeLevel({scene, m_levels.path(name)}));
            compareWithTiled(name, [&](QSize size) { return collisionOf(scene, size); });
            QVERIFY(run("tiled", {"--export-map", file(name), file(resaved)}));
            Scene back = m_levels.load(resaved).scene;
            detach(back);
            QCOMPARE(QString::fromStdString(writeScene(back)), QString::fromStdString(writeScene(scene)));
        }
    }

    void anEndlessExportSurvivesBeingSaved() {
        const Scene scene = m_levels
                                .open("in.graze", "{'graze': 1, 'name': 'n', 'layers': [{'id': 'a', 'patches': [{'at': "
                                                  "[-20, -1], 'rows': ['#J', '=']}]}]}")
                                .scene;
        for (const char* name : {"out.tmx", "out.tmj"}) {
            QVERIFY(writeLevel({scene, m_levels.path(name)}) &&
                    run("tiled", {"--export-map", file(name), file("again.tmx")}));
            Scene back = m_levels.load("again.tmx").scene;
            detach(back);
            QVERIFY(back == scene);
        }
    }

    void flippedTilesAndTheirArtLieWhereTiledDrawsThem() {
        QImage tile(24, 32, QImage::Format_ARGB32);
        tile.fill(Qt::transparent);
        QPainter(&tile).fillRect(2, 3, 14, 5, Qt::black);
        tile.save(file("tile.png"));
        std::vector<std::uint32_t> gids(std::size_t{24} * 24);
        std::string objects;
        for (std::uint32_t flips = 0; flips < 8; ++flips) {
            gids[24 * (3 + flips / 4 * 4) + 1 + flips % 4 * 4] = flips << 29U | 1U;
            objects += fmt::format("<object gid='{}' x='{}' y='{}' width='36' height='64' rotation='{}'/>",
                                   (flips & 6U) << 29U | 1U, 70 + flips % 4 * 80, 220 + flips / 4 * 90, flips % 2 * 35);
        }
        const Opened map = m_levels.open(
            "flips.tmx",
            fmt::format(
                "<map orientation='orthogonal' width='24' height='24' tilewidth='16' tileheight='16'>"
                "<tileset firstgid='1' name='t' tilewidth='24' tileheight='32' objectalignment='center'><tileoffset "
                "x='3' y='-5'/><image source='tile.png' width='24' height='32'/>"
                "<tile id='0'><objectgroup><object x='2' y='3' width='14' height='5'/></objectgroup></tile></tileset>"
                "<layer name='a' width='24' height='24'><data encoding='csv'>{}</data></layer>{}</map>",
                fmt::join(gids, ","), objectLayer("b", objects)));
        compareWithTiled("flips.tmx", [&](QSize size) { return collisionOf(map.scene, size); });
        compareWithTiled("flips.tmx", [&](QSize size) {
            QImage image(size, QImage::Format_ARGB32);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            const Vec2 screen = toVec(QPointF(size.width(), size.height()));
            Art({map.report, &map.report->map}).paint(painter, {screen / 2, 1, screen});
            return image;
        });
    }
};

GRAZE_SUITE(against_tiled, AgainstTiledTest)

} // namespace against_tiled_suite

#include "against_tiled_test.moc"
