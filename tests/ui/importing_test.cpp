#include "driver.h"
#include "importing/import_dialog.h"
#include "motions/platformer/platformer.h"
#include "support/checks.h"
#include "support/godot.h"
#include "support/ldtk.h"
#include "support/levels.h"
#include "support/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QPlainTextEdit>
#include <QSaveFile>
#include <QSignalSpy>
#include <QSlider>
#include <QTabWidget>
#include <QTreeWidget>

namespace importing_suite {

using namespace graze;
using namespace graze::ui;
using namespace graze::testing;

namespace {

QByteArray mapWithGateAt(int x, const std::string& more = {}) {
    return QByteArray::fromStdString(
        tmx(tileset("<image source='art.png' width='16' height='16'/>") + tileLayer("Walls", {1, 1}) +
            tileLayer("Grass", {0, 0, 0, 1}) +
            objectLayer("Things",
                        fmt::format("<object id='7' type='Gate' x='{}' y='32' width='8' height='16'/>{}", x, more))));
}

constexpr const char* start = "<object id='1' name='start' x='8' y='48'><point/></object>";

void settle(const ImportDialog& dialog) {
    QTRY_VERIFY(!dialog.isBusy());
}

/// Does `act`, and hands the import dialog that it raises to `use`, which must close it.
void inDialog(Driver& user, const std::function<void()>& act, const std::function<void(ImportDialog&)>& use) {
    bool shown = false;
    QTimer look;
    QObject::connect(&look, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<ImportDialog*>(QApplication::activeModalWidget());
            dialog != nullptr && !dialog->isBusy()) {
            look.stop();
            shown = true;
            use(*dialog);
            if (QTest::currentTestFailed()) {
                dialog->reject();
            }
        }
    });
    look.start(10);
    act();
    user.activate();
    QVERIFY(shown);
}

void importAsGuessed(Driver& user, const QString& path) {
    inDialog(
        user, [&] { user.workbench().files.open(path); }, &ImportDialog::accept);
    user.workbench().canvas.lookAt({32, 32}, 4);
}

QTreeWidgetItem& rowOf(ImportDialog& dialog, const QString& name) {
    return *dialog.findChild<QTreeWidget*>("choices")->findItems(name, Qt::MatchRecursive).at(0);
}

void chooseRole(ImportDialog& dialog, const QString& name, const QString& role) {
    QTreeWidget& list = *rowOf(dialog, name).treeWidget();
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(&rowOf(dialog, name)).center());
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu != nullptr);
    for (QAction* action : menu->actions()) {
        if (action->text() == role) {
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            break;
        }
    }
    settle(dialog);
}

/// Takes those entries of the open menu and of its submenus in turn.
void choose(const QStringList& texts) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu != nullptr);
    QList<QAction*> actions = menu->actions();
    for (const QString& text : texts) {
        const auto found = std::ranges::find(actions, text, &QAction::text);
        QVERIFY2(found != actions.end(), qPrintable(text));
        (*found)->menu() != nullptr ? static_cast<void>(actions = (*found)->menu()->actions()) : (*found)->trigger();
    }
    menu->close();
}

/// Two tiles of 16 px: a red and a green one.
void writeArt(const Driver& user) {
    QImage art(32, 16, QImage::Format_RGB32);
    art.fill(Qt::red);
    QPainter(&art).fillRect(16, 0, 16, 16, Qt::green);
    QVERIFY(art.save(user.path("art.png")));
}

const std::string twoTiles = "<image source='art.png' width='32' height='16'/>";

/// As Tiled does it: by replacing the file.
void saveOver(const QString& path, const QByteArray& bytes) {
    QSaveFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.commit());
}

} // namespace

class ImportingTest : public QObject {
    Q_OBJECT

private slots:
    void aGridsCellSizeAndEmptyValueTakeArithmetic() {
        Driver user;
        const QString grid = user.write("grid.csv", "6,6,6\n1,6,1\n");
        inDialog(
            user, [&] { user.workbench().files.open(grid); },
            [&](ImportDialog& dialog) {
                QTest::keyClicks(dialog.findChild<QLineEdit*>("cell"), "8*3");
                QLineEdit* empty = dialog.findChild<QLineEdit*>("empty");
                QTest::keyClicks(empty, "3/2");
                QTRY_VERIFY(empty->property("wrong").toBool()); // With no Enter, once the typing pauses.
                QVERIFY(dialog.findChild<QLabel*>("fieldProblem")->text().startsWith("\"3/2\" is no whole number"));
                QTest::keyClicks(empty, "*4");
                dialog.accept();
            });
        QCOMPARE(user.scene().layers.at(0).cellSize, (Vec2{24, 24}));
        QCOMPARE(user.scene().layers.at(0).cells.filled(), 2U);
    }

    void theDialogShowsTheGuessAndTakesCorrections() {
        Driver user;
        const QString map = user.write("cave.tmx", mapWithGateAt(40));
        inDialog(
            user, [&] { user.workbench().files.open(map); },
            [&](ImportDialog& dialog) {
                QVERIFY(rowOf(dialog, "Walls").text(2).startsWith("solid") &&
                        rowOf(dialog, "Gate").text(2).startsWith("none"));
                QVERIFY(dialog.findChild<QPlainTextEdit*>("leftOut")->toPlainText().contains("art.png"));
                chooseRole(dialog, "Grass", "ladder");
                chooseRole(dialog, "Gate", "goal");
                chooseRole(dialog, "Gate", "As guessed");
                QVERIFY(dialog.findChild<QLabel*>("summary")->text().contains("Cells: 3."));
                QLineEdit* size = dialog.findChild<QLineEdit*>("playerSize");
                QTest::keyClicks(size, "6x");
                settle(dialog);
                dialog.accept();
                QVERIFY(dialog.isVisible() && size->property("wrong").toBool());
                QVERIFY(dialog.findChild<QLabel*>("fieldProblem")->text().startsWith("\"6x\" is no size"));
                QTest::keyClicks(size, " 2*(3+2)");
                settle(dialog);
                const Canvas& preview = *dialog.findChild<Canvas*>();
                QTest::mouseClick(preview.viewport(), Qt::LeftButton, {},
                                  preview.camera().toScreen(Vec2{20, 50}).toPoint());
                dialog.accept();
            });
        QCOMPARE(user.object("hero").shape, (Shape{.at = {17, 40}, .size = {6, 10}}));
        QVERIFY(kindOf(user.object("hero").motion) == MotionKind::Platformer);
        QCOMPARE(linkOf(user.scene())->options.rules, std::vector<std::string>{"layer:Grass=ladder"});

        user.choosingFile(user.path("cave.graze"), [&] { user.actions().file.save.trigger(); });
        QCOMPARE(Driver::read(map), mapWithGateAt(40));
        inDialog(
            user, [&] { user.actions().source.importSettings.trigger(); },
            [&](ImportDialog& dialog) {
                chooseRole(dialog, "Gate", "deadly");
                dialog.accept();
            });
        QVERIFY(user.object("Gate#7").surface.deadly && user.scene().objects.find("hero"));
        user.actions().edit.undo.trigger();
        QVERIFY(user.object("Gate#7").marker && user.document().history().isClean());
    }

    void aLevelWithNoPlayerGetsOneWithAClick() {
        Driver user;
        importAsGuessed(user, user.write("grid.csv", "0,0,0,0\n0,0,0,0\n0,0,0,0\n1,1,1,1\n"));
        user.click({24, 24});
        QVERIFY(kindOf(user.object("hero").motion) == MotionKind::Platformer);
    }

    void aSavedSourceArrivesAsAnEditAndOverridesStay() {
        Driver user;
        const QString map = user.write("cave.tmx", mapWithGateAt(40, start));
        importAsGuessed(user, map);
        user.click({44, 40});
        user.tick("object.marker/0");
        QSignalSpy resets(&user.document(), &Document::wasReset);
        saveOver(map, mapWithGateAt(50, start));
        QTRY_COMPARE(user.object("Gate#7").shape.at.x, 50);
        QVERIFY(!user.object("Gate#7").marker && resets.empty() && user.document().selection().contains(0));

        saveOver(map, "<map");
        QTRY_VERIFY(user.notice().contains("not valid XML"));
        saveOver(map, mapWithGateAt(30, start));
        QTRY_COMPARE(user.object("Gate#7").shape.at.x, 30);
        user.actions().source.revert.trigger();
        QTRY_VERIFY(user.object("Gate#7").marker);

        user.actions().source.detach.trigger();
        QVERIFY(!user.object("Gate#7").imported && !user.workbench().files.source().link());
        user.actions().edit.undo.trigger();
        QVERIFY(user.workbench().files.source().link());
    }

    void aSourceIsFollowedAfterItsFolderWasGone() {
        Driver user;
        QVERIFY(QDir().mkpath(user.path("game/maps")));
        importAsGuessed(user, user.write("game/maps/cave.tmx", mapWithGateAt(40, start)));
        QVERIFY(QDir(user.path("game")).removeRecursively());
        QTRY_VERIFY(user.notice().contains("cannot be read"));
        for (const int x : {50, 30}) {
            QVERIFY(QDir().mkpath(user.path("game/maps")));
            user.write("game/maps/cave.tmx", mapWithGateAt(x, start));
            QTRY_COMPARE(user.object("Gate#7").shape.at.x, x);
            QVERIFY(QDir().rename(user.path("game"), user.path(QString::number(x))));
        }
    }

    void anotherLevelAndBackLeavesOnePlayerWithItsTuning() {
        Driver user;
        const std::string project = ldtkProject({ldtkLevel("A", {ldtkEntity("Player", "a", 0)}), ldtkLevel("B", {})});
        importAsGuessed(user, user.write("w.ldtk", withQuotes(project).c_str()));
        user.click({8, 8});
        user.enter("motion.speed/0", "5");
        const Object tuned = user.object("Player#a");
        const auto switchTo = [&](const QString& level) {
            inDialog(
                user, [&] { user.actions().source.importSettings.trigger(); },
                [&](ImportDialog& dialog) {
                    dialog.findChild<QComboBox*>("level")->setCurrentText(level);
                    settle(dialog);
                    const Canvas& preview = *dialog.findChild<Canvas*>();
                    QTest::mouseClick(preview.viewport(), Qt::LeftButton, {},
                                      preview.camera().toScreen(Vec2{40, 12}).toPoint());
                    dialog.accept();
                });
        };
        switchTo("B");
        QVERIFY(user.window().windowTitle().startsWith("B"));
        QVERIFY(user.object("hero").motion == tuned.motion && tuned.motion != motionOf(kindOf(tuned.motion)));
        switchTo("A");
        QVERIFY(user.scene().objects.size() == 1 && user.object("Player#a") == tuned);
    }

    void theGuessIsCorrectedByPointing() {
        Driver user;
        writeArt(user);
        const std::string map =
            tmx(tileset(twoTiles, "columns='2'") + tileLayer("fg", {0, 0, 0, 0, 1, 2}) +
                objectLayer("Things", "<object id='7' name='urn' x='40' y='32' width='8' height='16'/>"));
        inDialog(
            user, [&] { user.workbench().files.open(user.write("cave.tmx", map.c_str())); },
            [&](ImportDialog& dialog) {
                QVERIFY(dialog.findChild<QLabel*>("doubts")->text().contains("layer:fg=solid"));
                const Canvas& preview = *dialog.findChild<Canvas*>();
                const auto point = [&](Vec2 at, const QStringList& entries) {
                    QTest::mouseClick(preview.viewport(), Qt::LeftButton, {}, preview.camera().toScreen(at).toPoint());
                    choose(entries);
                    settle(dialog);
                };
                point({44, 40}, {"All called urn", "pickup"});
                dialog.findChild<QTabWidget*>("roleTabs")->setCurrentIndex(1);
                auto* sheet = dialog.findChild<QWidget*>("tileSheet");
                QTest::mousePress(sheet, Qt::LeftButton, {}, {5, 5});
                QTest::mouseRelease(sheet, Qt::LeftButton, {}, {100, 20});
                choose({"ice"});
                settle(dialog);
                point({24, 24}, {"This tile, number 2", "deadly"});
                QVERIFY(!dialog.findChild<QLabel*>("doubts")->isVisible());
                point({8, 17}, {"&Start the player here"});
                dialog.accept();
            });
        CHECK_SAME(linkOf(user.scene())->options.rules, "name:urn=pickup", "tile:art.png@0,0-16,0=ice",
                   "value:2=deadly");
        QVERIFY(user.scene().layers.at(0).cells.at({0, 1}) == 'I' && user.scene().objects.find("hero"));
    }

    void theArtHasItsBackgroundItsSliderAndItsTileTypes() {
        Driver user;
        writeArt(user);
        const auto shaped = [](int id) {
            return fmt::format(
                "<tile id='{0}'><objectgroup><object x='0' y='{1}' width='16' height='4'/></objectgroup></tile>", id,
                8 + id);
        };
        const std::string map =
            tmx(tileset(twoTiles + shaped(0) + shaped(1), "columns='2'") + tileLayer("Lava", {1, 2}),
                "backgroundcolor='#0000ff'");
        importAsGuessed(user, user.write("cave.tmx", map.c_str()));
        Canvas& canvas = user.workbench().canvas;
        auto* slider = user.actions().view.artStrength.defaultWidget()->findChild<QSlider*>();
        slider->setValue(100);
        const QImage picture = canvas.picture();
        QCOMPARE(picture.pixelColor((canvas.camera().toScreen(Vec2{40, 40}) * picture.devicePixelRatio()).toPoint()),
                 QColor(Qt::blue));
        slider->setValue(40);
        const QListWidgetItem* second = user.widget<QListWidget>("tiles").findItems("deadly 2", Qt::MatchExactly).at(0);
        QCOMPARE(second->icon().pixmap(26).toImage().pixelColor(13, 5), QColor(Qt::green));
    }

    void roomsHaveNamesAndAListAndThingsNoUuid() {
        Driver user;
        const std::string uuid = "a315d323-66b0-11ec-9cd7-8ddce09157b";
        const std::string chest =
            ldtkEntity("Chest", uuid + "2", 40, "'fieldInstances': [{'__identifier': 'gold', '__value': 5}]");
        const std::string project = ldtkProject(
            {ldtkLevel("A", {ldtkEntity("Player", uuid + "0", 0), ldtkEntity("Chest", uuid + "1", 20), chest}),
             ldtkLevel("B", {ldtkEntity("Player", "b", 0)})});
        importAsGuessed(user, user.write("w.ldtk", withQuotes(project).c_str()));
        QVERIFY2(user.labels().contains("A") && user.labels().contains("Chest 2"), qPrintable(user.labels().join('|')));
        auto& list = user.widget<QAbstractItemView>("sceneList");
        QCOMPARE(list.model()->index(1, 0).data().toString(), "Player");
        Driver::clickCell(list, 3);
        user.enter("property.0/1", "a few");
        user.enter("property.1/0", "locked");
        user.enter("property.1/1", "true");
        QCOMPARE(user.object("Chest#" + uuid + "2").properties.text, R"({"gold": "a few", "locked": true})");
        user.enter("property.0/0", " ");
        QCOMPARE(user.object("Chest#" + uuid + "2").properties.text, R"({"locked": true})");

        auto& rooms = user.widget<QComboBox>("rooms");
        QTest::keyClick(&rooms, Qt::Key_Down);
        QTRY_VERIFY(user.scene().objects.find("Player#b"));
        user.actions().edit.undo.trigger();
        QTRY_COMPARE(rooms.currentText(), "A");
    }

    void aGodotSceneFollowsItsPlayersScript() {
        Driver user;
        const QString script = user.write("hero.gd", "const SPEED = 120\nconst JUMP_FORCE = 300\n");
        const std::string level = godotLevel(godotBody("Player", "CharacterBody2D", "script = ExtResource('s')") +
                                                 godotBody("Floor", "StaticBody2D", "position = Vector2(0, 20)"),
                                             godotReference("Script", "hero.gd", "s"));
        inDialog(
            user, [&] { user.workbench().files.open(user.write("level.tscn", withQuotes(level).c_str())); },
            [](ImportDialog& dialog) {
                QVERIFY(dialog.findChild<QPlainTextEdit*>("leftOut")->toPlainText().contains(
                    "SPEED = 120 (hero.gd, line 1)"));
                dialog.accept();
            });
        saveOver(script, "const SPEED = 240\nconst JUMP_FORCE = 300\n");
        QTRY_COMPARE(user.object("Player").motion.as<Platformer>().speed, 4);
    }

    void aPictureIsNeverWrittenOverTheArt() {
        Driver user;
        const QString art = user.write("art.png", "the art");
        importAsGuessed(user, user.write("art.tmx", mapWithGateAt(40, start)));
        QStringList said;
        user.inDialog([&] { user.actions().file.exportPicture.trigger(); },
                      [&](QDialog& dialog) {
                          if (auto* box = qobject_cast<QMessageBox*>(&dialog)) {
                              said << box->text();
                              box->accept();
                              return;
                          }
                          auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
                          said << name->text();
                          name->setText(said.size() == 1 ? art : user.path("other.png"));
                          QTest::keyClick(name, Qt::Key_Return);
                      });
        QCOMPARE(said.value(0), "art-canvas.png");
        QVERIFY(said.value(1).contains("own art"));
        QCOMPARE(Driver::read(art), "the art");
        QVERIFY(!QImage(user.path("other.png")).isNull());
    }

    void aSavedSourceRedoesTheRun() {
        Driver user;
        const QString map = user.write("cave.tmx", mapWithGateAt(40, start).replace("Gate", "Wall"));
        importAsGuessed(user, map);
        user.workbench().replayer.replay(parseInputs("30 right").value(), 30);
        QTRY_COMPARE(user.frame().bodies.at(0).at.x, 28);
        saveOver(map, mapWithGateAt(50, start).replace("Gate", "Wall"));
        QTRY_COMPARE(user.frame().bodies.at(0).at.x, 38);
        QCOMPARE(user.frame().tick, 30);
    }

    void aTilesetIsFollowedToo() {
        Driver user;
        user.write("set.tsx", "<tileset/>");
        importAsGuessed(
            user,
            user.write("m.tmx", tmx("<tileset firstgid='1' source='set.tsx'/>" + tileLayer("Walls", {1})).c_str()));
        user.write("set.tsx", "<tileset><tile id='0' type='ladder'/></tileset>");
        QTRY_VERIFY(user.scene().layers[0].cells.at({}) == 'H');
        QVERIFY(user.document().history().isClean());
    }

    void importedCellsArePaintedOverAndNotErased() {
        Driver user;
        importAsGuessed(user, user.write("cave.tmx", mapWithGateAt(40, start)));
        user.workbench().tools.choose(ToolKind::Erase);
        user.click({8, 8});
        QVERIFY(user.notice().contains("Detach from source"));
        user.workbench().tools.chooseGlyph('~');
        user.click({8, 24});
        QCOMPARE(user.scene().layers[0].cells.filled(), 2U);
        QVERIFY(user.scene().layers.at(1).cells.at({0, 1}) == '~' && !user.scene().layers[1].imported);
    }

    void theArtIsDimmedAndCanBeTurnedOff() {
        Driver user;
        QImage art(16, 16, QImage::Format_RGB32);
        art.fill(Qt::green);
        art.save(user.path("art.png"));
        importAsGuessed(user, user.write("cave.tmx", mapWithGateAt(40, start)));
        const auto greenAt = [&](Vec2 at) {
            const QColor color = user.picture().pixelColor(user.onScreen(at));
            return color.green() - color.red();
        };
        QVERIFY(greenAt({56.5, 8.5}) > 80 && greenAt({56.5, 8.5}) < 160);
        QVERIFY(greenAt({8.5, 8.5}) > 25 && greenAt({8.5, 8.5}) < 60);
        QVERIFY(greenAt({40.5, 8.5}) < 20);
        user.actions().view.art.trigger();
        QVERIFY(greenAt({56.5, 8.5}) < 20);
    }

    void aPastedGridBecomesAStamp() {
        Driver user;
        user.newScene();
        QApplication::clipboard()->setText("[[1, 0], [1, 1]]");
        user.actions().clipboard.paste.trigger();
        user.click({100, 100});
        QCOMPARE(user.scene().layers[0].cells.filled(), 3U);

        QApplication::clipboard()->setText("1\t2\n");
        inDialog(
            user, [&] { user.actions().clipboard.paste.trigger(); },
            [&](ImportDialog& dialog) {
                chooseRole(dialog, "2", "water");
                dialog.accept();
            });
        user.click({200, 100});
        QVERIFY(QString::fromStdString(user.text()).contains("#~"));
    }
};

GRAZE_SUITE(importing, ImportingTest)

} // namespace importing_suite

#include "importing_test.moc"
