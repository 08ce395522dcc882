#include "program.h"
#include "support/suite.h"

#include <QTest>
#include <QXmlStreamReader>

namespace debugging_commands_suite {

using namespace graze::testing;

namespace {

const std::string snag = GRAZE_RESOURCES "/examples/snag.graze";

std::string levelWith(const Folder& folder, const std::string& name, const std::string& takes) {
    return folder
        .write(name, R"({"graze": 1, "objects": [{"id": "p", "shape": "circle", "x": 0, "y": 0, "r": 4, )"
                     R"("motion": {"type": "walk"}}], "takes": [)" +
                         takes + "]}")
        .string();
}

/// Each element, with its name if it has one; or "error".
QStringList elementsOf(const std::string& xml) {
    QStringList elements;
    QXmlStreamReader reader(QByteArray::fromStdString(xml));
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement) {
            elements << reader.name().toString() +
                            (reader.name() == u"testcase" ? " " + reader.attributes().value("name").toString() : "");
        }
    }
    return reader.hasError() ? QStringList("error") : elements;
}

} // namespace

class TestDebuggingCommands : public QObject {
    Q_OBJECT

private slots:
    void untilStopsAtTheFirstMatch() {
        const Outcome stopped = cli({"run", snag, "--take", "Run left", "--until", "finding kind=snag"});
        QCOMPARE(stopped.status, 0);
        QCOMPARE(stopped.lastLine()["tick"], 54);
        const Outcome alone = cli({"run", snag, "--take", "Run left", "--until", "finding kind=snag", "--last"});
        QCOMPARE(alone.lines(), QByteArrayList{stopped.lines().last()});
        const Outcome cured = cli({"run", snag, "--take", "Run left", "--until", "finding", "--method", "SWEPT"});
        QCOMPARE(cured.status, 1);
        QCOMPARE(cured.lastLine()["tick"], 130);
    }

    void badOptionsAreRefusedWithAHint() {
        QVERIFY(cli({"run", snag, "--until", "contact dpeth>2"}).isRefusal("\"depth\""));
        QVERIFY(cli({"run", snag, "--take", "Run lfet"}).isRefusal("\"Run left\""));
        QVERIFY(cli({"run", snag, "--method", "swpet"}).isRefusal("\"swept\""));
        QVERIFY(cli({"run", snag, "--take", "Run left", "--inputs", "1"}).isRefusal("excludes"));
        QVERIFY(cli({"why", snag, "hreo", "ground", "--tick", "1"}).isRefusal("\"hero\""));
        QVERIFY(cli({"run", snag, "--until", "begin a=hreo", "--last"}).messages.contains("warning: --until"));
    }

    void whyAnswersInWordsAndInJson() {
        const std::vector<std::string> question{"why",    snag, "hero",   "ground[6,5]",
                                                "--tick", "54", "--take", "Run left"};
        QVERIFY(cli(question).out.startsWith("blocked: hero was blocked by ground[6, 5] on its left side."));
        const QJsonObject answer = cli({"why", snag, "flag", "hero", "--tick", "0", "--json"}).lastLine();
        QCOMPARE(answer["reason"], "apart");
        QCOMPARE(answer["gap"], 175);
    }

    void testRunsEveryTakeAndWritesJunit() {
        const Folder folder;
        const std::string level =
            levelWith(folder, "a.graze",
                      R"({"name": "<a> & b", "inputs": ["5 right"], "expect": ["body x=10"]}, )"
                      "{\"name\": \"bell\\u0007\", \"inputs\": [\"5 right\"], \"never\": [\"body x>5\"]}");
        const Outcome outcome = cli({"test", level, snag, "--junit", folder.path("out.xml").string(), "--json"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.lastLine()["passed"], 2);
        QCOMPARE(outcome.lastLine()["takes"][1]["tick"], 3);
        QCOMPARE(elementsOf(contentOf(folder.path("out.xml"))),
                 QStringList({"testsuites", "testsuite", "testcase <a> & b",
                              QString("testcase bell") + QChar::ReplacementCharacter, "failure", "testsuite",
                              "testcase Run left"}));
    }

    void aTakeNeverPassesOnADamagedMapAndNoMapIsConvertedOntoItself() {
        const Folder folder;
        const std::string map = folder.write("map.csv", "1,1\n1,0").string();
        const std::string level =
            folder
                .write(
                    "a.graze",
                    R"({"graze": 1, "source": {"path": "map.csv"}, "takes": [{"name": "t", "inputs": ["5 right"]}]})")
                .string();
        const Outcome fine = cli({"test", level});
        QVERIFY(fine.status == 0 && fine.messages.contains("no player"));
        QVERIFY(cli({"convert", map, map}).isRefusal("another name"));
        std::ignore = folder.write("map.csv", "no grid");
        QCOMPARE(cli({"test", level}).status, 2);
        std::filesystem::remove(map);
        QCOMPARE(cli({"test", level}).status, 0);
    }

    void aLevelOrTakeThatCannotBeReadIsBadInputAndStopsNoOther() {
        const Folder folder;
        const std::string level = levelWith(folder, "a.graze", R"({"name": "x", "inputs": ["5"], "expect": ["gaol"]})");
        const Outcome outcome =
            cli({"test", folder.path("none.graze").string(), level, snag, "--junit", folder.path("out.xml").string()});
        QCOMPARE(outcome.status, 2);
        QVERIFY(outcome.messages.contains("takes[0].expect[0]") && outcome.out.endsWith("1 passed, 2 failed\n"));
        QCOMPARE(elementsOf(contentOf(folder.path("out.xml"))).count("error"), 2);
        QVERIFY(cli({"test", "--junit", level, snag}).isRefusal("overwrite"));
        QVERIFY(cli({"test", levelWith(folder, "b.graze", "")}).messages.contains("no takes"));
    }
};

GRAZE_SUITE(debugging_commands, TestDebuggingCommands)

} // namespace debugging_commands_suite

#include "test_debugging_commands.moc"
