#include "driver.h"

#include "support/suite.h"

#include <QDir>
#include <QListWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QWindow>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

namespace opening_and_saving_suite {

using namespace graze;
using namespace graze::ui;

class OpeningAndSavingTest : public QObject {
    Q_OBJECT

    static constexpr const char* oneRect =
        R"({"graze": 1, "objects": [{"id": "a", "shape": "rect", "x": 0, "y": 0, "w": 8, "h": 8}]})";

    static void drawSomething(Driver& user) {
        user.key(Qt::Key_C);
        user.click(user.workbench().canvas.camera().centre);
    }

    static void save(Driver& user) { user.key(Qt::Key_S, Qt::ControlModifier); }

private slots:
    void aBadFileSaysWhereAndWhyAndLosesNothing() {
        Driver user;
        user.newScene();
        drawSomething(user);
        const std::string work = user.text();
        const QString bad = user.write("bad.graze", QByteArray(oneRect).replace(R"("w": 8)", R"("w": -8)"));
        const QStringList said = user.answering({QMessageBox::Ok}, [&] { user.workbench().files.open(bad); });
        QCOMPARE(said.size(), 1);
        QVERIFY2(said.front().contains("bad.graze: objects[0].w: -8 is not above 0"), qPrintable(said.front()));
        QCOMPARE(user.text(), work);
        QVERIFY(user.document().history().canUndo());
    }

    void aSaveThatCannotBeMadeSaysWhyAndLosesNothing() {
        Driver user;
        QVERIFY(QDir().mkdir(user.path("folder")));
        user.choosingFile(user.write("folder/a.graze", oneRect), [&] { user.key(Qt::Key_O, Qt::ControlModifier); });
        drawSomething(user);
        QVERIFY(QDir(user.path("folder")).removeRecursively());
        QVERIFY(user.answering({QMessageBox::Ok}, [&] { save(user); }).value(0).contains("cannot be written"));
        QVERIFY(user.window().isWindowModified());
        user.choosingFile(user.path("b.graze"), [&] { user.key(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier); });
        QCOMPARE(Driver::read(user.path("b.graze")).toStdString(), user.text());
        QVERIFY(!user.window().isWindowModified());
    }

    void aFullDiskLeavesTheOldFileWhole() {
#ifdef Q_OS_UNIX
        Driver user;
        QVERIFY(user.workbench().files.open(user.write("a.graze", oneRect)));
        drawSomething(user);
        QCoreApplication::processEvents();
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit tight{40, before.rlim_max};
        static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
        setrlimit(RLIMIT_FSIZE, &tight);
        const QStringList said = user.answering({QMessageBox::Ok}, [&] { save(user); });
        setrlimit(RLIMIT_FSIZE, &before);
        QVERIFY(said.value(0).contains("Make room"));
        QCOMPARE(Driver::read(user.path("a.graze")), oneRect);
        QVERIFY(user.window().isWindowModified());
#else
        QSKIP("There is no limit on file sizes to set here.");
#endif
    }

    void unsavedWorkIsAskedAbout() {
        Driver user;
        QVERIFY(user.workbench().files.open(user.write("a.graze", oneRect)));
        drawSomething(user);
        const std::string work = user.text();
        user.answering({QMessageBox::Cancel}, [&] { QVERIFY(!user.window().close()); });
        user.answering({QMessageBox::Cancel}, [&] { user.key(Qt::Key_N, Qt::ControlModifier); });
        QCOMPARE(user.text(), work);

        // Opening the same file again, and saving on the way, must show what was saved.
        user.answering({QMessageBox::Save}, [&] { user.workbench().files.open(user.path("a.graze")); });
        QCOMPARE(user.text(), work);
        drawSomething(user);
        user.answering({QMessageBox::Discard}, [&] { user.key(Qt::Key_N, Qt::ControlModifier); });
        QCOMPARE(user.scene().objects.size(), 0);
        QCOMPARE(Driver::read(user.path("a.graze")).toStdString(), work);
    }

    void aValueStillBeingTypedIsSaved() {
        Driver user;
        QVERIFY(user.workbench().files.open(user.write("a.graze", oneRect)));
        auto& name = user.widget<QWidget>("world.name/0");
        name.setFocus();
        QTest::keyClicks(&name, "Cave");
        save(user);
        QVERIFY(Driver::read(user.path("a.graze")).contains(R"("name": "Cave")"));
    }

    void warnsOfUnknownKeysAndBeforeDroppingComments() {
        Driver user;
        const QByteArray original = "// mine\n" + QByteArray(oneRect).replace(R"("h": 8)", R"("h": 8, "soild": false)");
        const QString path = user.write("a.graze", original);
        QVERIFY(user.answering({QMessageBox::Ok}, [&] { user.workbench().files.open(path); })
                    .value(0)
                    .contains(R"("solid")"));
        QVERIFY(user.answering({QMessageBox::Cancel}, [&] { save(user); }).value(0).contains("comments"));
        QCOMPARE(Driver::read(path), original);
        user.answering({QMessageBox::Save}, [&] { save(user); });
        QVERIFY(Driver::read(path).contains(R"("soild": false)"));
        QVERIFY(user.answering({}, [&] { save(user); }).empty());
    }

    void aFileDroppedOnTheCanvasOpens() {
        Driver user;
        user.newScene();
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(user.write("é [*] %1.graze", oneRect))});
        QDragEnterEvent enter({640, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({640, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(user.window().windowHandle(), &enter);
        QVERIFY(enter.isAccepted());
        QCoreApplication::sendEvent(user.window().windowHandle(), &drop);
        QTRY_COMPARE(user.scene().objects.size(), 1);
        QCOMPARE(user.window().windowHandle()->title(), "é [*] %1.graze — Graze");
    }

    void recentFilesAreNewestFirstAndForgetWhatIsGone() {
        Driver user;
        for (const char* name : {"a.graze", "b.graze", "a.graze"}) {
            QVERIFY(user.workbench().files.open(user.write(name, oneRect)));
        }
        user.restart();
        auto& recent = user.widget<QListWidget>("recent");
        QCOMPARE(recent.count(), 2);
        QVERIFY(recent.item(0)->text().startsWith("a.graze"));
        QVERIFY(QFile::remove(user.path("a.graze")));
        QVERIFY(user.answering({QMessageBox::Ok}, [&] { Driver::clickCell(recent, 0); })
                    .value(0)
                    .contains("cannot be read"));
        user.restart();
        QCOMPARE(user.widget<QListWidget>("recent").count(), 1);
    }
};

GRAZE_SUITE(opening_and_saving, OpeningAndSavingTest)

} // namespace opening_and_saving_suite

#include "opening_and_saving_test.moc"
