#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <map>

namespace graze::ui {

/// Notices when files are written, removed or back, also when their folder or one above it is replaced.
class PathWatcher : public QObject {
    Q_OBJECT

public:
    PathWatcher();

    /// One that is new counts as seen.
    void add(const QString& path);
    void clear();
    [[nodiscard]] bool watches(const QString& path) const;

    /// Takes all the files as they are now for known.
    void markSeen();

    /// Sends `changed` again in a moment, for a listener that cannot act on it now.
    void askAgainSoon();

signals:
    /// Comes once the files have been quiet for a moment, since programs write in several steps.
    void changed();

private:
    using Stamp = std::pair<QDateTime, qint64>; ///< When a file was written, and its size.

    [[nodiscard]] bool differs() const;
    void listen();
    void checkSoon();
    void check();

    std::map<QString, Stamp> m_seen;
    bool m_wasTouched = false; ///< Two writes in quick succession can leave the same stamp.
    QFileSystemWatcher m_watcher;
    QTimer m_debounce;
    QTimer m_poll;
};

} // namespace graze::ui
