#include "driver.h"

#include "support/suite.h"

#include <QProcess>
#include <QStandardPaths>

namespace beep_suite {

using namespace graze;
using namespace graze::ui;

namespace {

constexpr int sampleRate = 48'000;

struct Sound {
    double seconds = 0;
    double pitch = 0;    ///< Hz
    double peak = 0;     ///< 0 to 1.
    double steepest = 0; ///< The greatest change from one sample to the next.
};

Sound measure(std::span<const qint16> samples) {
    Sound sound{static_cast<double>(samples.size()) / sampleRate};
    std::vector<std::size_t> rises;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        sound.peak = std::max(sound.peak, std::abs(samples[i]) / 32768.0);
        sound.steepest = std::max(sound.steepest, std::abs(samples[i] - samples[i - 1]) / 32768.0);
        if (samples[i - 1] < 0 && samples[i] >= 0) {
            rises.push_back(i);
        }
    }
    if (rises.size() > 1) {
        sound.pitch =
            static_cast<double>((rises.size() - 1) * sampleRate) / static_cast<double>(rises.back() - rises.front());
    }
    return sound;
}

/// The stretches that lie between 10 ms or more of silence, each with the silent sample at either end.
std::vector<Sound> soundsIn(const QByteArray& bytes) {
    const std::span samples(reinterpret_cast<const qint16*>(bytes.data()), bytes.size() / 2);
    std::vector<Sound> sounds;
    std::size_t first = 0;
    std::size_t last = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        if (samples[i] != 0) {
            first = first == 0 ? i : first;
            last = i;
        } else if (first != 0 && i - last > sampleRate / 100) {
            sounds.push_back(measure(samples.subspan(first - 1, last - first + 3)));
            first = 0;
        }
    }
    return sounds;
}

} // namespace

/// Listens to the window through a private PulseAudio server that has only a null sink.
class BeepTest : public QObject {
    Q_OBJECT

    static constexpr const char* heroByAWall =
        R"("layers": [{"id": "map", "patches": [{"rows": ["..#", "..#", "..I", "..#"]}]}],)"
        R"("objects": [{"id": "hero", "shape": "rect", "x": 10, "y": 0, "w": 12, "h": 12, "motion": {"type": "walk", "speed": 1}}])";

    std::vector<Sound> listen(const std::function<void()>& act) {
        const QString file = m_folder.filePath("heard.raw");
        QProcess recorder;
        recorder.setStandardOutputFile(file);
        recorder.start("parec", {"--device=silent.monitor", "--format=s16ne", "--channels=1", "--latency-msec=20",
                                 QString("--rate=%1").arg(sampleRate)});
        const auto hears = [&](qint64 seconds) {
            const qint64 wanted = QFileInfo(file).size() + seconds * 2 * sampleRate + 1;
            return QTest::qWaitFor([&] { return QFileInfo(file).size() >= wanted; }, 20'000);
        };
        const bool began = hears(0);
        act();
        const bool ended = hears(1);
        recorder.terminate();
        recorder.waitForFinished();
        if (!began || !ended) {
            throw std::runtime_error("nothing was recorded");
        }
        return soundsIn(Driver::read(file));
    }

    /// Runs into the wall, and keeps pressing on it while sliding from one tile type to the next.
    static void pressOnTheWall(Driver& user) {
        user.key(Qt::Key_F5);
        user.hold(Qt::Key_Right);
        user.hold(Qt::Key_Down);
        QTRY_VERIFY_WITH_TIMEOUT(user.frame().bodies.front().at.y >= 50, 20'000);
        user.key(Qt::Key_F5, Qt::ShiftModifier);
    }

    QTemporaryDir m_folder;
    QProcess m_server;

private slots:
    void initTestCase() {
        if (QStandardPaths::findExecutable("pulseaudio").isEmpty() ||
            QStandardPaths::findExecutable("parec").isEmpty()) {
            QSKIP("pulseaudio or parec is missing.");
        }
        const QString socket = m_folder.filePath("socket");
        qputenv("PULSE_SERVER", "unix:" + socket.toUtf8());
        for (const char* folder : {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"}) {
            qputenv(folder, m_folder.path().toUtf8());
        }
        m_server.start(
            "pulseaudio",
            {"-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=20",
             QString("--load=module-null-sink sink_name=silent channels=1 norewinds=1 rate=%1").arg(sampleRate),
             "--load=module-native-protocol-unix auth-anonymous=1 socket=" + socket});
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(socket), 20'000);
    }

    void cleanupTestCase() {
        m_server.terminate();
        m_server.waitForFinished();
    }

    void aBodyThatKeepsPressingOnAWallBeepsOnce() {
        Driver user;
        user.openScene(heroByAWall);
        const std::vector<Sound> sounds = listen([&] { pressOnTheWall(user); });
        QCOMPARE(sounds.size(), 1U);
        const Sound& beep = sounds.front();
        qInfo("%.1f Hz, %.4f s, peak %.4f, steepest step %.4f", beep.pitch, beep.seconds, beep.peak, beep.steepest);
        QVERIFY(std::abs(beep.pitch - 200) < 1);
        QVERIFY(std::abs(beep.seconds - 0.1) < 0.002);
        QVERIFY(std::abs(beep.peak - 0.1) < 0.002);
        QVERIFY(beep.steepest < 0.003); // A click would be steeper than the sine's own 0.0026.
    }

    void steppingForwardBeepsAndSteppingBackDoesNot() {
        Driver user;
        user.openScene(heroByAWall);
        user.key(Qt::Key_F10);
        user.hold(Qt::Key_Right);
        QCOMPARE(listen([&] { user.key(Qt::Key_F10, {}, 12); }).size(), 1U);
        QCOMPARE(listen([&] { user.key(Qt::Key_Comma, {}, 12); }).size(), 0U);
    }

    void muteAndVolumeAreRemembered() {
        Driver user;
        user.newScene();
        user.button(user.actions().beep);
        user.workbench().beeper.setVolume(50);
        user.restart();
        user.openScene(heroByAWall);
        QCOMPARE(listen([&] { pressOnTheWall(user); }).size(), 0U);
        user.button(user.actions().beep);
        QVERIFY(std::abs(listen([&] { pressOnTheWall(user); }).at(0).peak - 0.05) < 0.002);
    }

    void aCrowdIsNoDrone() {
        BeepLimiter gate;
        int beeps = 0;
        for (int ms = 0; ms < 60'000; ms += 16) {
            beeps += gate.admits(ms) ? 1 : 0;
        }
        QVERIFY(beeps >= 60 && beeps <= 125); // Silent for four fifths of the time.
    }
};

GRAZE_SUITE(beep, BeepTest)

} // namespace beep_suite

#include "beep_test.moc"
