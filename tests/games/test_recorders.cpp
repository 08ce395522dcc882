#include "cli/program.h"
#include "support/suite.h"

#include <QStandardPaths>
#include <QTest>

// Each recorder in its real interpreter, and Phaser's physics through one of them.

namespace recorders_suite {

using namespace graze::testing;

namespace {

const QString recorders = GRAZE_RESOURCES "/recorders";
const QString games = GRAZE_GAMES;

Outcome interpret(const QString& program, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("NODE_PATH", GRAZE_PHASER "/node_modules");
    environment.insert("LUA_PATH", recorders + "/?.lua");
    environment.insert("PYTHONPATH", recorders);
    environment.insert("PYTHONDONTWRITEBYTECODE", "1");
    environment.insert("SDL_VIDEODRIVER", "dummy");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

bool isInstalled(const QString& program) {
    return !QStandardPaths::findExecutable(program).isEmpty();
}

/// Such as "tunnel 1 hero plank; sunk 4 hero map", and then any warnings.
QString findingsIn(const std::filesystem::path& trace) {
    const Outcome outcome = cli({"audit", trace.string(), "--json"});
    QStringList words;
    for (const auto& value : outcome.lastLine()["findings"].toArray()) {
        const QJsonObject finding = value.toObject();
        words << QString("%1 %2 %3 %4")
                     .arg(finding["kind"].toString(), QString::number(finding["tick"].toInt()), finding["a"].toString(),
                          finding["b"].toString())
                     .trimmed();
    }
    return words.join("; ") + outcome.messages;
}

/// Streams to a file and to standard output, and keeps two seconds, in which the level and the walls must live on.
void checkRecorder(const QString& program, const QString& script) {
    const Folder folder;
    const auto room =
        folder.write("room.graze", R"({"graze": 1, "layers": [{"id": "map", "patches": [{"rows": ["", "#"]}]}]})");
    const std::filesystem::path trace = room.parent_path() / "game.grazetrace";
    const auto play = [&](const std::string& file, const char* keep) {
        return interpret(program, {games + "/" + script, QString::fromStdString(file), keep});
    };
    const QString late = "tunnel 41 hero plank; missed 45 hero the \"lava\"; sunk 48 7 plank; not-finite 48 hero";
    const auto sorted = [](const QString& findings) {
        QStringList list = findings.split("; ");
        list.sort();
        return list;
    };

    const Outcome streamed = play(trace.string(), "0");
    QVERIFY2(streamed.status == 0, streamed.messages);
    QCOMPARE(sorted(findingsIn(trace)), sorted("tunnel 1 hero plank; " + late));
    const QByteArray whole = QByteArray::fromStdString(contentOf(trace));
    const QJsonObject told = QJsonDocument::fromJson(whole.split('\n').at(1 + 43)).object();
    QCOMPARE(told["log"][0].toString(), QString("ouch\n") + QChar(0x2713));
    QCOMPARE(told["input"][1].toString(), "dash");
    QCOMPARE(told["events"][0]["type"].toString(), "burn");
    QCOMPARE(told["marks"][0]["points"][1][0].toInt(), 5);
    QVERIFY(play("-", "0").out.endsWith(whole));

    QCOMPARE(play(trace.string(), "2.05").status, 0);
    QCOMPARE(std::ranges::count(contentOf(trace), '\n'), 1 + 21);
    QCOMPARE(sorted(findingsIn(trace)), sorted(late));
}

} // namespace

#define NEED(program)                                                                                                  \
    if (!isInstalled(program)) {                                                                                       \
        QSKIP(program " is missing");                                                                                  \
    }

class TestRecorders : public QObject {
    Q_OBJECT

private slots:
    void node() {
        NEED("node")
        checkRecorder("node", "play.js");
    }

    void browser() {
        NEED("node")
        const Outcome page = interpret("node", {games + "/page.js", recorders + "/graze_recorder.js"});
        QVERIFY2(page.status == 0, page.messages);
        QCOMPARE(page.out.count("graze_trace"), 1);
        QCOMPARE(findingsIn(Folder().write("game.grazetrace", page.out.toStdString())), "tunnel 1990 hero plank");
    }

    void lua51() {
        NEED("lua5.1")
        checkRecorder("lua5.1", "play.lua");
    }

    void lua54() {
        NEED("lua5.4")
        checkRecorder("lua5.4", "play.lua");
    }

    void luajit() {
        NEED("luajit")
        checkRecorder("luajit", "play.lua");

        NEED("sh")
        const QString game = "local trace = require('graze_recorder').new({file = '-'}) "
                             "for _ = 1, 50000 do trace:end_frame() end io.stderr:write('still running')";
        QCOMPARE(interpret("sh", {"-c", "luajit -e \"$0\" | head -n 1", game}).messages, "still running");
    }

    void pygame() {
        // The system's pygame belongs to the system's Python, which need not be the first on the path.
        for (const QString python : {"python3", "/usr/bin/python3"}) {
            if (interpret(python, {"-c", "import pygame"}).status == 0) {
                checkRecorder(python, "play.py");
                return;
            }
        }
        QSKIP("Python with pygame is missing");
    }

    void example() {
        const std::filesystem::path trace = GRAZE_RESOURCES "/examples/buggy-game.grazetrace";
        QCOMPARE(
            findingsIn(trace),
            "footing 1 guard map; build-up 1 slime map; gap 9 crate map; jitter 11 crate map; snag 13 hero map; "
            "jitter 35 crate map; pop 41 robot map; snag 49 hero map; missed 116 hero beam; tunnel 117 hero bridge; "
            "snag 124 hero map; phantom 129 mouse spike");
        NEED("node")
        QCOMPARE(interpret("node", {GRAZE_RESOURCES "/examples/buggy-game.js"}).out.toStdString(), contentOf(trace));
    }

    void phaser() {
        NEED("node")
        if (!std::filesystem::exists(GRAZE_PHASER "/node_modules/phaser")) {
            QSKIP("Phaser is missing; scripts/fetch-phaser gets it");
        }
        const Folder folder;
        // From x = 10 at 50 px a tick, its 16 px are at 160 and then at 210, with the wall from 190 to 194.
        const Outcome fast = interpret("node", {games + "/phaser.js", "3000"});
        QVERIFY2(fast.status == 0, fast.messages);
        QCOMPARE(findingsIn(folder.write("fast.grazetrace", fast.out.toStdString())), "tunnel 4 bullet wall");

        const Outcome slow = interpret("node", {games + "/phaser.js", "120"});
        QVERIFY(slow.out.contains("\"contacts\"") && slow.out.contains("ended at 174\""));
        QCOMPARE(findingsIn(folder.write("slow.grazetrace", slow.out.toStdString())), "");
    }
};

GRAZE_SUITE(recorders, TestRecorders)

} // namespace recorders_suite

#include "test_recorders.moc"
