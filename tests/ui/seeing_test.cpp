#include "common/theme.h"
#include "document/examples.h"
#include "run_driving.h"
#include "support/suite.h"
#include "window/menus.h"
#include "window/workspace.h"

#include <QDockWidget>
#include <QMenu>

namespace seeing_suite {

using namespace graze;
using namespace graze::ui;
using namespace graze::ui::run_driving;

namespace {

QRectF lens(Driver& user) {
    user.picture();
    return user.workbench().runMode.magnifier().area();
}

QStringList labelsIn(Driver& user, const QRectF& area) {
    QStringList texts;
    for (const auto& [text, place] : user.workbench().canvas.labels()) {
        texts << (area.contains(place) ? QStringList{text} : QStringList());
    }
    return texts;
}

int redPixelsIn(const QImage& picture, const QRect& area) {
    int count = 0;
    for (int i = 0; i < area.width() * area.height(); ++i) {
        count += picture.pixel(area.x() + i % area.width(), area.y() + i / area.width()) == activeRed ? 1 : 0;
    }
    return count;
}

/// Walks the course until the crate stops the hero.
void hitTheCrate(Driver& user) {
    user.openScene(course);
    walk(user, 70);
    user.key(Qt::Key_Comma, Qt::ControlModifier);
    user.settle();
}

/// Empty if the labels are whole, in view and apart.
QString faultOfLabels(Driver& user) {
    const QImage picture = user.picture();
    const PlacedLabels& labels = user.workbench().canvas.labels();
    for (const auto& [text, place] : labels) {
        const auto covers = [&, own = &place](const auto& other) {
            return &other.second != own && other.second.intersects(*own);
        };
        if (text.trimmed().isEmpty() || !QRectF(picture.rect()).contains(place) ||
            std::ranges::any_of(labels, covers)) {
            return "empty, cut or covered: " + text;
        }
        const QRect inner = place.toRect().adjusted(5, 2, -5, -2);
        for (int x = inner.left(); x <= inner.right(); ++x) {
            if (picture.pixelColor(x, inner.top()) != Theme::current().labelBack) {
                return "drawn over: " + text;
            }
        }
    }
    return {};
}

double shareOfCanvas(Driver& user) {
    QCoreApplication::processEvents();
    const QSize size = user.workbench().canvas.viewport()->size();
    return size.width() * size.height() / (1280.0 * 720);
}

QStringList docksOnShow(Driver& user) {
    QStringList names;
    for (const QDockWidget* dock : user.window().findChildren<QDockWidget*>()) {
        names << (dock->isVisible() ? QStringList{dock->objectName()} : QStringList());
    }
    names.sort();
    return names;
}

/// Drags the separator at the left of a dock.
void widen(Driver& user, const QString& dock, int by) {
    Workspace& area = user.window().workspace();
    const QPoint from = user.widget<QDockWidget>(dock).geometry().topLeft() + QPoint(-2, 60);
    QTest::mousePress(&area, Qt::LeftButton, {}, from);
    QMouseEvent move(QEvent::MouseMove, from - QPoint(by, 0), area.mapToGlobal(from), Qt::NoButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&area, &move);
    QTest::qWait(20);
    QTest::mouseRelease(&area, Qt::LeftButton, {}, from - QPoint(by, 0));
}

} // namespace

class SeeingTest : public QObject {
    Q_OBJECT

private slots:
    void aStopOnAContactIsMagnifiedBesideIt() {
        Driver user;
        hitTheCrate(user);
        const Camera camera = user.workbench().canvas.camera();
        const QRectF area = lens(user);
        QVERIFY(area.width() >= 300 && !area.intersects(camera.toScreen(Box{hero(user), hero(user) + Vec2{12, 14}})));
        QCOMPARE(labelsIn(user, area), (QStringList{"right side", "x 2.00", "y 14.00"}));
        QVERIFY(redPixelsIn(user.picture(), area.toRect()) > 500);
        QCOMPARE(user.labels().count("right side"), 1);

        user.click(camera.toWorld(area.center()));
        QVERIFY(lens(user).isEmpty() && user.labels().contains("right side") && user.document().selection().empty());
        user.key(Qt::Key_F10);
        QVERIFY(!lens(user).isEmpty());
        QVERIFY(user.workbench().canvas.camera() == camera);
    }

    void theMagnifierStaysAwayWhereItIsOfNoUse() {
        Driver user;
        hitTheCrate(user);
        user.actions().overlays.magnifier.trigger();
        QVERIFY(lens(user).isEmpty());
        user.actions().overlays.magnifier.trigger();
        user.key(Qt::Key_Comma);
        QVERIFY(user.frame().contacts.empty() && lens(user).isEmpty());
        user.key(Qt::Key_F10);
        user.workbench().canvas.lookAt(hero(user), 10);
        QVERIFY(lens(user).isEmpty() && user.labels().contains("right side"));
    }

    void aBreakOnAFindingIsMagnifiedToo() {
        Driver user;
        user.window().traces().openBuiltIn(exampleTrace);
        user.settle();
        const Finding finding = debugger(user).surveyor().survey().known().at(9).front();
        debugger(user).breakpoints().toggle({"finding kind=gap"});
        user.key(Qt::Key_F5);
        QTRY_COMPARE(debugger(user).mode(), Debugger::Mode::Paused);
        user.settle();
        user.workbench().canvas.lookAt(finding.at, 1);
        const QRectF area = lens(user);
        QVERIFY2(labelsIn(user, area).contains("gap"), qPrintable(user.labels().join(", ")));
        QVERIFY(redPixelsIn(user.picture(), area.toRect()) > 200); // The game names no edges, so they are worked out.
    }

    void theRedSegmentsStayInsideATick() {
        Driver user;
        hitTheCrate(user);
        user.key(Qt::Key_F11);
        for (std::size_t step = 0; step + 1 < user.workbench().explainer.steps().size(); ++step) {
            QVERIFY(user.countPixels(activeRed, user.workbench().canvas.camera().visible()) > 500);
            user.key(Qt::Key_F11);
        }
    }

    void labelsAreWholeAtEveryStepOfEveryExample() {
        Driver user;
        for (const Example& example : examples()) {
            user.actions().file.openExample(example);
            QCOMPARE(faultOfLabels(user), "");
            const bool hasSpikes = example.scene.name == "Hills and lifts";
            debugger(user).replay(parseInputs("260 right pointer=400,300").value(), hasSpikes ? 200 : 260);
            user.settle();
            user.key(Qt::Key_Comma, Qt::ControlModifier);
            user.settle();
            for (int step = 0; step < 10; ++step) {
                QCOMPARE(faultOfLabels(user), "");
                user.key(Qt::Key_F11);
            }
        }
    }

    void noHairlineShowsBetweenASlopeAndABlock() {
        Driver user;
        user.openScene(
            R"("layers": [{"id": "map", "patches": [{"rows": ["..J##L..", ".J####L.", "J######L", "########"]}]}])");
        user.actions().view.grid.trigger();
        for (int percent = 190; percent <= 230; ++percent) {
            user.workbench().canvas.lookAt({64 + percent / 64.0, 32 + percent / 37.0}, percent / 100.0);
            for (const Box& inside : {Box{{28, 28}, {100, 60}}, Box{{44, 10}, {84, 30}}}) {
                const QRect area = user.workbench().canvas.camera().toScreen(inside).toAlignedRect();
                QCOMPARE(user.countPixels(Theme::current().solid.rgb(), inside), area.width() * area.height());
            }
        }
    }

    void eachActivityLeavesTheCanvasHalfOfTheWindow() {
        Driver user;
        user.openScene(course);
        QVERIFY2(shareOfCanvas(user) >= 0.5, qPrintable(shown(shareOfCanvas(user))));
        QCOMPARE(docksOnShow(user), (QStringList{"inspectorDock", "paletteDock", "runDock", "sceneDock"}));
        const double editing = shareOfCanvas(user);
        user.key(Qt::Key_F10);
        QVERIFY(shareOfCanvas(user) >= 0.5 && timeline(user).height() > 100);
        QCOMPARE(docksOnShow(user), (QStringList{"contactsDock", "runDock"}));
        user.click({160, 60});
        QVERIFY(shareOfCanvas(user) >= 0.5 && docksOnShow(user).contains("inspectorDock"));
        user.key(Qt::Key_F5, Qt::ShiftModifier);
        QCOMPARE(shareOfCanvas(user), editing);
        user.window().traces().openBuiltIn(exampleTrace);
        user.settle();
        QVERIFY(shareOfCanvas(user) >= 0.5);
        QCOMPARE(docksOnShow(user), (QStringList{"contactsDock", "inspectorDock", "runDock"}));
    }

    void theLayoutsAreRememberedApart() {
        Driver user;
        user.openScene(course);
        const int usual = user.widget<QDockWidget>("inspectorDock").width();
        widen(user, "inspectorDock", 130);
        user.key(Qt::Key_F10);
        user.showPanel("Scene");
        widen(user, "contactsDock", 80);
        QCOMPARE(user.widget<QDockWidget>("contactsDock").width(), usual + 80);
        user.restart();
        user.restart(); // A window that showed no level changes nothing.
        user.openScene(course);
        QCOMPARE(user.widget<QDockWidget>("inspectorDock").width(), usual + 130);
        user.key(Qt::Key_F10);
        QCoreApplication::processEvents();
        QCOMPARE(docksOnShow(user), (QStringList{"contactsDock", "runDock", "sceneDock"}));
        QCOMPARE(user.widget<QDockWidget>("contactsDock").width(), usual + 80);
        user.window().menus().panels.actions().back()->trigger();
        QVERIFY(shareOfCanvas(user) >= 0.5);
        user.showPanel("Scene");
        user.window().traces().openBuiltIn(exampleTrace);
        user.settle();
        QVERIFY(!docksOnShow(user).contains("sceneDock"));
    }
};

GRAZE_SUITE(seeing, SeeingTest)

} // namespace seeing_suite

#include "seeing_test.moc"
