#include "common/arithmetic.h"
#include "document/examples.h"
#include "manual/manual_page.h"
#include "run_driving.h"
#include "support/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QDirIterator>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTableView>
#include <QTextBlock>

namespace everyday_suite {

using namespace graze;
using namespace graze::ui;
using namespace graze::ui::run_driving;

namespace {

QStringList disabledWithNoReason(Driver& user) {
    QStringList silent;
    for (const QMenu* menu : user.window().menuBar()->findChildren<QMenu*>()) {
        for (const QAction* action : menu->actions()) {
            silent << (!action->isEnabled() && obstacleOf(*action).isEmpty() ? QStringList{action->text()}
                                                                             : QStringList());
        }
    }
    return silent;
}

QString copied(Driver& user) {
    QApplication::clipboard()->clear();
    user.key(Qt::Key_C, Qt::ControlModifier);
    return QApplication::clipboard()->text();
}

QString copiedByMenu(Driver& user, QAbstractItemView& list) {
    const QPoint at = list.visualRect(list.model()->index(0, 0)).center();
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, list.viewport()->mapToGlobal(at));
    QApplication::sendEvent(list.viewport(), &event);
    QWidget* menu = QApplication::activePopupWidget();
    menu->actions().back()->trigger();
    menu->close();
    user.activate();
    return QApplication::clipboard()->text();
}

QString pageOnShow(QWidget& window) {
    return window.findChild<QTextBrowser*>("manualPage")->source().toString().remove("qrc:/docs/");
}

QString pageOfF1(Driver& user) {
    user.key(Qt::Key_F1);
    QString page = pageOnShow(user.window());
    user.widget<QDialog>("manual").close();
    user.activate();
    return page;
}

bool exists(const QUrl& link) {
    const QString text = Driver::read(':' + link.path());
    bool found = !text.isEmpty() && !link.hasFragment();
    for (const QString& line : text.split('\n')) {
        found = found || (line.startsWith('#') && ManualPage::anchorOf(line.section(' ', 1)) == link.fragment());
    }
    return found || (link.path().endsWith(".png") && QFile::exists(':' + link.path()));
}

/// In the y of the hero.
QLineEdit& enterHalfASum(Driver& user) {
    user.openScene(course);
    user.click({10, 70});
    auto& field = user.widget<QLineEdit>("shape.x/1");
    field.setFocus();
    retype(field, "320*");
    user.key(Qt::Key_Return);
    return field;
}

} // namespace

class EverydayTest : public QObject {
    Q_OBJECT

private slots:
    void arithmeticIsWorkedOutAndNothingElse() {
        for (const auto& [text, value] :
             {std::pair("320*3", 960.0), {" (1 + 2) × -4 ", -12}, {"1e3/8-5", 120}, {"2+3*4", 14}}) {
            QCOMPARE(evaluate(text).value(), value);
        }
        for (const char* text : {"", "3*", "(1", "1,5", "1 2", "sin(1)", "1/0", "1<2", "e"}) {
            QVERIFY2(!evaluate(text), text);
        }
    }

    void numberFieldsTakeArithmetic() {
        Driver user;
        user.openScene(course);
        auto& seed = user.widget<QLineEdit>("world.seed/0");
        QTest::mouseClick(user.window().windowHandle(), Qt::LeftButton, {}, seed.mapTo(&user.window(), QPoint(60, 8)));
        QCoreApplication::processEvents();
        QTest::keyClicks(&seed, "6*7");
        user.key(Qt::Key_Return);
        QCOMPARE(user.scene().world.seed, 42);
        user.click({10, 70});
        user.enter("shape.x/0", "320*3");
        user.enter("motion.speed/1", "60 * 3");
        QCOMPARE(user.object("hero").shape.at.x, 960);
        QCOMPARE(user.widget<QLineEdit>("motion.speed/0").text(), "3");
    }

    void anErrorShowsAtItsFieldWhichKeepsWhatWasTyped() {
        Driver user;
        const QLineEdit& field = enterHalfASum(user);
        const auto& problem = user.widget<QLabel>("fieldProblem");
        const QRect box(field.mapTo(&user.window(), QPoint()), field.size());
        QVERIFY(problem.text().contains("\"320*\" is no number") &&
                problem.geometry().intersects(box.translated(0, 8)));
        QVERIFY(!problem.geometry().intersects(box) && field.property("wrong").toBool());
        user.key(Qt::Key_2);
        QVERIFY(user.window().findChild<QLabel*>("fieldProblem") == nullptr && !field.property("wrong").toBool());
        user.key(Qt::Key_Return);
        QCOMPARE(user.object("hero").shape.at.y, 640);
    }

    void anErrorCanBeCopiedAndAClickOnItGoesToTheFieldThatItCovers() {
        Driver user;
        enterHalfASum(user);
        auto& problem = user.widget<QLabel>("fieldProblem");
        QTest::mousePress(&problem, Qt::LeftButton, {}, problem.rect().center());
        problem.setSelection(0, 6);
        user.key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "\"320*\"");
        auto& covered = user.widget<QLineEdit>("shape.w/1");
        const QPoint at = problem.mapFromGlobal(covered.mapToGlobal(covered.rect().center()));
        QVERIFY(problem.rect().contains(at));
        QTest::mouseClick(&problem, Qt::LeftButton, {}, at);
        QVERIFY(covered.hasFocus());
    }

    void aDialogStaysOpenOnATickThatIsNotThere() {
        Driver user;
        user.openScene(course);
        walk(user, 9);
        QString problem;
        user.inDialog([&] { user.actions().share.saveClip.trigger(); },
                      [&](QDialog& dialog) {
                          auto* to = dialog.findChild<QDoubleSpinBox*>("clipTo");
                          retype(*to->findChild<QLineEdit*>(), "4*5");
                          QTest::keyClick(to, Qt::Key_Return);
                          problem = dialog.isVisible() ? dialog.findChild<QLabel*>("fieldProblem")->text() : "closed";
                          dialog.reject();
                      });
        QCOMPARE(problem, "20 is no whole number from 0 to 10.");
    }

    void norDoesItTakeAPartOfWhatWasTypedOnceTheFieldIsLeft() {
        Driver user;
        user.openScene(course);
        walk(user, 9);
        QStringList shown;
        user.inDialog([&] { user.actions().share.saveClip.trigger(); },
                      [&](QDialog& dialog) {
                          QVERIFY(QTest::qWaitForWindowActive(&dialog));
                          auto* to = dialog.findChild<QDoubleSpinBox*>("clipTo");
                          to->setFocus();
                          retype(*to->findChild<QLineEdit*>(), "90");
                          QTest::keyClick(to, Qt::Key_Tab);
                          QVERIFY(!to->hasFocus());
                          auto* accept = dialog.findChild<QPushButton*>("accept");
                          accept->setFocus();
                          accept->click();
                          QVERIFY(dialog.isVisible() && to->hasFocus() && accept->isDefault());
                          QTest::keyClick(to, Qt::Key_Up);
                          const auto* problem = dialog.findChild<QLabel*>("fieldProblem");
                          QVERIFY(!problem->geometry().intersects(accept->parentWidget()->geometry()));
                          shown = {to->text(), problem->text()};
                          dialog.reject();
                      });
        QCOMPARE(shown, (QStringList{"90", "90 is no whole number from 0 to 10."}));
    }

    void aCommandThatCannotActSaysWhy() {
        Driver user;
        QCOMPARE(disabledWithNoReason(user), QStringList());
        user.openScene(course);
        QCOMPARE(disabledWithNoReason(user), QStringList());
        user.key(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(user.notice().startsWith("There is no run to share yet"));
        user.button(user.actions().run.stop);
        QVERIFY(user.notice().startsWith("There is no run yet"));
        user.click({10, 70});
        user.key(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(user.notice(), "That is first already.");
        user.window().traces().openBuiltIn(exampleTrace);
        user.settle();
        QCOMPARE(disabledWithNoReason(user), QStringList());
        user.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(user.notice().startsWith("A trace cannot be edited"));
    }

    void flippingASlopeWithNoMirrorImageSaysSo() {
        Driver user;
        user.openScene(R"("tile_types": {"q": {"name": "ramp", "polygons": [[[0, 1], [1, 0.3], [1, 1]]]}},)"
                       R"("layers": [{"id": "map", "patches": [{"rows": ["qJ"]}]}])");
        user.key(Qt::Key_M);
        user.drag({4, 4}, {20, 4});
        user.key(Qt::Key_X);
        QVERIFY(user.scene().layers[0].cells.at({0, 0}) == 'L');
        QVERIFY2(user.notice().startsWith("Some cells kept their shape. No tile type is the mirror image of ramp."),
                 qPrintable(user.notice()));
        user.pick("tiles", "wall");
        user.key(Qt::Key_X);
        QCOMPARE(user.notice(), "The tile type wall is its own mirror image.");
    }

    void listsAndTextsCanBeCopied() {
        Driver user;
        user.openScene(course);
        walk(user, 70);
        Driver::clickCell(user.widget<QListWidget>("contacts"), 0);
        QCOMPARE(copied(user), "hero ▸ crate  right  2 px");
        user.tab("Log");
        auto& log = user.widget<QTableView>("log");
        Driver::clickCell(log, 0);
        QVERIFY2(copied(user).contains("\thero") && !copied(user).contains('\n'), qPrintable(copied(user)));
        QCOMPARE(copiedByMenu(user, log).count('\n') + 1, log.model()->rowCount());

        auto& story = user.widget<QLabel>("story");
        QTest::mouseClick(&story, Qt::LeftButton, {}, story.rect().bottomRight() - QPoint(8, 8));
        story.setSelection(0, 60);
        QVERIFY2(copied(user).startsWith("•  The keys make its velocity (2, 0).\n•  Wants"), qPrintable(copied(user)));
        QVERIFY(user.workbench().canvas.hasFocus());
        user.actions().overlays.magnifier.trigger();
        user.picture();
        user.click({160, 60});
        QVERIFY(copied(user).contains("\"crate\""));
    }

    void f1OpensThePageForWhatTheUserIsAt() {
        Driver user;
        QCOMPARE(pageOfF1(user), "README.md");
        user.openScene(course);
        QCOMPARE(pageOfF1(user), "editor.md#objects");
        user.widget<QLineEdit>("world.seed/0").setFocus();
        QCOMPARE(pageOfF1(user), "editor.md#the-inspector");
        walk(user, 3);
        user.tab("Takes");
        user.key(Qt::Key_F1);
        auto& page = user.widget<QTextBrowser>("manualPage");
        QCoreApplication::processEvents();
        QCOMPARE(page.cursorForPosition({30, 12}).block().text(), "Takes");
        user.widget<QDialog>("manual").close();
        user.activate();
        QString inDialog;
        user.inDialog([&] { user.actions().share.saveClip.trigger(); },
                      [&](QDialog& dialog) {
                          QTest::keyClick(&dialog, Qt::Key_F1);
                          inDialog = pageOnShow(dialog);
                          dialog.reject();
                      });
        QCOMPARE(inDialog, "debugger.md#sharing-a-moment");
    }

    void everyLinkOfTheManualLeadsToAPageAndAHeading() {
        Driver user;
        QList<QUrl> links;
        for (const QWidget* widget : user.window().findChildren<QWidget*>()) {
            if (const QVariant page = widget->property("manualPage"); page.isValid()) {
                links << QUrl("qrc:/docs/" + page.toString());
            }
        }
        for (QDirIterator pages(":/docs", {"*.md"}, QDir::Files, QDirIterator::Subdirectories); pages.hasNext();) {
            const QString path = pages.next();
            static const QRegularExpression link("\\]\\(([^) ]+)\\)");
            for (const QRegularExpressionMatch& match : link.globalMatch(QString(Driver::read(path)))) {
                links << QUrl("qrc" + path).resolved(match.captured(1));
            }
        }
        QVERIFY(links.size() > 100);
        links.removeIf(exists);
        QCOMPARE(QUrl::toStringList(links).join(' '), "");
    }
};

GRAZE_SUITE(everyday, EverydayTest)

} // namespace everyday_suite

#include "everyday_test.moc"
