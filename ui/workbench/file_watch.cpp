#include "workbench/file_watch.h"

#include <QFileInfo>
#include <QHash>

namespace graze::ui {

FileWatch::FileWatch() {
    m_debounce.setSingleShot(true);
    m_debounce.setInterval(250);
    connect(&m_debounce, &QTimer::timeout, this, &FileWatch::check);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_debounce, qOverload<>(&QTimer::start));
    // A file that was replaced or removed drops out of the watcher, and only its folder tells when it is back.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (m_watcher.files().empty()) {
            m_debounce.start();
        }
    });
}

void FileWatch::watch(const QString& path) {
    for (const QString& watched : m_watcher.files() + m_watcher.directories()) {
        m_watcher.removePath(watched);
    }
    m_path = path;
    m_digest = digest();
    for (const QString& wanted : {path, QFileInfo(path).path()}) {
        if (!path.isEmpty() && QFileInfo::exists(wanted)) {
            m_watcher.addPath(wanted);
        }
    }
}

/// A plain hash, because a cryptographic one of a large level would hold up the window.
std::optional<std::size_t> FileWatch::digest() const {
    constexpr qint64 block = 1 << 20; // bytes
    QFile file(m_path);
    if (!QFileInfo(m_path).isFile() || !file.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    std::size_t hash = 0;
    for (QByteArray bytes = file.read(block); !bytes.isEmpty(); bytes = file.read(block)) {
        hash = qHashMulti(0, hash, bytes);
    }
    return hash;
}

void FileWatch::check() {
    if (hasChanged()) {
        emit changed();
    } else {
        watch(m_path);
    }
}

} // namespace graze::ui
