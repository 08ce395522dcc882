#include "formats/format_texts.h"
#include "formats/import/input_file.h"
#include "formats/trace/parser.h"
#include "support/levels.h"
#include "support/suite.h"

#include <set>

namespace formats_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// A map whose tileset, template and image each lie in another folder.
MemoryFiles mapInParts() {
    MemoryFiles files;
    files.put("game/maps/cave.tmx",
              withQuotes(tmx("<tileset firstgid='1' source='../sets/rock.tsx'/>" + tileLayer("Ground", {1, 1}) +
                             objectLayer("Things", "<object id='1' template='../parts/hero.tx' x='20' y='30'/>"))));
    files.put("game/sets/rock.tsx",
              withQuotes("<tileset tilewidth='16' tileheight='16'><image source='art/rock.png' width='16' "
                         "height='16'/><tile id='0'>" +
                         withProperty("solid") + "</tile></tileset>"));
    files.put("game/sets/art/rock.png", "");
    files.put("game/parts/hero.tx", withQuotes("<template><object type='Player' width='10' height='14'/></template>"));
    return files;
}

std::string sniffed(const char* name, const std::string& text) {
    const MemoryFiles files;
    const Progress progress;
    InputFile file(withQuotes(text), name, files, progress);
    return std::string(sniffFormat(file, &Format::holdsLevels).name);
}

} // namespace

class TestFormats : public QObject {
    Q_OBJECT

private slots:
    void aMapOfSeveralFilesOpensFromMemory() {
        const Opened map(loadLevel("game/maps/cave.tmx", {}, {}, mapInParts()));
        QVERIFY(map.warnings.empty());
        QCOMPARE(map.scene.layers.at(0).cells.filled(), 2U);
        QCOMPARE(map.report->playerSize.y, 14.0);
        QCOMPARE(map.report->map.files.size(), 2U);
    }

    void aSceneFollowsItsLinkInMemory() {
        MemoryFiles files = mapInParts();
        files.put("game/cave.graze", withQuotes("{'graze': 1, 'source': {'path': 'maps/cave.tmx'}}"));
        const Opened scene(loadLevel("game/cave.graze", {}, {}, files));
        QVERIFY(scene.warnings.empty());
        QCOMPARE(scene.scene.layers.at(0).cells.filled(), 2U);
    }

    void aTraceFindsItsLevelInMemory() {
        const MemoryFiles files = mapInParts();
        TraceParser parser({.folder = "game", .source = &files});
        QVERIFY(parser.take({withQuotes("{'graze_trace': 1, 'scene': 'maps/cave.tmx'}"), 1}));
        QCOMPARE(parser.state().header->start->level->scene().layers.at(0).cells.filled(), 2U);
    }

    void anLdtkLevelFindsItsProjectInMemory() {
        MemoryFiles files;
        files.put("world/one.ldtkl",
                  withQuotes("{'identifier': 'One', 'pxWid': 16, 'pxHei': 16, 'layerInstances': []}"));
        QVERIFY(Opened(loadLevel("world/one.ldtkl", {}, {}, files)).warns("world.ldtk is missing"));
        files.put("world.ldtk", withQuotes("{'defs': {}, 'levels': []}"));
        QVERIFY(!Opened(loadLevel("world/one.ldtkl", {}, {}, files)).warns("is missing"));
    }

    void whatMemoryLacksIsNotSoughtOnTheDisk() {
        const Levels disk;
        disk.put("rock.tsx", "<tileset tilewidth='16' tileheight='16'/>");
        const std::string map = tmx("<tileset firstgid='1' source='rock.tsx'/>" + tileLayer("Walls", {1}));
        QCOMPARE(disk.refusal("cave.tmx", map), "");
        MemoryFiles files;
        files.put(disk.path("cave.tmx"), withQuotes(map));
        VERIFY_SAYS(loadLevel(disk.path("cave.tmx"), {}, {}, files).error().cause.c_str(), "rock.tsx: cannot be read");
    }

    void contentOutranksAVagueName() {
        QCOMPARE(sniffed("a.json", "{'graze': 1}"), "Graze");
        QCOMPARE(sniffed("a.json", "// note\n{'tilewidth': 16}"), "Tiled");
        QCOMPARE(sniffed("a.json", "{'defs': {}}"), "LDtk");
        QCOMPARE(sniffed("a.json", "[[1, 0]]"), "CSV");
        QCOMPARE(sniffed("a", "<map/>"), "Tiled");
        QCOMPARE(sniffed("a.txt", "1 0 1"), "CSV");
    }

    void aSceneMayHaveAnyName() {
        QCOMPARE(sniffed("a.tmj", "{'Graze': 1}"), "Graze");
        QCOMPARE(sniffed("a.csv", "{'graze': 1}"), "Graze");
    }

    void aDamagedFileGoesByItsName() {
        QCOMPARE(sniffed("a.TMJ", "{'lay"), "Tiled");
        QCOMPARE(sniffed("a.json", "{'lay"), "Graze");
        QCOMPARE(sniffed("a.csv", "'1','0"), "CSV");
        QCOMPARE(sniffed("a.graze", "<map/>"), "Graze");
    }

    void aTraceIsRefusedUnread() {
        VERIFY_SAYS(loadLevel("absent.JSONL", {}, {}, MemoryFiles()).error().cause.c_str(), "this is a trace");
    }

    void noTwoFormatsClaimOneExtension() {
        std::set<std::string_view> claimed;
        for (const Format* format : Formats::all) {
            for (const Extension& extension : format->extensions) {
                const bool tells = extension.use == Extension::Use::Own || extension.use == Extension::Use::Part;
                QVERIFY2(!tells || claimed.insert(extension.text).second, extension.text.data());
            }
        }
    }

    void whatIsWrittenOpensAsItsOwnFormat() {
        const Levels levels;
        const Scene scene = levels.open("a.csv", "1,0\n1,1").scene;
        for (const Format* format : Formats::all) {
            for (const FormatWriter& writer : format->writers) {
                if (writer.merges || writer.extension == ".tsx") { // They hold no cells, and have tests of their own.
                    continue;
                }
                const std::string name = "out" + std::string(writer.extension);
                QVERIFY(writer.write({scene, levels.path(name)}, {}));
                QCOMPARE(formatNamed(name), format);
                QCOMPARE(levels.load(name).scene.layers.at(0).cells.filled(), 3U);
            }
        }
    }

    void dialogsOfferLevelsButNotTheirParts() {
        QCOMPARE(fileFilter(Formats::tiled), "Tiled maps and worlds (*.tmx *.tmj *.world *.json)");
        VERIFY_SAYS(openingFilters().front().c_str(), "*.graze *.tmx *.tmj *.world *.json *.ldtk");
        QCOMPARE(openingFilters().size(), Formats::all.size()); // One for all, and none for merged shapes.
    }
};

GRAZE_SUITE(formats, TestFormats)

} // namespace formats_suite

#include "test_formats.moc"
