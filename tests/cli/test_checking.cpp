#include "program.h"
#include "support/suite.h"

#include <QTest>

namespace checking_suite {

using namespace graze::testing;

namespace {

/// A walker, a flag and `more` objects in a corridor.
std::string corridor(const std::string& more = {}) {
    return "{\"graze\": 1, \"world\": {\"bounds\": [0, 0, 96, 16]}, \"objects\": ["
           R"({"id": "p", "shape": "rect", "x": 2, "y": 2, "w": 12, "h": 12, "motion": {"type": "walk"}},)"
           R"({"id": "flag", "shape": "rect", "x": 88, "y": 0, "w": 8, "h": 16, "solid": false, "goal": true})" +
           more + "]}";
}

std::string wall(const std::string& id) {
    return R"(, {"shape": "rect", "x": 40, "y": 0, "w": 8, "h": 16, "id": )" + ('"' + id + "\"}");
}

} // namespace

class TestChecking : public QObject {
    Q_OBJECT

private slots:
    void checkReportsEveryLevel() {
        const Folder folder;
        const std::string sound = folder.write("sound.graze", corridor()).string();
        const std::string twins = folder.write("twins.graze", corridor(wall("a") + wall("b"))).string();
        QCOMPARE(cli({"check", sound}).status, 0);
        const Outcome both = cli({"check", sound, twins, "--json"});
        QCOMPARE(both.status, 1);
        const QJsonArray findings = both.lastLine()["findings"].toArray();
        QCOMPARE(findings.size(), 1);
        QCOMPARE(findings[0]["kind"], "duplicate");
        QCOMPARE(findings[0]["ids"].toArray(), QJsonArray({"a", "b"}));
        QCOMPARE(findings[0]["at"].toArray(), QJsonArray({44, 8}));
        QCOMPARE(findings[0]["level"].toString().toStdString(), twins);
        const Outcome missing = cli({"check", folder.path("missing.graze").string(), twins});
        QVERIFY(missing.status == 2 && missing.out.contains("duplicate") && missing.messages.contains("missing.graze"));
    }

    void eachVerdictHasItsExitCode() {
        const Folder folder;
        const std::string open = folder.write("open.graze", corridor()).string();
        const std::string shut = folder.write("shut.graze", corridor(wall("a"))).string();
        const Outcome found = cli({"solve", open, "--json"});
        QCOMPARE(found.status, 0);
        QCOMPARE(found.lastLine()["inputs"].toArray(), QJsonArray({"38 right"}));
        QCOMPARE(found.lastLine()["ticks"], 38);
        QCOMPARE(found.lastLine().value("assumed")["players"][0]["motion"]["speed"], 2);
        const Outcome none = cli({"solve", shut, "--json"});
        QVERIFY(none.status == 1 && none.lastLine()["verdict"] == "none");
        QCOMPARE(none.lastLine().value("nearest")["gap"], 48);
        const Outcome undecided = cli({"solve", open, "--states", "2"});
        QVERIFY(undecided.status == 3 && undecided.out.startsWith("undecided"));
    }

    void aResultThatCannotBeWrittenIsAnError() {
        if (!QFile::exists("/dev/full")) {
            QSKIP("There is no device that is always full.");
        }
        const Folder folder;
        const std::string level = folder.write("a.graze", corridor(wall("a") + wall("b"))).string();
        for (const std::vector<std::string>& arguments : {std::vector<std::string>{"check", level},
                                                          {"test", level},
                                                          {"solve", level},
                                                          {"why", level, "p", "a", "--tick", "1"},
                                                          {"convert", level, folder.path("b.graze").string()},
                                                          {"--help"}}) {
            QProcess process;
            process.setStandardOutputFile("/dev/full");
            QVERIFY2(finish(process, arguments).isRefusal("could not be written"), arguments[0].c_str());
        }
    }

    void namesNeitherSteerTheTerminalNorStartALine() {
        const Folder folder;
        const std::string odd = "a\x1b[31m\u009b\x7f\nb";
        const std::string id = R"(a\u001b[31m\u009b\u007f\nb)";
        std::string scene = corridor(wall(id) + wall("twin"));
        scene.insert(1,
                     R"("takes": [{"name": "t", "inputs": ["30 right"], "never": ["contact"]}], ")" + id + R"(": 1,)");
        const std::string level = folder.write(odd + ".graze", scene).string();
        for (const std::vector<std::string>& arguments :
             {std::vector<std::string>{"check", level},
              {"check", level, "--json"},
              {"test", level},
              {"solve", level, "--until", "contact b=twin", "--save-take", odd},
              {"why", level, "p", odd, "--tick", "1"},
              {"convert", level, level},
              {"check", level, "--" + odd}}) {
            const Outcome outcome = cli(arguments);
            const QByteArray said = outcome.out + outcome.messages;
            QVERIFY2(said.contains("u001b") && !said.contains('\x1b') && !said.contains("\u009b") &&
                         !said.contains('\x7f') && !said.contains("\nb"),
                     said);
        }
    }

    void aReportsClassIsTheLevel() {
        const Folder folder;
        std::filesystem::create_directory(folder.path("v1.2"));
        static_cast<void>(
            folder.write("v1.2/cave.1.graze", corridor().insert(1, R"("takes": [{"name": "t", "inputs": ["1"]}],)")));
        QProcess process;
        process.setWorkingDirectory(QString::fromStdString(folder.path().string()));
        QCOMPARE(finish(process, {"test", "./v1.2/cave.1.graze", "--junit", "r.xml"}).status, 0);
        QVERIFY(contentOf(folder.path("r.xml")).find(R"(classname="v1_2.cave_1")") != std::string::npos);
    }

    void badOptionsAreRefused() {
        const Folder folder;
        const std::string open = folder.write("open.graze", corridor()).string();
        QVERIFY(cli({"solve", open, "--states", "0"}).isRefusal("states"));
        QVERIFY(cli({"solve", open, "--seconds", "nan"}).isRefusal("seconds"));
        QVERIFY(cli({"solve", open, "--until", "gaol"}).isRefusal("goal"));
        QVERIFY(cli({"solve", open, "--until", "finding kind=jitter"}).isRefusal("jitter"));
        QVERIFY(cli({"solve", open, "--save-take", " "}).isRefusal("name"));
    }

    void aTakeIsNeverSavedInAnotherProgramsFile() {
        const Folder folder;
        const std::string map = folder.write("map.csv", "0,0,0\n1,1,1\n").string();
        QVERIFY(cli({"solve", map, "--until", "tick=1", "--save-take", "t"}).isRefusal("convert"));
        QCOMPARE(contentOf(map), "0,0,0\n1,1,1\n");
    }

    void aSavedTakePassesAndOnlyAFoundWayIsSaved() {
        const Folder folder;
        const std::string open = folder.write("open.graze", corridor()).string();
        QCOMPARE(cli({"solve", open, "--save-take", "clear"}).status, 0);
        const std::string once = contentOf(open);
        QCOMPARE(cli({"run", open, "--take", "clear", "--until", "goal"}).status, 0);
        QCOMPARE(cli({"test", open}).status, 0);
        QVERIFY(cli({"solve", open, "--save-take", "clear"}).messages.contains("Replaced"));
        QCOMPARE(contentOf(open), once);
        const std::string shut = folder.write("shut.graze", corridor(wall("a"))).string();
        QCOMPARE(cli({"solve", shut, "--save-take", "clear"}).status, 1);
        QCOMPARE(contentOf(shut), corridor(wall("a")));
    }
};

GRAZE_SUITE(checking, TestChecking)

} // namespace checking_suite

#include "test_checking.moc"
