#include "formats/import/link.h"
#include "support/levels.h"
#include "support/suite.h"

namespace export_suite {

using namespace graze;
using namespace graze::testing;

namespace {

constexpr const char* everything =
    "{'graze': 1, 'name': 'a <b> & c', 'world': {'bounds': [-5, 0, 99.5, 80], 'edges': {'top': 'open'}, 'seed': "
    "123456789012345678, 'on_death': 'restart'},"
    "'tile_types': {'#': {'name': 'wall', 'friction': 0.5}, 'é': {'polygons': [[[0, 0.1], [1.3, 0.7], [0.3, 1]]], "
    "'solid': false, 'damage': 3}},"
    "'layers': [{'id': 'odd', 'cell': [7.5, 3], 'offset': [1, 2], 'patches': [{'at': [-2, 1], 'rows': ['J.é']}]},"
    "{'id': 'Background', 'cell': [12, 10], 'offset': [0.5, 0], 'tags': ['t'], 'visible': false, 'patches': [{'at': "
    "[-20, -1], 'rows': ['#=é', '^']}]}, {'id': 'none'}],"
    "'objects': [{'id': 'Player', 'shape': 'circle', 'x': 0.1, 'y': 0.3, 'r': 0.7, 'angle': 5, 'opens': ['exit'], "
    "'properties': {'a': [1]}},"
    "{'id': 'exit', 'shape': 'capsule', 'x': 1, 'y': 2, 'w': 3, 'h': 4, 'motion': {'type': 'platformer', 'jumps': [4, "
    "3]}, 'hurtbox': [0, 0, 1, 1], 'health': 5},"
    "{'id': 's', 'shape': 'spike', 'x': 1, 'y': 2, 'base': 3, 'visible': false}, {'id': '1', 'shape': 'point', 'x': 1, "
    "'y': 2, 'color': '#ff0000'},"
    "{'id': 'p\\n', 'shape': 'polygon', 'x': 1, 'y': 2, 'angle': 33, 'points': [[0, 0], [0, 9], [9, 0]], 'one_way': "
    "true, 'tags': ['a']},"
    "{'id': 'l', 'shape': 'polyline', 'x': 1, 'y': 2, 'points': [[0, 0], [9, 0]], 'marker': true, 'motion': {'type': "
    "'path', 'points': [[5, 5]]}}],"
    "'breakpoints': [{'when': 'death'}], 'takes': [{'name': 't', 'inputs': ['5 left']}]}";

} // namespace

class TestExport : public QObject {
    Q_OBJECT

    Levels m_levels;

private slots:
    void aMapComesBackAsTheSameScene() {
        for (const char* text : {everything, "{'graze': 1, 'name': 'empty'}",
                                 "{'graze': 1, 'name': 'n', 'world': {'bounds': [0, 0, 32, 16]}, 'layers': [{'id': "
                                 "'a', 'patches': [{'rows': ['L#']}]}]}",
                                 "{'graze': 1, 'name': 'far', 'layers': [{'id': 'a', 'patches': [{'at': [600000, "
                                 "600000], 'rows': ['#']}]}]}"}) {
            const Scene scene = m_levels.open("in.graze", text).scene;
            for (const char* name : {"out.tmx", "out.tmj"}) {
                QVERIFY(writeLevel({scene, m_levels.path(name)}));
                Opened back = m_levels.load(name);
                QVERIFY2(back.warnings.empty(), back.warnings.empty() ? "" : back.warnings.front().message().c_str());
                detach(back.scene);
                std::ranges::sort(back.scene.tileTypes.edit(), {}, &TileType::glyph);
                QCOMPARE(QString::fromStdString(writeScene(back.scene)), QString::fromStdString(writeScene(scene)));
            }
        }
    }

    void editsMadeInTiledCount() {
        const Scene scene =
            m_levels
                .open("in.graze", "{'graze': 1, 'layers': [{'id': 'a', 'patches': [{'rows': ['J']}]}],"
                                  "'objects': [{'id': 'c', 'shape': 'circle', 'x': 0.1, 'y': 4, 'r': 4}]}")
                .scene;
        QVERIFY(writeLevel({scene, m_levels.path("out.tmx")}));
        QString text = QString::fromStdString(m_levels.content("out.tmx"));
        text.replace("x=\"-3.9\"", "x=\"10\"").replace("\n8\n", "\n2147483656\n");
        text.replace("</map>", "<objectgroup name='Walls'><object id='9' width='1' height='1'/></objectgroup></map>");
        const Opened back = m_levels.open("out.tmx", text.toStdString());
        QCOMPARE(back.box("c"), "10 0 18 8");
        QCOMPARE(back.scene.tileTypes->at(0).polygons, (std::vector<Polygon>{{{0, 0}, {0, 1}, {1, 1}}}));
        QVERIFY2(back.object("object#9").marker, "An export is not guessed at.");
    }

    void aGridHasFixedNumbersAndThenTheRest() {
        const Scene scene = m_levels
                                .open("in.graze", "{'graze': 1, 'layers': [{'id': 'a'}, {'id': 'b', 'patches': [{'at': "
                                                  "[1, 0], 'rows': ['#~x*', 'H.=']}]}]}")
                                .scene;
        VERIFY_SAYS(writeLevel({scene, m_levels.path("out.csv"), "b"}).value().c_str(), "5 platform, 6 ladder");
        QCOMPARE(m_levels.content("out.csv"), "0,1,2,3,4\n0,6,0,5,0\n");
        VERIFY_SAYS(writeLevel({scene, m_levels.path("out.csv"), "c"}).error().cause.c_str(), "a, b");
        QVERIFY(!writeLevel({Scene(), m_levels.path("out.csv"), {}}));
    }
};

GRAZE_SUITE(export, TestExport)

} // namespace export_suite

#include "test_export.moc"
