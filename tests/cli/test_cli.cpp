#include "program.h"
#include "support/suite.h"

#include <QTest>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

namespace cli_suite {

using namespace graze::testing;

namespace {

std::string level() {
    return sample("key-and-door.graze").string();
}

} // namespace

class TestCli : public QObject {
    Q_OBJECT

private slots:
    void helpAndVersionGoToStandardOutput() {
        const Outcome help = cli({"--help"});
        QVERIFY(help.status == 0 && help.out.contains("run") && help.out.contains("convert"));
        QVERIFY(cli({"run", "--help"}).out.contains("--inputs"));
        const Outcome version = cli({"--version"});
        QCOMPARE(version.status, 0);
        QCOMPARE(version.out.trimmed(), "graze-cli " GRAZE_VERSION);
    }

    void badUsageIsStatus2() {
        QVERIFY(cli({}).isRefusal("Usage"));
        QVERIFY(cli({"fly"}).isRefusal("fly"));
        QVERIFY(cli({"run"}).isRefusal("LEVEL"));
        QVERIFY(cli({"run", level(), "--fast"}).isRefusal("--fast"));
        QVERIFY(cli({"run", level(), "--ticks", "-1"}).isRefusal("--ticks"));
        QVERIFY(cli({"run", level(), "--ticks", "1.5"}).isRefusal("--ticks"));
        QVERIFY(cli({"run", level(), "--inputs", "right"}).isRefusal("number of ticks"));
    }

    void ticksAreDecimalEvenWithALeadingZero() {
        QCOMPARE(cli({"run", level(), "--ticks", "010"}).lastLine()["tick"], 10);
    }

    void badFilesAreStatus2WithTheirName() {
        const Folder folder;
        QVERIFY(cli({"run", folder.path("absent.graze").string()}).isRefusal("absent.graze"));
        QVERIFY(cli({"run", folder.write("bad é.graze", "{\n\"graze\" 1}").string()}).isRefusal("bad é.graze: line 2"));
    }

    void runPrintsTheFrozenTrace() {
        const Outcome run = cli({"run", level(), "--inputs", "1 right down; 3 right; 1 dash"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.out.toStdString(), contentOf(sample("trace-v1.grazetrace")));
        const Outcome odd = cli({"run", level(), "--inputs", "1 fire"});
        QVERIFY(odd.messages.startsWith("warning") && odd.messages.contains("fire") && odd.out.contains("fire"));
    }

    void theHeaderHoldsTheScene() {
        const QJsonObject header = QJsonDocument::fromJson(cli({"run", level(), "--ticks", "0"}).lines()[0]).object();
        QCOMPARE(header["graze_trace"], 1);
        QCOMPARE(header["scene"].toObject(), QJsonDocument::fromJson(contentOf(level()).c_str()).object());
    }

    void ticksDefaultToTheInputsElse600() {
        QCOMPARE(cli({"run", level()}).lines().size(), 602);
        QCOMPARE(cli({"run", level(), "--inputs", "3 up; 4"}).lastLine()["tick"], 7);
        QCOMPARE(cli({"run", level(), "--inputs", "3 up", "--ticks", "2"}).lastLine()["tick"], 2);
        QCOMPARE(cli({"run", level(), "--inputs", "3 up", "--ticks", "4"}).lastLine().value("input"),
                 QJsonValue(QJsonArray()));
    }

    void lastPrintsTheFinalFrameAlone() {
        const Outcome all = cli({"run", level(), "--inputs", "3 right", "--detail"});
        const Outcome last = cli({"run", level(), "--inputs", "3 right", "--detail", "--last"});
        QCOMPARE(last.lines(), QByteArrayList{all.lines().last()});
    }

    void detailAddsOnlyActiveSegmentsAndSteps() {
        QJsonObject frame = cli({"run", level(), "--inputs", "1 down", "--detail"}).lastLine();
        QVERIFY(frame.take("active").toArray().contains(QJsonObject{{"id", "key"}}));
        QVERIFY(!frame.take("steps").toArray().isEmpty());
        QCOMPARE(frame, cli({"run", level(), "--inputs", "1 down"}).lastLine());
    }

    void convertRewritesInPlaceAndWarnsOfComments() {
        const Folder folder;
        const std::string file = folder.write("a.graze", "// mine\r\n" + contentOf(level())).string();
        const Outcome done = cli({"convert", file, file, "--json"});
        QVERIFY(done.status == 0 && done.messages.contains("comments"));
        QCOMPARE(done.lastLine()["written"], QString::fromStdString(file));
        QCOMPARE(contentOf(file), contentOf(level()));
    }

    void aRefusedConversionChangesNothing() {
        const Folder folder;
        const std::string old = folder.write("old.graze", "old").string();
        QVERIFY(cli({"convert", folder.write("bad.graze", "{").string(), old}).isRefusal("bad.graze"));
        QVERIFY(cli({"convert", level(), folder.path("out.png").string()}).isRefusal("out.png"));
        QCOMPARE(contentOf(old), "old");
        QCOMPARE(folder.fileCount(), 2);
    }

    void aFullDiskIsAMessageAndLeavesNoTrace() {
#ifdef Q_OS_UNIX
        const Folder folder;
        const std::string old = folder.write("old.graze", "old").string();
        QProcess process;
        process.setChildProcessModifier([] {
            const rlimit full{100, 100};
            setrlimit(RLIMIT_FSIZE, &full);
        });
        QVERIFY(finish(process, {"convert", level(), old}).isRefusal("Make room"));
        QCOMPARE(contentOf(old), "old");
        QCOMPARE(folder.fileCount(), 1);
        process.setStandardOutputFile(QString::fromStdString(folder.path("trace").string()));
        QVERIFY(finish(process, {"run", level()}).isRefusal("full disk"));
#else
        QSKIP("A full disk is played by a Unix limit.");
#endif
    }
};

GRAZE_SUITE(cli, TestCli)

} // namespace cli_suite

#include "test_cli.moc"
