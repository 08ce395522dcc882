#include "driver.h"

#include "support/suite.h"

#include <QApplication>
#include <QDir>
#include <QMessageBox>
#include <QProcess>

namespace safety_suite {

using namespace graze;
using namespace graze::ui;

namespace {

QByteArray sceneWithRadius(int radius) {
    return R"({"graze": 1, "objects": [{"id": "a", "shape": "circle", "x": 0, "y": 0, "r": )" +
           QByteArray::number(radius) + "}]}";
}

void drawARect(Driver& user) {
    user.key(Qt::Key_R);
    user.click(user.workbench().canvas.camera().centre);
}

QStringList copies() {
    return QDir(Recovery::folder()).entryList({"*.graze"});
}

/// Draws in `file`, and leaves its copy behind as a crash would. Gives the copy's path, less its ending.
QString leaveACopyOf(const QString& file, Driver& user) {
    const QString stem = Recovery::folder() + "/crashed";
    [&] {
        QVERIFY(user.workbench().files.open(file));
        drawARect(user);
        QTRY_COMPARE_WITH_TIMEOUT(QDir(Recovery::folder()).entryList({"*.digest"}).size(), 1, 30'000);
        for (const QFileInfo& part : QDir(Recovery::folder()).entryInfoList({"*.graze", "*.origin", "*.digest"})) {
            QVERIFY(QFile::copy(part.filePath(), stem + "." + part.suffix()));
        }
        user.answering({QMessageBox::Discard}, [&] { user.key(Qt::Key_N, Qt::ControlModifier); });
    }();
    return stem;
}

QStringList answerOffers(Driver& user, int answer) {
    return user.answering({answer}, [&] { user.workbench().recovery.offerLeftovers(); });
}

} // namespace

/// An editor that opens a file, draws in it, and waits to be killed. A test below starts it as a second process.
class Victim : public QObject {
    Q_OBJECT

private slots:
    void drawsAndWaits() {
        constexpr int patience = 120'000; // ms
        Driver user(qEnvironmentVariable("VICTIM_DATA"));
        QVERIFY(user.workbench().files.open(qEnvironmentVariable("VICTIM_FILE")));
        drawARect(user);
        QTest::qWait(patience);
    }
};

GRAZE_SUITE(victim, Victim)

/// Work that a crash or another program could cost.
class SafetyTest : public QObject {
    Q_OBJECT

private slots:
    void aKilledEditorsWorkIsRecovered() {
        Driver user;
        const QString file = user.write("level.graze", sceneWithRadius(8));
        const auto offers = [&](int answer) { return answerOffers(user, answer); };
        QProcess victim;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", user.path("")); // It will have no chance to clear up.
        environment.insert("VICTIM_DATA", user.path(""));
        environment.insert("VICTIM_FILE", file);
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(), {"victim"});
        QTRY_COMPARE_WITH_TIMEOUT(copies().size(), 1, 60'000);
        QVERIFY(offers(QMessageBox::Open).empty()); // It is still alive.
        victim.kill();
        QVERIFY(victim.waitForFinished());

        QVERIFY(offers(QMessageBox::Cancel).value(0).contains("level.graze"));
        QCOMPARE(offers(QMessageBox::Open).size(), 1);
        QCOMPARE(user.object("rect").shape.size, (Vec2{32, 32}));
        QVERIFY(user.window().isWindowModified());
        QCOMPARE(Driver::read(file), sceneWithRadius(8));
        QCOMPARE(copies().size(), 1); // Now its own, against the next crash.
        user.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(Driver::read(file).toStdString(), user.text());
        QVERIFY(copies().empty());
    }

    void recoveredWorkDoesNotSilentlyReplaceANewerFile() {
        Driver user;
        const QString file = user.write("level.graze", sceneWithRadius(8));
        const QString stem = leaveACopyOf(file, user);
        QVERIFY(!answerOffers(user, QMessageBox::Cancel).at(0).contains("has changed"));
        user.write("level.graze", sceneWithRadius(9));
        QVERIFY(answerOffers(user, QMessageBox::Cancel).at(0).contains("has changed"));
        QVERIFY(QFile::remove(stem + ".digest")); // As the first release leaves it.
        QVERIFY(answerOffers(user, QMessageBox::Open).at(0).contains("has changed"));
        const auto save = [&] { user.key(Qt::Key_S, Qt::ControlModifier); };
        QCOMPARE(user.answering({QMessageBox::Cancel}, save).size(), 1);
        QCOMPARE(Driver::read(file), sceneWithRadius(9));
        QCOMPARE(user.answering({QMessageBox::Save}, save).size(), 1);
        QCOMPARE(Driver::read(file).toStdString(), user.text());
    }

    void aCopyIsOfferedWhateverItsLockSays() {
        Driver user;
        QFile lock(leaveACopyOf(user.write("level.graze", sceneWithRadius(8)), user) + ".lock");
        for (const char* text : {"", "1\ngraze\nanother-host\nanother-machine\nanother-boot\n"}) {
            QVERIFY(lock.open(QIODevice::WriteOnly) && lock.write(text) >= 0);
            lock.close();
            QCOMPARE(answerOffers(user, QMessageBox::Cancel).size(), 1);
        }
    }

    void aCopyThatCannotBeWrittenIsToldOfAndTriedAgain() {
        Driver user;
        user.newScene();
        QFile obstacle(Recovery::folder());
        QVERIFY(QDir().mkpath(QFileInfo(obstacle).path()) && obstacle.open(QIODevice::WriteOnly));
        drawARect(user);
        QTRY_VERIFY_WITH_TIMEOUT(user.notice().contains("No copy of your work"), 30'000);
        QVERIFY(obstacle.remove());
        QTRY_COMPARE_WITH_TIMEOUT(copies().size(), 1, 30'000);
    }

    void aSceneIsFollowedAfterItsFolderWasGone() {
        Driver user;
        QVERIFY(QDir().mkpath(user.path("a/b")));
        QVERIFY(user.workbench().files.open(user.write("a/b/s.graze", sceneWithRadius(8))));
        QVERIFY(QDir(user.path("a")).removeRecursively());
        QTRY_VERIFY(user.notice().contains("cannot be read"));
        QVERIFY(QDir().mkpath(user.path("a/b")));
        user.write("a/b/s.graze", sceneWithRadius(9));
        QTRY_COMPARE(user.object("a").shape.radius, 9.0);
    }

    void workThatIsThrownAwayLeavesNoCopy() {
        Driver user;
        user.newScene();
        drawARect(user);
        QTRY_COMPARE_WITH_TIMEOUT(copies().size(), 1, 30'000);
        user.answering({QMessageBox::Discard}, [&] { user.key(Qt::Key_N, Qt::ControlModifier); });
        QVERIFY(copies().empty());
    }

    void anOutsideChangeIsReloadedEvenAfterABrokenOrReplacedFile() {
        Driver user;
        QVERIFY(user.workbench().files.open(user.write("a.graze", sceneWithRadius(8))));
        user.write("a.graze", sceneWithRadius(9));
        QTRY_COMPARE(user.object("a").shape.radius, 9.0);
        user.write("a.graze", "{");
        QTRY_VERIFY(user.notice().contains("line 1"));
        QCOMPARE(user.object("a").shape.radius, 9.0);
        QVERIFY(QFile::remove(user.path("a.graze")));
        QTRY_VERIFY(user.notice().contains("cannot be read"));
        QVERIFY(QFile::rename(user.write("new.graze", sceneWithRadius(10)), user.path("a.graze")));
        QTRY_COMPARE(user.object("a").shape.radius, 10.0);
        QVERIFY(!user.window().isWindowModified());
    }

    void withEditsAnOutsideChangeIsAskedAbout() {
        Driver user;
        QVERIFY(user.workbench().files.open(user.write("a.graze", sceneWithRadius(8))));
        drawARect(user);
        const std::string mine = user.text();
        for (const int answer : {QMessageBox::No, QMessageBox::Yes}) {
            const QStringList asked = user.answering({answer}, [&] {
                user.write("a.graze", sceneWithRadius(answer));
                QTRY_COMPARE(user.answered(), 1);
            });
            QCOMPARE(asked.size(), 1);
            QCOMPARE(user.text() == mine, answer == QMessageBox::No);
        }
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.text(), mine);
    }

    void aSaveAsksBeforeItReplacesAChangeThatWasNotSeenYet() {
        Driver user;
        QVERIFY(user.workbench().files.open(user.write("a.graze", sceneWithRadius(8))));
        user.write("a.graze", sceneWithRadius(9));
        QCOMPARE(user.answering({QMessageBox::Cancel}, [&] { user.workbench().files.save(); }).size(), 1);
        QCOMPARE(Driver::read(user.path("a.graze")), sceneWithRadius(9));
    }
};

GRAZE_SUITE(safety, SafetyTest)

} // namespace safety_suite

#include "safety_test.moc"
