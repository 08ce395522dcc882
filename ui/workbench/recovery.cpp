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

constexpr int retryDelay = 10'000; // ms

/// The scene, the path of its file, and the digest of what that file held.
constexpr std::array copyEndings{".graze", ".origin", ".digest"};

void removeCopy(const QString& stem) {
    for (const char* ending : copyEndings) {
        QFile::remove(stem + ending);
    }
}

std::string digestText(std::optional<std::size_t> digest) {
    return digest ? std::to_string(*digest) : "unknown";
}

/// A copy that has no digest goes by the files' times.
bool hasChangedSince(const QString& origin, const QString& stem) {
    if (!QFileInfo::exists(origin)) {
        return false;
    }
    const Result<std::string> digest = readFile(toPath(stem + ".digest"));
    return digest ? *digest != digestText(digestOf(origin))
                  : QFileInfo(origin).lastModified() > QFileInfo(stem + ".graze").lastModified();
}

/// A crash can leave the lock's file empty, and a machine can change its name, so what the file says does not count.
/// Only a living owner keeps it from being removed. On a full disk no lock can be made, and the copy is still wanted.
bool takeOver(QLockFile& lock) {
    lock.setStaleLockTime(0);
    return lock.tryLock(0) || (lock.removeStaleLockFile() && lock.tryLock(0)) ||
           lock.error() != QLockFile::LockFailedError;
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
    connect(&m_timer, &QTimer::timeout, this, &Recovery::keepCopy);
    const auto follow = [this] {
        if (m_document.history().isClean()) {
            m_timer.stop();
            stopWriting();
            removeCopy(m_stem);
        } else if (!m_timer.isActive()) { // Further edits must not restart the delay.
            m_timer.start(copyDelay);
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

void Recovery::report(const Result<void>& written) {
    if (!written && !m_toldOfFailure) {
        const QString cause = toQt(written.error().cause).section(". ", 0, 0); // The rest advises on a save.
        emit failed(
            tr("No copy of your work against a crash: it %1. Check %2").arg(cause, QDir::toNativeSeparators(folder())));
    }
    m_toldOfFailure = !written;
    if (!written && !m_timer.isActive()) {
        m_timer.start(retryDelay);
    }
}

/// A worker writes a snapshot, and nothing waits for it, so that a large scene does not hold up the window.
void Recovery::keepCopy() {
    if (m_writing.valid() && m_writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        m_timer.start(copyDelay);
        return;
    }
    lock();
    const auto write = [scene = m_document.settledScene(), origin = m_files.path().toStdString(),
                        digest = digestText(m_files.digestOfKnown()), stem = m_stem](const std::stop_token& stop) {
        return writeFileAtomically(toPath(stem + ".origin"), origin)
            .and_then([&] {
                return saveScene(scene, toPath(stem + ".graze"), {stop, {}});
            })
            .and_then([&] { return writeFileAtomically(toPath(stem + ".digest"), digest); });
    };
    m_writing = std::async(std::launch::async, [this, write, stop = m_stop.get_token()] {
        QMetaObject::invokeMethod(this, [this, stop, written = write(stop)] {
            if (!stop.stop_requested()) {
                report(written);
            }
        });
    });
}

void Recovery::offerLeftovers() {
    for (const QFileInfo& copy : QDir(folder()).entryInfoList({"*.graze"}, QDir::Files, QDir::Time)) {
        const QString stem = copy.path() + "/" + copy.completeBaseName();
        QLockFile lock(stem + ".lock");
        if (stem != m_stem && takeOver(lock) && offer(stem)) {
            return;
        }
    }
}

bool Recovery::offer(const QString& stem) {
    const QString origin = toQt(readFile(toPath(stem + ".origin")).value_or(""));
    const QString name = origin.isEmpty() ? tr("a scene that was never saved") : QDir::toNativeSeparators(origin);
    const QString time = QLocale().toString(QFileInfo(stem + ".graze").lastModified(), QLocale::ShortFormat);
    const bool hasChanged = hasChangedSince(origin, stem);
    const QString caution = tr("\n\nThat file has changed since, and the kept work does not have those changes. "
                               "Recovering leaves the file as it is, and saving over it will ask first.");
    const int answer =
        Message(m_window,
                tr("Graze did not close properly, and kept your unsaved work on %1, from %2.").arg(name, time) +
                    (hasChanged ? caution : QString()),
                QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel)
            .naming(QMessageBox::Open, tr("&Recover"))
            .naming(QMessageBox::Discard, tr("&Throw it away"))
            .naming(QMessageBox::Cancel, tr("Ask me &next time"))
            .exec();
    if (answer == QMessageBox::Discard) {
        removeCopy(stem);
    }
    if (answer != QMessageBox::Open ||
        !m_files.recover(stem + ".graze", origin, hasChanged || hasChangedSince(origin, stem))) {
        return false;
    }
    lock(); // The copy is now this window's own, against the next crash.
    for (const char* ending : copyEndings) {
        QFile::rename(stem + ending, m_stem + ending);
    }
    return true;
}

} // namespace graze::ui
