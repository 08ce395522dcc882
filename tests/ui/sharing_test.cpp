#include "common/theme.h"
#include "document/examples.h"
#include "run_driving.h"
#include "sharing/gif_writer.h"
#include "sharing/markdown.h"
#include "support/suite.h"

#include <QBuffer>
#include <QClipboard>
#include <QDoubleSpinBox>
#include <QImageReader>
#include <QProcess>
#include <QRegularExpression>
#include <QTextDocument>

namespace sharing_suite {

using namespace graze;
using namespace graze::ui;
using namespace graze::ui::run_driving;

namespace {

struct Still {
    QImage picture;
    int delay = 0; ///< ms
};

/// By Qt's decoder, which shares nothing with the encoder.
std::vector<Still> framesOf(QByteArray gif) {
    QBuffer buffer(&gif);
    QImageReader reader(&buffer, "gif");
    std::vector<Still> frames;
    for (QImage picture; reader.read(&picture);) {
        frames.push_back({picture.convertToFormat(QImage::Format_RGB32), reader.nextImageDelay()});
    }
    return frames;
}

/// A palette cannot hold every shade of a smoothed edge.
double shareAlike(const QImage& a, const QImage& b, const QRect& area) {
    int alike = 0;
    for (int i = 0; i < area.width() * area.height(); ++i) {
        const QPoint at = area.topLeft() + QPoint(i % area.width(), i / area.width());
        const auto differs = [&](int (*part)(QRgb)) { return std::abs(part(a.pixel(at)) - part(b.pixel(at))) > 32; };
        alike += differs(qRed) || differs(qGreen) || differs(qBlue) ? 0 : 1;
    }
    return 1.0 * alike / (area.width() * area.height());
}

void stopAtTheCrate(Driver& user, const QByteArray& scene = course) {
    user.openScene(scene);
    walk(user, 80);
    user.key(Qt::Key_Comma, Qt::ControlModifier);
    user.settle();
}

QString report(Driver& user) {
    user.key(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    return QApplication::clipboard()->text();
}

QString blockOf(const QString& text, const QString& language) {
    return QRegularExpression("```" + language + "\\n(.*?)\\n```", QRegularExpression::DotMatchesEverythingOption)
        .match(text)
        .captured(1);
}

/// What a shell prints for `commands` in the user's folder, with the built programs on its path.
QString printedBy(Driver& user, const QString& commands) {
    QProcess shell;
    shell.setWorkingDirectory(user.path("."));
    shell.start("sh", {"-c", "PATH=\"$0:$PATH\"; graze() { :; }; " + commands, GRAZE_PROGRAMS});
    shell.waitForFinished();
    return shell.readAllStandardOutput() + shell.readAllStandardError();
}

/// Answers the dialog for the ticks, and then the one for the file.
void exportTicks(Driver& user, QAction& action, const QString& from, const QString& to, const QString& path) {
    user.inDialog([&] { action.trigger(); },
                  [&](QDialog& dialog) {
                      if (auto* name = dialog.findChild<QLineEdit*>("fileNameEdit")) {
                          name->setText(path);
                          QTest::keyClick(name, Qt::Key_Return);
                          return;
                      }
                      for (const auto& [field, text] : {std::pair("clipFrom", from), std::pair("clipTo", to)}) {
                          retype(*dialog.findChild<QDoubleSpinBox*>(field)->findChild<QLineEdit*>(), text);
                      }
                      accept(dialog);
                  });
}

} // namespace

class SharingTest : public QObject {
    Q_OBJECT

private slots:
    void aReportHasTheMomentAndItsCommandReplaysIt() {
        Driver user;
        stopAtTheCrate(user);
        const QString text = report(user);
        const QString tick = QString::number(user.frame().tick);
        for (const QString& part :
             QStringList{"Tick " + tick + ": hero is blocked by crate", "| Side | right |", "| Normal | (-1, 0) |",
                         "| Offsets | x 2 px, y 14 px |", "| Method | swept |", "2. Wants to move by (2, 0).",
                         "Its right side meets crate"}) {
            QVERIFY2(text.contains(part), qPrintable(part + " is not in\n" + text));
        }
        const QString printed = printedBy(user, blockOf(text, "sh"));
        QVERIFY2(printed.startsWith("{\"tick\": " + tick + ","), qPrintable(printed));
        QVERIFY(printed.contains("\"b\": \"crate\"") && printed.contains("\"new\": true") &&
                !text.contains("<details>"));
    }

    void aReportBringsASceneThatIsNotInItsFile() {
        Driver user;
        user.openScene(course);
        user.move({120, 70});
        user.key(Qt::Key_F5, Qt::ControlModifier);
        debugger(user).pause();
        walk(user, 20);
        const QString text = report(user);
        QCOMPARE(user.write("report.graze", blockOf(text, "json").toUtf8()), user.path("report.graze"));
        QVERIFY(printedBy(user, blockOf(text, "sh")).contains("\"b\": \"crate\""));
    }

    void namesInAReportStayText() {
        const QString name = "*a*_b_`c` <i>|[d](e) @f $(touch g) it's";
        Driver user;
        stopAtTheCrate(user, QByteArray(course).replace("crate", name.toUtf8()));
        QVERIFY(user.workbench().files.saveAs(user.path("-it's $(touch g).graze")));
        const QString text = report(user);
        QTextDocument rendered;
        rendered.setMarkdown(text);
        QVERIFY2(rendered.toPlainText().remove(QChar(0x200b)).contains("block with " + name),
                 qPrintable(rendered.toPlainText()));
        QVERIFY(printedBy(user, blockOf(text, "sh")).contains(name) && !QFile::exists(user.path("g")));
        QCOMPARE(asCodeBlock("sh", "a ``` b"), "````sh\na ``` b\n````\n");
    }

    void aReportOfATraceNamesItsFindingAndCode() {
        Driver user;
        user.window().traces().open(user.write("my game.grazetrace", Driver::read(exampleTrace)));
        user.settle();
        const Finding finding = debugger(user).surveyor().survey().known().begin()->second.front();
        user.workbench().explainer.study(finding);
        user.settle();
        const QString text = report(user);
        QVERIFY2(text.contains("- **" + toQt(keyword(finding.kind)) + "**") && text.contains("buggy-game.js:"),
                 qPrintable(text));
        QVERIFY(text.contains(QString("graze 'my game.grazetrace' --tick %1\n").arg(finding.worst)));
        user.window().traces().openAt(user.path("my game.grazetrace"), 0, 117);
        QTRY_COMPARE(debugger(user).tick(), 117);
        const QString printed = printedBy(user, blockOf(text, "sh"));
        QVERIFY2(printed.contains(toQt(keyword(finding.kind))) && !printed.contains("error"), qPrintable(printed));
    }

    void anAnimationHasTheCanvasOfEachTickAndLingersOnTheMoment() {
        Driver user;
        stopAtTheCrate(user);
        const Tick moment = user.frame().tick;
        exportTicks(user, user.actions().share.exportAnimation, QString("%1 - 20").arg(moment),
                    QString("%1+4").arg(moment), user.path("hit"));
        const std::vector<Still> frames = framesOf(Driver::read(user.path("hit.gif")));
        QCOMPARE(frames.size(), 13U);
        QVERIFY(user.notice().startsWith("Exported hit.gif") && user.frame().tick == moment &&
                debugger(user).focus() != nullptr);
        QCOMPARE(std::accumulate(frames.begin(), frames.begin() + 10, 0,
                                 [](int sum, const Still& own) { return sum + own.delay; }),
                 330);
        QCOMPARE(frames[10].delay, 2000);

        const QImage atMoment = user.workbench().canvas.picture(1);
        const QRect lens = user.workbench().runMode.magnifier().area().toRect();
        QVERIFY(shareAlike(frames[10].picture, atMoment, lens) > 0.97 &&
                shareAlike(frames[11].picture, atMoment, lens) < 0.9);
        user.actions().overlays.magnifier.trigger();
        for (const int frame : {0, 5, 9}) {
            debugger(user).seek(moment - 20 + Tick{2} * frame);
            const QRect round = user.workbench().canvas.camera().toScreen(Box::at(hero(user)).grown(24)).toRect();
            QVERIFY(shareAlike(frames[frame].picture, user.workbench().canvas.picture(1), round) > 0.99);
            QVERIFY(shareAlike(frames[frame + 1].picture, user.workbench().canvas.picture(1), round) < 0.99);
        }
    }

    void anAnimationShrinksToFitOrSaysThatItCannot() {
        Driver user;
        stopAtTheCrate(user);
        AnimationMaker maker(debugger(user), user.workbench().runMode, user.workbench().canvas);
        const Animation whole = maker.make({0, 80}).value().value();
        const Animation small = maker.make({0, 80, 1, whole.gif.size() * 8 / 10}).value().value();
        QVERIFY(small.gif.size() <= whole.gif.size() * 8 / 10 && small.size.width() < whole.size.width());
        QCOMPARE(framesOf(QByteArray::fromStdString(small.gif)).size(),
                 framesOf(QByteArray::fromStdString(whole.gif)).size());
        QVERIFY(maker.make({0, 80, 1, 2000}).value().error().cause.find("Choose fewer") != std::string::npos);
    }

    void aPictureOfManyColoursStaysNearThem() {
        QImage picture(256, 256, QImage::Format_RGB32);
        for (int i = 0; i < 256 * 256; ++i) {
            picture.setPixel(i % 256, i / 256, i < 2000 ? activeRed : qRgb(i % 256, i / 256, 255 - i % 256));
        }
        GifWriter gif(picture.size());
        gif.add(picture, 5);
        gif.add(picture, 7);
        const std::vector<Still> frames = framesOf(QByteArray::fromStdString(gif.finish()));
        QVERIFY(frames.size() == 2 && frames[0].picture == frames[1].picture &&
                frames[0].picture.pixel(9, 2) == activeRed);
        for (int i = 0; i < 256 * 256; i += 37) {
            QVERIFY(std::abs(qGreen(frames[0].picture.pixel(i % 256, i / 256)) -
                             qGreen(picture.pixel(i % 256, i / 256))) < 90);
        }
    }

    void aClipOfARunStandsAlone() {
        Driver user;
        user.openScene(
            R"("tile_types": {"q": {"name": "loose", "crumble": [5, 0]}},)"
            R"("layers": [{"id": "map", "patches": [{"at": [0, 5], "rows": ["qqIIIIIIIIIIII"]}]}], "objects": [)"
            R"({"id": "hero", "shape": "rect", "x": 20, "y": 66, "w": 12, "h": 14, "motion": {"type": "platformer"}},)"
            R"({"id": "coin", "shape": "rect", "x": 40, "y": 60, "w": 8, "h": 16, "solid": false, "pickup": "coin"},)"
            R"({"id": "crate", "shape": "rect", "x": 144, "y": 48, "w": 32, "h": 32}])");
        walk(user, 80);
        debugger(user).seek(40);
        const Frame first = user.frame();
        QVERIFY(first.isGone(1) && first.goneCells.size() == 1);
        exportTicks(user, user.actions().share.saveClip, "40", "20*4", user.path("clip"));
        QFile::remove(user.path("opened.graze"));
        user.window().traces().open(user.path("clip.grazetrace"));
        user.settle();
        QVERIFY(user.document().isTrace() && debugger(user).firstTick() == 40 && debugger(user).lastTick() == 80);
        QCOMPARE(hero(user), first.bodies.front().at);
        QVERIFY(user.frame().isGone(1) && user.frame().scene->layers[0].cells.at({1, 5}) == emptyGlyph);
        QVERIFY(debugger(user).surveyor().survey().known().empty());
        user.key(Qt::Key_End, Qt::ControlModifier);
        QCOMPARE(hero(user), (Vec2{132, 66}));
    }
};

GRAZE_SUITE(sharing, SharingTest)

} // namespace sharing_suite

#include "sharing_test.moc"
