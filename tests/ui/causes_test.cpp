#include "driver.h"

#include "support/suite.h"

#include <QAbstractButton>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTableWidget>
#include <QTextBlock>

// From a trace's findings to their causes, and to clips and levels.

namespace causes_suite {

using namespace graze;
using namespace graze::ui;

class CausesTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 30'000; // ms

    static QTableWidget& openExample(Driver& user) {
        QTest::mouseClick(&user.widget<QAbstractButton>("A buggy game"), Qt::LeftButton);
        static_cast<void>(QTest::qWaitFor([&] { return user.document().isTrace(); }, patience));
        user.settle();
        user.tab("Problems");
        return user.widget<QTableWidget>("problems");
    }

    /// The row that has that text in a column, or -1.
    static int rowOf(const QTableWidget& table, const QString& text, int column = 1) {
        for (int row = 0; row < table.rowCount(); ++row) {
            if (table.item(row, column)->text() == text) {
                return row;
            }
        }
        return -1;
    }

    static void press(QTableWidget& table, int row) {
        QTest::mouseClick(table.cellWidget(row, 3), Qt::LeftButton);
        QCoreApplication::processEvents();
    }

private slots:
    void aCleanTraceSaysSo() {
        Driver user;
        user.window().traces().open(
            user.write("clean.grazetrace",
                       R"({"graze_trace": 1})"
                       "\n"
                       R"({"tick": 0, "bodies": [{"id": "hero", "shape": "rect", "x": 0, "y": 0, "w": 8, "h": 8}]})"
                       "\n"));
        user.settle();
        user.tab("Problems");
        QTRY_COMPARE(user.widget<QTableWidget>("problems").findItems("No bug was found", Qt::MatchStartsWith).size(),
                     1);
    }

    void aClickShowsTheBodyItsWayAndItsLine() {
        Driver user;
        QTableWidget& problems = openExample(user);
        const double zoom = user.workbench().canvas.camera().zoom;
        Driver::clickCell(problems, rowOf(problems, "pop"), 2);
        user.settle();
        QCOMPARE(user.frame().tick, 41);
        QCOMPARE(user.scene().objects[user.document().selection().objects.at(0)].id, "robot");
        QTRY_VERIFY(user.workbench().canvas.camera().zoom > 2 * zoom);
        const QStringList labels = user.labels();
        QVERIFY2(labels.contains("was") && labels.contains("ended") && labels.contains("pop"),
                 qPrintable(labels.join('|')));
        const QString story = user.widget<QLabel>("story").text();
        QVERIFY(story.contains("robot at") && !story.contains("guard") && !story.contains("hero"));
        auto& code = user.widget<QPlainTextEdit>("sourceCode");
        QTRY_VERIFY(code.textCursor().block().text().contains("trace.contact(robot.id"));
        const auto& variables = user.widget<QTableWidget>("variables");
        QCOMPARE(variables.item(rowOf(variables, "state", 0), 1)->text(), "walk");
    }

    void aLineOpensInTheUsersEditor() {
#ifdef Q_OS_UNIX
        Driver user;
        const QString script = user.write("editor.sh", "printf '%s' \"$1\" >\"$0.out\"\n");
        const QString source = user.write("my $(game).lua", "-- one\n<b>two</b>\n");
        QSettings().setValue("editor", "sh \"" + script + "\" %f:%l");
        user.window().traces().open(
            user.write("game.grazetrace", "{\"graze_trace\": 1}\n"
                                          "{\"tick\": 0, \"bodies\": [{\"id\": \"p\", \"shape\": \"circle\", \"x\": 0, "
                                          "\"y\": 0, \"r\": 2, \"where\": \"res://my $(game).lua:2\"}]}"));
        QTRY_VERIFY_WITH_TIMEOUT(user.document().isTrace(), patience);
        user.settle();
        QTRY_VERIFY(user.widget<QPlainTextEdit>("sourceCode").textCursor().block().text().endsWith("<b>two</b>"));
        for (QAbstractButton* button : user.widget<QLabel>("where").parentWidget()->findChildren<QAbstractButton*>()) {
            if (button->text() == "Open") {
                QTest::mouseClick(button, Qt::LeftButton);
            }
        }
        QTRY_COMPARE_WITH_TIMEOUT(QString(Driver::read(script + ".out")), source + ":2", patience);
#else
        QSKIP("Its editor is a shell script.");
#endif
    }

    void groupsOpenAndCanBeIgnored() {
        Driver user;
        QTableWidget& problems = openExample(user);
        QCOMPARE(problems.item(0, 1)->text(), "tunnel");
        const int rows = problems.rowCount();
        press(problems, rowOf(problems, "snag"));
        QCOMPARE(problems.rowCount(), rows + 3);
        const QString before = user.tab("Problems");

        problems.scrollToTop();
        emit problems.customContextMenuRequested(problems.visualItemRect(problems.item(0, 2)).center());
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr && menu->actions().at(2)->text() == "Ignore all of hero");
        menu->actions().at(2)->trigger();
        menu->close();
        user.settle();
        QVERIFY(rowOf(problems, "tunnel") < 0 && rowOf(problems, "snag") < 0 && rowOf(problems, "pop") >= 0);
        press(problems, rowOf(problems, "5 ignored, by: finding a=hero", 2));
        user.settle();
        QCOMPARE(user.tab("Problems"), before);
    }

    void findListsTheTicksOfAQuery() {
        Driver user;
        openExample(user);
        user.key(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "body properties.state=dead");
        user.settle();
        auto& log = user.widget<QTableView>("log");
        QCOMPARE(log.model()->rowCount(), 1);
        Driver::clickCell(log, 0, 2);
        QCOMPARE(user.frame().tick, 129);
    }

    void aClipOpensByItselfAndBecomesALevel() {
        Driver user;
        openExample(user);
        const QString path = user.path("pop.grazetrace");
        user.inDialog([&] { user.actions().share.saveClip.trigger(); },
                      [&](QDialog& dialog) {
                          if (auto* name = dialog.findChild<QLineEdit*>("fileNameEdit")) {
                              name->setText(path);
                          } else {
                              dialog.findChild<QDoubleSpinBox*>("clipFrom")->setValue(35);
                              dialog.findChild<QDoubleSpinBox*>("clipTo")->setValue(45);
                          }
                          dialog.accept();
                      });
        user.settle();
        user.window().traces().open(path);
        QTRY_COMPARE_WITH_TIMEOUT(user.window().traces().name(), "pop.grazetrace", patience);
        user.settle();
        QCOMPARE(user.workbench().debugger.lastTick(), 45);
        QVERIFY(rowOf(user.widget<QTableWidget>("problems"), "pop") >= 0);

        user.actions().trace.openAsLevel.trigger();
        QVERIFY(!user.document().isTrace() && user.notice().contains("\"hero\" is the player"));
        QCOMPARE(kindOf(user.object("hero").motion), MotionKind::Platformer);
    }
};

GRAZE_SUITE(causes, CausesTest)

} // namespace causes_suite

#include "causes_test.moc"
