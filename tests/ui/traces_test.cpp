#include "driver.h"

#include "support/suite.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QTableWidget>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

// A game's trace in the window.

namespace traces_suite {

using namespace graze;
using namespace graze::ui;
using Mode = Debugger::Mode;

class TracesTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 30'000; // ms
    static constexpr const char* header =
        R"({"graze_trace": 1, "scene": {"graze": 1, "objects": [{"id": "wall", "shape": "rect", "x": 100, "y": 0, "w": 8, "h": 99}]}})"
        "\n";

    static Debugger& debugger(Driver& user) { return user.workbench().debugger; }

    /// A box that gives only its place, and goes 3 px a tick through the wall.
    static QByteArray frames(int first, int last, int step = 1) {
        QByteArray lines;
        for (int tick = first; tick <= last; tick += step) {
            lines +=
                QString(
                    R"({"tick": %1, "bodies": [{"id": "box", "shape": "rect", "x": %2, "y": 9, "w": 10, "h": 10}]})")
                    .arg(tick)
                    .arg(3 * tick)
                    .toUtf8() +
                '\n';
        }
        return lines;
    }

    static void open(Driver& user, const QByteArray& bytes) {
        user.choosingFile(user.write("game.grazetrace", bytes), [&] { user.key(Qt::Key_O, Qt::ControlModifier); });
        QTRY_VERIFY_WITH_TIMEOUT(user.document().isTrace(), patience);
        user.settle();
    }

    static void append(const QString& path, const QByteArray& bytes) {
        QFile file(path);
        QVERIFY(file.open(QIODevice::Append) && file.write(bytes) == bytes.size());
    }

    static QString logText(Driver& user) {
        user.tab("Log");
        const QAbstractItemModel& log = *user.widget<QTableView>("log").model();
        QStringList lines;
        for (int row = 0; row < log.rowCount(); ++row) {
            lines << log.index(row, 2).data().toString();
        }
        return lines.join('\n');
    }

private slots:
    void theExampleLeadsFromAProblemToItsTick() {
        Driver user;
        QTest::mouseClick(&user.widget<QAbstractButton>("A buggy game"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(user.document().isTrace(), patience);
        user.settle();
        QVERIFY(user.window().windowTitle().contains("recorded, read-only"));
        user.tab("Problems");
        auto& problems = user.widget<QTableWidget>("problems");
        QTest::keyClicks(&user.widget<QLineEdit>("problemFilter"), "finding kind=tunnel");
        QCOMPARE(problems.rowCount(), 1);
        Driver::clickCell(problems, 0, 2);
        QCOMPARE(QString::number(user.frame().tick), problems.item(0, 0)->text());
        QVERIFY(user.labels().contains("tunnel"));
        for (Tick tick = debugger(user).lastTick(); tick >= debugger(user).firstTick(); tick -= 3) {
            debugger(user).seek(tick);
            QVERIFY(user.labels().front().startsWith("Recorded trace, read-only"));
        }
    }

    void theEditMenuOffersNoEditOfATrace() {
        Driver user;
        open(user, header + frames(20, 45));
        user.document().select({{0}});
        const Actions& actions = user.actions();
        QVERIFY(actions.clipboard.copy.isEnabled());
        for (const QAction* action : {&actions.clipboard.cut, &actions.edit.duplicate, &actions.edit.remove,
                                      &actions.edit.moveLater, &actions.edit.addLayer}) {
            QVERIFY2(!action->isEnabled(), qPrintable(action->text()));
        }
    }

    void positionsAloneGiveGrazesOwnContactsAndSayWhatWasNotChecked() {
        Driver user;
        open(user, "starting up\n" + (header + frames(20, 45)) + "<b>Segmentation fault\n");
        user.key(Qt::Key_Period, Qt::ControlModifier);
        user.settle();
        QVERIFY(user.widget<QListWidget>("contacts").item(0)->text().endsWith("(Graze's)"));
        QVERIFY(user.labels().contains("right side"));
        QVERIFY(logText(user).startsWith("starting up") && logText(user).endsWith("<b>Segmentation fault"));
        user.tab("Problems");
        auto& problems = user.widget<QTableWidget>("problems");
        QCOMPARE(problems.item(0, 1)->text(), "sunk");
        QVERIFY(problems.item(problems.rowCount() - 1, 2)->text().startsWith("Not checked: "));
    }

    void aTraceCannotBeEditedButTakesBreakpoints() {
        Driver user;
        open(user, header + frames(0, 60, 2));
        const std::string drawn = user.text();
        user.workbench().canvas.lookAt({100, 50}, 2);
        user.drag({104, 80}, {150, 80});
        user.key(Qt::Key_Delete);
        QVERIFY(user.notice().contains("cannot be edited"));
        QVERIFY(!user.actions().tools.of(ToolKind::Rect).isEnabled() &&
                user.actions().tools.of(ToolKind::Select).isEnabled());
        user.key(Qt::Key_F9);
        QVERIFY(user.text() == drawn && !user.window().isWindowModified());
        user.key(Qt::Key_F5);
        QTRY_COMPARE_WITH_TIMEOUT(debugger(user).mode(), Mode::Paused, patience);
        QVERIFY(user.labels().front().contains("breakpoint: begin with=wall"));
        const Tick tick = user.frame().tick;
        user.key(Qt::Key_Comma);
        QCOMPARE(user.frame().tick, tick - 2);
        user.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!user.document().isTrace() && debugger(user).mode() == Mode::Edit &&
                debugger(user).breakpoints().list().empty());
    }

    void bodiesMayComeGoAndLoseTheirPlace() {
        Driver user;
        open(
            user,
            header + frames(0, 1) +
                R"({"tick": 2, "bodies": [{"id": "shot", "shape": "circle", "x": 5, "y": 5, "r": 2}], "events": [{"type": "fire"}]})"
                "\n"
                R"({"tick": 3, "bodies": [{"id": "box", "x": NaN}], "contacts": [{"a": "shot", "b": "ghost"}]})"
                "\n"
                R"({"tick": 4, "bodies": [{"id": "box", "gone": true}]})"
                "\n"
                R"({"tick": 5})"
                "\n");
        user.key(Qt::Key_End, Qt::ControlModifier);
        user.key(Qt::Key_A, Qt::ControlModifier);
        for (const Qt::Key key : {Qt::Key_Comma, Qt::Key_F10}) {
            for (int step = 0; step < 6; ++step) {
                user.key(key);
                QCOMPARE(user.labels().contains("not-finite"), user.frame().tick == 3);
            }
        }
        QVERIFY(logText(user).contains("the game raised \"fire\""));
    }

    void aBadTraceLeavesTheOpenSceneAlone() {
        Driver user;
        user.openScene(R"("name": "mine")");
        const QString path = user.write("bad.grazetrace", R"({"graze_trace": 99})"
                                                          "\n");
        const QStringList said = user.answering({QMessageBox::Ok}, [&] {
            user.workbench().files.open(path);
            QTRY_COMPARE_WITH_TIMEOUT(user.answered(), 1, patience);
        });
        QVERIFY(said.value(0).contains("bad.grazetrace") && said.value(0).contains("line 1"));
        QCOMPARE(user.scene().name, "mine");
    }

    void aFollowedFileStopsOnABreakpointWhileRecordingGoesOn() {
        Driver user;
        const QString path = user.path("live.grazetrace");
        user.window().traces().open(path, true);
        QTRY_VERIFY_WITH_TIMEOUT(user.labels().value(0).startsWith("Waiting"), patience);
        debugger(user).breakpoints().add("finding kind=sunk");
        append(path, header + frames(0, 9) + frames(10, 10).left(20));
        QTRY_VERIFY_WITH_TIMEOUT(debugger(user).frame() != nullptr && user.frame().tick == 9, patience);
        QCOMPARE(debugger(user).mode(), Mode::Playing);
        append(path, frames(10, 50).mid(20));
        QTRY_COMPARE_WITH_TIMEOUT(debugger(user).mode(), Mode::Paused, patience);
        append(path, frames(51, 60));
        QTRY_COMPARE_WITH_TIMEOUT(debugger(user).lastTick(), 60, patience);
        QCOMPARE(user.frame().tick, 31);

        append(path, header + frames(0, 3));
        user.key(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(user.window().traces().shownRun() == 1 && user.frame().tick == 3, patience);
        QCOMPARE(user.widget<QComboBox>("traceRuns").currentText(), "Run 2");
        user.write("live.grazetrace", header + frames(5, 7));
        QTRY_VERIFY_WITH_TIMEOUT(debugger(user).frame() != nullptr && user.frame().tick == 7, patience);
    }

    void aFileThatIsWrittenAnewIsReadAnew() {
        Driver user;
        open(user, header + frames(0, 50));
        user.write("game.grazetrace", header + frames(5, 7));
        QTRY_VERIFY_WITH_TIMEOUT(debugger(user).frame() != nullptr && debugger(user).lastTick() == 7, patience);
        QCOMPARE(debugger(user).firstTick(), 5);
    }

    void aPipeIsShownAsItFillsAndCanBeKept() {
#ifdef Q_OS_UNIX
        std::array<int, 2> ends{};
        QCOMPARE(pipe(ends.data()), 0);
        Driver user;
        user.window().traces().openPipe(ends[0]);
        const QByteArray bytes = header + frames(0, 5) + "hello\n" + frames(6, 9);
        QCOMPARE(write(ends[1], bytes.data(), bytes.size()), bytes.size());
        QTRY_VERIFY_WITH_TIMEOUT(debugger(user).frame() != nullptr && user.frame().tick == 9, patience);
        QVERIFY(user.labels().front().startsWith("Live trace"));
        close(ends[1]);
        QTRY_COMPARE_WITH_TIMEOUT(debugger(user).mode(), Mode::Paused, patience);
        user.settle();
        QCOMPARE(logText(user), "hello");
        user.choosingFile(user.path("kept.grazetrace"), [&] { user.actions().trace.saveCopy.trigger(); });
        user.settle();
        QCOMPARE(Driver::read(user.path("kept.grazetrace")), bytes);
#else
        QSKIP("It makes its pipe as Unix does.");
#endif
    }

    void theHelpMenuSavesARecorder() {
        Driver user;
        HelpActions& help = user.actions().help;
        for (const auto& recorder :
             {std::pair("Js", &help.saveJavaScriptRecorder), std::pair("Lua", &help.saveLuaRecorder),
              std::pair("Python", &help.savePythonRecorder), std::pair("Godot", &help.saveGodotRecorder)}) {
            const QString path = user.path(recorder.first);
            user.inDialog([&] { recorder.second->trigger(); },
                          [&](QDialog& dialog) {
                              if (auto* name = dialog.findChild<QLineEdit*>("fileNameEdit")) {
                                  name->setText(path);
                              }
                              dialog.accept();
                          });
            QVERIFY(Driver::read(path).contains("graze_trace"));
        }
    }
};

GRAZE_SUITE(traces, TracesTest)

} // namespace traces_suite

#include "traces_test.moc"
