#include "workbench/recovery.h"

#include "common/message.h"
#include "formats/common/files.h"
#include "formats/graze/scene_file.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace graze::ui {
namespace {

constexpr int copyDelay = 3000; // ms from an edit to its copy; leaves a large scene time to be written within 10 s

void removeCopy(const QString& stem) {
    QFile::remove(stem + ".graze");
    QFile::remove(stem + ".origin");
}

} // namespace

QString Recovery::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

Recovery::Recovery(Document& document, SceneFiles& files, QWidget* window)
    : m_document(document),
      m_files(files),
      m_window(window),
      m_stem(folder() + "/" + QUuid::createUuid().toString(QUuid::Id128)),
      m_lock(m_stem + ".lock") {
    m_timer.setSingleShot(true);
    m_timer.setInterval(copyDelay);
    connect(&m_timer, &QTimer::timeout, this, &Recovery::keepCopy);
    const auto follow = [this] {
        if (m_document.history().isClean()) {
            m_timer.stop();
            stopWriting();
            removeCopy(m_stem);
        } else if (!m_timer.isActive()) { // Further edits must not restart the delay.
            m_timer.start();
        }
    };
    connect(&document.history(), &QUndoStack::indexChanged, this, follow);
    connect(&document.history(), &QUndoStack::cleanChanged, this, follow);
}

Recovery::~Recovery() {
    stopWriting();
    removeCopy(m_stem);
}

void Recovery::lock() {
    if (!m_lock.isLocked() && QDir().mkpath(folder())) {
        m_lock.tryLock(0);
    }
}

void Recovery::stopWriting() {
    std::exchange(m_stop, {}).request_stop();
    m_writing = {}; // Waits for the worker.
}

void Recovery::finishWriting() {
    const Result<void> written = m_writing.valid() ? m_writing.get() : Result<void>();
    if (!written && !std::exchange(m_toldOfFailure, true)) {
        emit failed(tr("No copy of your work can be kept against a crash: %1 %2")
                        .arg(QDir::toNativeSeparators(folder()), toQt(written.error().cause)));
    }
}

/// A worker writes a snapshot, and nothing waits for it, so that a large scene does not hold up the window.
void Recovery::keepCopy() {
    if (m_writing.valid() && m_writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        m_timer.start();
        return;
    }
    finishWriting();
    lock();
    m_writing =
        std::async(std::launch::async, [scene = m_document.settledScene(), origin = m_files.path().toStdString(),
                                        stem = m_stem, stop = m_stop.get_token()] {
            return writeFileAtomically(toPath(stem + ".origin"), origin).and_then([&] {
                return saveScene(scene, toPath(stem + ".graze"), {stop, {}});
            });
        });
}

void Recovery::offerLeftovers() {
    for (const QFileInfo& copy : QDir(folder()).entryInfoList({"*.graze"}, QDir::Files, QDir::Time)) {
        const QString stem = copy.path() + "/" + copy.completeBaseName();
        QLockFile lock(stem + ".lock");
        lock.setStaleLockTime(0); // Only a dead owner makes it stale, never its age.
        if (lock.tryLock(0) && offer(stem)) {
            return;
        }
    }
}

bool Recovery::offer(const QString& stem) {
    const QString origin = toQt(readFile(toPath(stem + ".origin")).value_or(""));
    const QString name = origin.isEmpty() ? tr("a scene that was never saved") : QDir::toNativeSeparators(origin);
    const QString time = QLocale().toString(QFileInfo(stem + ".graze").lastModified(), QLocale::ShortFormat);
    const int answer =
        Message(m_window,
                tr("Graze did not close properly, and kept your unsaved work on %1, from %2.").arg(name, time),
                QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel)
            .naming(QMessageBox::Open, tr("&Recover"))
            .naming(QMessageBox::Discard, tr("&Throw it away"))
            .naming(QMessageBox::Cancel, tr("Ask me &next time"))
            .exec();
    if (answer == QMessageBox::Discard) {
        removeCopy(stem);
    }
    if (answer != QMessageBox::Open || !m_files.recover(stem + ".graze", origin)) {
        return false;
    }
    lock(); // The copy is now this window's own, against the next crash.
    for (const char* ending : {".origin", ".graze"}) {
        QFile::rename(stem + ending, m_stem + ending);
    }
    return true;
}

} // namespace graze::ui
