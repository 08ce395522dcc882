#include "driver.h"
#include "formats/picture/picture_tile.h"
#include "importing/export_dialog.h"
#include "importing/picture_dialog.h"
#include "support/pngs.h"
#include "support/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

// Pictures into the window, and collision out of it.

namespace exchange_suite {

using namespace graze;
using namespace graze::ui;
using namespace graze::testing;

namespace {

template <class Dialog>
QString settledSummaryOf(QDialog& dialog) {
    const bool hasSettled = QTest::qWaitFor([&] { return !dynamic_cast<Dialog&>(dialog).isBusy(); });
    return hasSettled ? dialog.findChild<QLabel*>("summary")->text() : QString();
}

void click(QDialog& dialog, const char* button) {
    QTest::mouseClick(dialog.findChild<QPushButton*>(button), Qt::LeftButton);
}

void exportAs(Driver& user, const QString& name) {
    user.inDialog([&] { user.actions().source.exportLevel.trigger(); },
                  [&](QDialog& dialog) {
                      dialog.findChild<QLineEdit*>("path")->setText(user.path(name));
                      click(dialog, "accept");
                  });
}

} // namespace

class ExchangeTest : public QObject {
    Q_OBJECT

private slots:
    void anOutlineFollowsItsSlidersAndItsFile() {
        Driver user;
        const auto disc = [](int x, int y) { return length(Vec2{x - 20.0, y - 20.0}) < 18; };
        const QString path = user.write("rock.png", QByteArray::fromStdString(pngOf(40, 40, disc)));
        QStringList summaries;
        user.inDialog([&] { user.workbench().files.open(path); },
                      [&](QDialog& dialog) {
                          summaries << settledSummaryOf<PictureDialog>(dialog);
                          dialog.findChild<QSlider*>("simplify")->setValue(3);
                          dialog.findChild<QSlider*>("simplify")->setValue(0);
                          summaries << settledSummaryOf<PictureDialog>(dialog);
                          click(dialog, "accept");
                      });
        const std::size_t points = user.object("rock#1").shape.points.size();
        QVERIFY(summaries[0] != summaries[1] && summaries[1] == QString("Polygons: 1. Points: %1.").arg(points));
        user.write("rock.png", QByteArray::fromStdString(pngOf(40, 40, [](int x, int) { return x < 9; })));
        QTRY_COMPARE(user.object("rock#1").shape.points.size(), 4U);
    }

    void aTilesetIsAddedToASceneAndPaintedWith() {
        Driver user;
        user.openScene(R"("objects": [{"id": "own", "shape": "rect", "x": 90, "y": 90, "w": 8, "h": 8}])");
        const QString path = user.write("tiles.png", QByteArray::fromStdString(tilesPng()));
        user.inDialog([&] { user.workbench().files.open(path); },
                      [&](QDialog& dialog) {
                          dialog.findChild<QComboBox*>("use")->setCurrentText("a tileset");
                          click(dialog, "add");
                      });
        user.activate();
        user.click({72, 88});
        QCOMPARE(user.scene().layers.at(0).cells.at({4, 5}), firstPictureGlyph);
        user.pick("tiles", "tile 2 0");
        user.click({72, 72});
        user.key(Qt::Key_X);
        user.click({88, 72});
        QCOMPARE(user.scene().layers.at(0).cells.at({5, 4}), (PictureTile{2, true}.glyph()));
        QVERIFY(std::ranges::is_permutation(user.scene().tileTypes->back().polygons.at(0),
                                            Polygon{{0, 0}, {1, 1}, {0, 1}}));
        QVERIFY(user.scene().objects.find("own") && user.workbench().files.source().link());
    }

    void aTileSizeTakesArithmeticAndItsErrorsShowAtItsField() {
        Driver user;
        const QString path = user.write("tiles.png", QByteArray::fromStdString(tilesPng()));
        QStringList problems;
        user.inDialog([&] { user.workbench().files.open(path); },
                      [&](QDialog& dialog) {
                          dialog.findChild<QComboBox*>("use")->setCurrentText("a tileset");
                          auto* cell = dialog.findChild<QLineEdit*>("cell");
                          for (const char* text : {"8*x8", "17/2", "500", "2*4 x 32/2"}) {
                              cell->selectAll();
                              QTest::keyClicks(cell, text);
                              settledSummaryOf<PictureDialog>(dialog);
                              click(dialog, "accept");
                              if (dialog.isVisible() && cell->property("wrong").toBool()) {
                                  problems << dialog.findChild<QLabel*>("fieldProblem")->text();
                              }
                          }
                      });
        QCOMPARE(problems.size(), 3);
        QVERIFY(problems[0].startsWith("\"8*x8\" is no size") && problems[1].startsWith("A tile has whole px") &&
                problems[2].startsWith("No such tile fits"));
        QCOMPARE(user.workbench().files.source().link()->options.cell, "8x16");
    }

    void aTilesetsSpacingTakesArithmetic() {
        Driver user;
        const QString path = user.write("tiles.png", QByteArray::fromStdString(tilesPng()));
        user.inDialog([&] { user.workbench().files.open(path); },
                      [&](QDialog& dialog) {
                          dialog.findChild<QComboBox*>("use")->setCurrentText("a tileset");
                          auto* spacing = dialog.findChild<QWidget*>("spacing")->findChild<QLineEdit*>();
                          spacing->selectAll();
                          QTest::keyClicks(spacing, "300");
                          settledSummaryOf<PictureDialog>(dialog);
                          click(dialog, "accept");
                          QVERIFY(dialog.isVisible() && spacing->text() == "300 px");
                          spacing->selectAll();
                          QTest::keyClicks(spacing, "2*2");
                          settledSummaryOf<PictureDialog>(dialog);
                          click(dialog, "accept");
                      });
        QVERIFY2(user.text().find("\"spacing\": 4") != std::string::npos, user.text().c_str());
    }

    void aPastedPictureIsSavedAndDrawnOver() {
        Driver user;
        user.newScene();
        const QImage picture = QImage::fromData(QByteArray::fromStdString(tilesPng()));
        QApplication::clipboard()->setImage(picture);
        user.inDialog([&] { user.key(Qt::Key_V, Qt::ControlModifier); },
                      [&](QDialog& dialog) {
                          if (auto* name = dialog.findChild<QLineEdit*>("fileNameEdit")) {
                              name->setText(user.path("sketch"));
                              QTest::keyClick(name, Qt::Key_Return);
                          } else {
                              dialog.findChild<QComboBox*>("use")->setCurrentText("art to draw over");
                              click(dialog, "add");
                          }
                      });
        QApplication::clipboard()->clear();
        QCOMPARE(QImage(user.path("sketch.png")).size(), picture.size());
        QTRY_VERIFY(user.workbench().files.source().art() != nullptr);
        QVERIFY(user.workbench().files.source().uses(user.path("sketch.png")) && user.scene().objects.size() == 0);
    }

    void aPictureWithNoTransparencyAsksForItsBackground() {
        Driver user;
        QImage picture(8, 8, QImage::Format_RGB32);
        picture.fill(Qt::white);
        picture.setPixelColor(4, 4, Qt::red);
        QVERIFY(picture.save(user.path("flat.png")));
        QString problem;
        user.inDialog([&] { user.workbench().files.open(user.path("flat.png")); },
                      [&](QDialog& dialog) {
                          settledSummaryOf<PictureDialog>(dialog);
                          problem = dialog.findChild<QLabel*>("problem")->text();
                          click(dialog, "topLeft");
                          dialog.accept();
                      });
        QVERIFY(problem.contains("no transparency"));
        QCOMPARE(boundsOf(user.object("flat#1").shape), (Box{{4, 4}, {5, 5}}));
    }

    void oneKeyExportsAgainAlsoAfterARestart() {
        Driver user;
        const QString scene =
            user.write("a.graze", R"({"graze": 1, "layers": [{"id": "a", "patches": [{"rows": ["II", "I."]}]}]})");
        QVERIFY(user.workbench().files.open(scene));
        QString summary;
        user.inDialog([&] { user.key(Qt::Key_F7); },
                      [&](QDialog& dialog) {
                          summary = settledSummaryOf<ExportDialog>(dialog);
                          click(dialog, "accept");
                      });
        QVERIFY2(summary.contains("in bold: 1.") && summary.contains("lines: 2."), qPrintable(summary));
        const QByteArray first = Driver::read(user.path("a-collision.json"));
        QVERIFY(first.contains("graze_shapes") && QFile::remove(user.path("a-collision.json")));
        user.restart();
        QVERIFY(user.workbench().files.open(scene));
        user.key(Qt::Key_F7);
        QCOMPARE(Driver::read(user.path("a-collision.json")), first);
    }

    void theEndingPicksTheFormat() {
        Driver user;
        user.openScene(R"("layers": [{"id": "a", "patches": [{"rows": ["x~"]}]}])");
        exportAs(user, "out.csv");
        QCOMPARE(Driver::read(user.path("out.csv")), "3,2\n");
        exportAs(user, "out.tmx");
        QVERIFY(Driver::read(user.path("out.tmx")).contains("<map ") &&
                !QImage(user.path("out.tmx.tiles.png")).isNull());
        exportAs(user, "other");
        QVERIFY(Driver::read(user.path("other.tmx")).contains("<map "));
    }
};

GRAZE_SUITE(exchange, ExchangeTest)

} // namespace exchange_suite

#include "exchange_test.moc"
