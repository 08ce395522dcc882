#include "workbench/path_watcher.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>

namespace graze::ui {
namespace {

constexpr int debounceTime = 250; // ms

/// The system tells nothing once a folder is gone, nor on many network drives.
constexpr int pollTime = 1000; // ms

std::pair<QDateTime, qint64> stampOf(const QString& path) {
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

} // namespace

PathWatcher::PathWatcher() {
    m_debounce.setSingleShot(true);
    m_debounce.setInterval(debounceTime);
    m_poll.setInterval(pollTime);
    connect(&m_debounce, &QTimer::timeout, this, &PathWatcher::check);
    connect(&m_poll, &QTimer::timeout, this, [this] { differs() ? checkSoon() : void(); });
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &PathWatcher::askAgainSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &PathWatcher::checkSoon);
}

void PathWatcher::add(const QString& path) {
    m_seen.try_emplace(QFileInfo(path).absoluteFilePath(), stampOf(path));
    m_poll.start();
    checkSoon();
}

void PathWatcher::clear() {
    m_seen.clear();
    m_wasTouched = false;
    m_poll.stop();
    listen();
}

bool PathWatcher::watches(const QString& path) const {
    return std::ranges::any_of(m_seen, [&](const auto& entry) { return QFileInfo(entry.first) == QFileInfo(path); });
}

void PathWatcher::markSeen() {
    m_wasTouched = false;
    for (auto& [path, stamp] : m_seen) {
        stamp = stampOf(path);
    }
    listen();
}

void PathWatcher::askAgainSoon() {
    m_wasTouched = true;
    m_debounce.start();
}

bool PathWatcher::differs() const {
    return std::ranges::any_of(m_seen, [](const auto& entry) { return stampOf(entry.first) != entry.second; });
}

/// A file that is replaced or removed drops out of the watcher, and its folder tells when it is back.
void PathWatcher::listen() {
    QSet<QString> wanted;
    for (const auto& entry : m_seen) {
        wanted << entry.first << QFileInfo(entry.first).path();
    }
    for (const QString& watched : m_watcher.files() + m_watcher.directories()) {
        if (!wanted.remove(watched)) {
            m_watcher.removePath(watched);
        }
    }
    wanted.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (!wanted.empty()) {
        m_watcher.addPaths(wanted.values());
    }
}

/// A busy folder must not restart the delay for ever.
void PathWatcher::checkSoon() {
    if (!m_debounce.isActive()) {
        m_debounce.start();
    }
}

void PathWatcher::check() {
    listen();
    if (m_wasTouched || differs()) {
        markSeen();
        emit changed();
    }
}

} // namespace graze::ui
