#include "formats/formats.h"
#include "formats/level_file.h"
#include "support/files.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <QTest>

// Reading and writing tell how far they are, and stop when they are told to.

namespace cancelling_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Scene largeScene() {
    Scene scene = crowd(2000);
    scene.layers = sceneOf({}, ".").layers;
    scene.layers[0].cells.fill({{0, 0}, {299, 299}}, '~');
    return scene;
}

/// Gives whether `work` succeeds when it is stopped at the share `stopAt`, and fills `shares` with what it reports.
template <class Work>
bool succeeds(double stopAt, std::vector<double>& shares, Work work) {
    std::stop_source stop;
    shares.clear();
    return work(Progress{stop.get_token(), [&](double share) {
                             shares.push_back(share);
                             if (share >= stopAt) {
                                 stop.request_stop();
                             }
                         }});
}

template <class Work>
void checkStops(Work work) {
    std::vector<double> shares;
    for (const double stopAt : {0.0, 0.3, 0.6, 0.9}) {
        QVERIFY(!succeeds(stopAt, shares, work));
    }
}

template <class Work>
void checkReports(Work work) {
    std::vector<double> shares;
    QVERIFY(succeeds(2, shares, work));
    QVERIFY(shares.size() > 10);
    QVERIFY(std::ranges::is_sorted(shares));
    QVERIFY(shares.front() >= 0 && shares.back() > 0.9 && shares.back() <= 1);
}

bool write(const Scene& scene, const std::filesystem::path& path, const Progress& progress) {
    return writerFor(path, &Format::isWritten)->write({scene, path}, progress).has_value();
}

} // namespace

class CancellingTest : public QObject {
    Q_OBJECT

private slots:
    void aStoppedWriteLeavesTheFileAlone() {
        const Scene scene = largeScene();
        for (const char* name : {"a.graze", "a.tmx", "a.tmj", "a.csv"}) {
            const Folder folder;
            const std::filesystem::path path = folder.write(name, "as it was");
            const auto work = [&](const Progress& progress) { return write(scene, path, progress); };
            checkStops(work);
            QCOMPARE(contentOf(path), "as it was");
            QCOMPARE(folder.fileCount(), 1);
            checkReports(work);
        }
    }

    void readingStopsAnywhere() {
        const Folder folder;
        const std::filesystem::path path = folder.write("a.graze", writeScene(largeScene()));
        const auto work = [&](const Progress& progress) { return loadLevel(path, {}, progress).has_value(); };
        checkStops(work);
        checkReports(work);
    }
};

GRAZE_SUITE(cancelling, CancellingTest)

} // namespace cancelling_suite

#include "test_cancelling.moc"
