#include "cli/program.h"
#include "support/suite.h"

#include <QTest>

namespace audit_command_suite {

using namespace graze::testing;

namespace {

std::string runAt(int y, const std::string& header = R"({"graze_trace": 1})") {
    return header + "\n" +
           R"({"tick": 0, "bodies": [{"id": "floor", "shape": "rect", "x": 0, "y": 16, "w": 99, "h": 8, "static": true},)"
           R"( {"id": "hero", "shape": "rect", "x": 0, "y": 0, "w": 8, "h": 8}]})"
           "\n" +
           R"({"tick": 1, "bodies": [{"id": "hero", "y": )" + std::to_string(y) + "}]}\n";
}

Outcome audit(const std::string& trace, std::vector<std::string> flags = {}) {
    const Folder folder;
    QProcess process;
    process.setStandardInputFile(QString::fromStdString(folder.write("in", trace).string()));
    flags.insert(flags.begin(), {"audit", "-"});
    return finish(process, flags);
}

} // namespace

class TestAuditCommand : public QObject {
    Q_OBJECT

private slots:
    void textNamesTheTickAndWhatWasNotChecked() {
        const Outcome outcome = audit(runAt(25));
        QCOMPARE(outcome.status, 1);
        QCOMPARE(
            outcome.lines().first(),
            "tick 1: hero moved 25 px through floor, which is 8 px thick; test the path, not the end point. [tunnel]");
        QCOMPARE(outcome.out.count("not checked: "), 12);
        QCOMPARE(outcome.lines().last(), "1 finding in 2 frames, with 7 of 19 kinds checked.");
    }

    void jsonTellsTheRun() {
        const QJsonObject answer = audit(runAt(8) + runAt(10), {"--json"}).lastLine();
        QCOMPARE(answer["findings"].toArray().size(), 1);
        QCOMPARE(answer["findings"][0]["run"].toInt(), 2);
        QCOMPARE(answer["findings"][0]["kind"].toString(), "sunk");
        QCOMPARE(answer["skipped"][0]["kind"].toString(), "snag");
    }

    void theFlagsToleranceWinsOverTheHeaders() {
        const std::string lenient = runAt(10, R"({"graze_trace": 1, "tolerance": 3})");
        QCOMPARE(audit(lenient).status, 0);
        QCOMPARE(audit(lenient, {"--tolerance", "1"}).status, 1);
        QCOMPARE(audit(runAt(10), {"--tolerance", "3"}).status, 0);
        QVERIFY(audit(lenient, {"--tolerance", "nan"}).isRefusal("not finite"));
    }

    void whatIsNoTraceIsRefused() {
        const Folder folder;
        QVERIFY(audit("").isRefusal("no Graze trace"));
        QVERIFY(cli({"audit", folder.path("absent").string()}).isRefusal("cannot be read"));
        QVERIFY(cli({"audit", folder.path().string()}).isRefusal("cannot be read"));
    }
};

GRAZE_SUITE(audit_command, TestAuditCommand)

} // namespace audit_command_suite

#include "test_audit_command.moc"
