#include "program.h"
#include "support/suite.h"

#include <QTest>

#ifdef Q_OS_UNIX
#include <csignal>
#include <fcntl.h>
#include <unistd.h>
#endif

// Progress and Ctrl+C, with standard error on a terminal of the test's own.

namespace terminal_suite {

using namespace graze::testing;

#ifdef Q_OS_UNIX
namespace {

constexpr int patience = 20'000; // ms

const char* const endless = "1000000000000";

/// Nothing can kill the player, and a bouncer keeps a search from knowing that.
const char* const hopeless =
    "{\"graze\": 1, \"world\": {\"bounds\": [0, 0, 400, 400]}, \"objects\": ["
    "{\"id\": \"p\", \"shape\": \"rect\", \"x\": 9, \"y\": 9, \"w\": 8, \"h\": 8, \"motion\": {\"type\": \"walk\"}},"
    "{\"id\": \"b\", \"shape\": \"circle\", \"x\": 99, \"y\": 99, \"r\": 4, \"motion\": {\"type\": \"bounce\"}}],"
    "\"takes\": [{\"name\": \"long\", \"inputs\": [\"1000000000000\"], \"never\": [\"death\"]}]}";

class Session {
public:
    explicit Session(const QStringList& arguments) : m_terminal(posix_openpt(O_RDWR | O_NOCTTY)) {
        grantpt(m_terminal);
        unlockpt(m_terminal);
        fcntl(m_terminal, F_SETFL, O_NONBLOCK);
        process.setStandardErrorFile(ptsname(m_terminal));
        process.setChildProcessModifier([] { std::signal(SIGINT, SIG_DFL); }); // A job in the background ignores it.
        process.start(GRAZE_CLI, arguments);
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { close(m_terminal); }

    QProcess process;

    /// All that has been written to the terminal.
    const QByteArray& screen() {
        std::array<char, 4096> block{};
        for (ssize_t size = 0; (size = read(m_terminal, block.data(), block.size())) > 0;) {
            m_screen.append(block.data(), size);
        }
        return m_screen;
    }

    /// Says whether the program then ends by that signal.
    bool interrupt() {
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        return process.waitForFinished(patience) && process.exitStatus() == QProcess::CrashExit;
    }

private:
    int m_terminal;
    QByteArray m_screen;
};

} // namespace
#endif

class TerminalTest : public QObject {
    Q_OBJECT

private slots:
#ifndef Q_OS_UNIX
    void initTestCase() { QSKIP("It needs POSIX terminals."); }
#else
    void longWorkShowsProgressAndStops_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QByteArray>("title");
        QTest::addColumn<QByteArray>("result");
        QTest::newRow("run") << QStringList{"run", "--last", "--ticks", endless} << QByteArray("Playing: 0%")
                             << QByteArray();
        QTest::newRow("why") << QStringList{"why", "p", "b", "--tick", endless} << QByteArray("Playing: 0%")
                             << QByteArray();
        QTest::newRow("test") << QStringList{"test"} << QByteArray("Testing: 0%") << QByteArray();
        QTest::newRow("solve") << QStringList{"solve", "--until", "death", "--seconds", "1000"}
                               << QByteArray("Searching: ") << QByteArray("undecided");
    }

    void longWorkShowsProgressAndStops() {
        QFETCH(QStringList, arguments);
        QFETCH(QByteArray, title);
        QFETCH(QByteArray, result);
        const Folder folder;
        arguments.insert(1, QString::fromStdString(folder.write("a.graze", hopeless).string()));
        Session session(arguments);
        QTRY_VERIFY2_WITH_TIMEOUT(session.screen().contains(title), session.screen(), patience);
        QVERIFY(session.interrupt());
        QVERIFY2(session.screen().trimmed().endsWith(" \rCancelled."), session.screen());
        QCOMPARE(session.process.readAllStandardOutput().split(':').first(), result);
    }

    void aCancelledTraceEndsOnAWholeFrame() {
        const Folder folder;
        Session session(
            {"run", QString::fromStdString(folder.write("a.graze", hopeless).string()), "--ticks", endless});
        QVERIFY(session.process.waitForReadyRead(patience));
        QVERIFY(session.interrupt());
        const Outcome outcome{.out = session.process.readAllStandardOutput()};
        QVERIFY(outcome.out.endsWith('\n'));
        QVERIFY(outcome.lastLine().contains("tick"));
    }

    void anAuditThatWaitsOnAPipeStopsToo() {
        Session session({"audit", "-"});
        const QByteArray chatter = QByteArray("a game's own output\n").repeated(4000); // More than is read at once.
        QTRY_VERIFY_WITH_TIMEOUT(session.process.write(chatter) > 0 && session.screen().contains("Auditing: "),
                                 patience);
        QVERIFY(session.interrupt());
    }

    void withNoTerminalNothingIsDrawn() {
        const Folder folder;
        const Outcome outcome =
            cli({"solve", folder.write("a.graze", hopeless).string(), "--until", "death", "--seconds", "1"});
        QCOMPARE(outcome.status, 3);
        QCOMPARE(outcome.messages, "");
    }
#endif
};

GRAZE_SUITE(terminal, TerminalTest)

} // namespace terminal_suite

#include "test_terminal.moc"
