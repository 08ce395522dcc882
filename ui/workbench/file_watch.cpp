#include "workbench/file_watch.h"

#include <QFileInfo>
#include <QHash>

namespace graze::ui {

/// A plain hash, because a cryptographic one of a large level would hold up the window.
std::optional<std::size_t> digestOf(const QString& path) {
    constexpr qint64 block = 1 << 20; // bytes
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    std::size_t hash = 0;
    for (QByteArray bytes = file.read(block); !bytes.isEmpty(); bytes = file.read(block)) {
        hash = qHashMulti(0, hash, bytes);
    }
    return hash;
}

FileWatch::FileWatch() {
    connect(&m_watcher, &PathWatcher::changed, this, [this] {
        if (hasChanged()) {
            emit changed();
        }
    });
}

void FileWatch::watch(const QString& path) {
    m_watcher.clear();
    if (!path.isEmpty()) {
        m_watcher.add(path);
        m_watcher.markSeen();
    }
    m_path = path;
    m_digest = digestOf(path);
}

} // namespace graze::ui
